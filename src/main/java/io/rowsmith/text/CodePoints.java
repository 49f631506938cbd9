package io.rowsmith.text;

import io.rowsmith.error.DataFault;
import io.rowsmith.type.Limits;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;

/** Cuts, pads and maps text by code point, as PostgreSQL does. */
public final class CodePoints {
  private CodePoints() {}

  public static int length(String text) {
    return text.codePointCount(0, text.length());
  }

  /** The index that lies this many code points after another, or the end of the text. */
  private static int advance(String text, int from, long count) {
    if (count >= text.length() - from) {
      return text.length();
    }
    int at = from;
    for (long i = 0; i < count && at < text.length(); i++) {
      at += Character.charCount(text.codePointAt(at));
    }
    return at;
  }

  /** The first characters or, for a negative count, all but that many of the last. */
  public static String left(String text, long count) {
    return text.substring(0, advance(text, 0, count < 0 ? length(text) + count : count));
  }

  /** The last characters or, for a negative count, all but that many of the first. */
  public static String right(String text, long count) {
    long skipped = count < 0 ? -Math.max(count, -Long.MAX_VALUE) : length(text) - count;
    return text.substring(advance(text, 0, skipped));
  }

  public static String substring(String text, long start) {
    return text.substring(advance(text, 0, Math.max(start, 1) - 1));
  }

  /** Positions before the first count towards the length. */
  public static String substring(String text, long start, long length) {
    requireNotNegative(length, "substring");
    int from = advance(text, 0, Math.max(start, 1) - 1);
    long count = start >= 1 ? length : Math.max(start + length, 1) - 1;
    return text.substring(from, advance(text, from, count));
  }

  /** At most this many characters. The action runs if any are cut off. */
  public static String truncate(String text, long length, Runnable ifCut) {
    requireNotNegative(length, "truncate");
    String kept = left(text, length);
    if (kept.length() < text.length()) {
      ifCut.run();
    }
    return kept;
  }

  public static String pad(String text, long length, String fill, boolean atStart) {
    int present = length(text);
    if (length <= present || fill.isEmpty()) {
      return left(text, Math.max(length, 0));
    }
    Limits.checkSize(length);
    long missing = length - present;
    int each = length(fill);
    String padding = repeat(fill, missing / each) + left(fill, missing % each);
    return atStart ? padding + text : text + padding;
  }

  public static String repeat(String text, long times) {
    if (times <= 0 || text.isEmpty()) {
      return "";
    }
    Limits.checkSize(times);
    Limits.checkSize(times * text.length());
    return text.repeat((int) times);
  }

  /** Text too short to hide anything behind its visible end is hidden whole. */
  public static String mask(String text, long visible, String character) {
    requireNotNegative(visible, "mask");
    int length = length(text);
    long shown = visible < length ? visible : 0;
    return repeat(character, length - shown) + right(text, shown);
  }

  public static String trimStart(String text, IntPredicate unwanted) {
    int start = 0;
    while (start < text.length() && unwanted.test(text.codePointAt(start))) {
      start += Character.charCount(text.codePointAt(start));
    }
    return text.substring(start);
  }

  public static String trimEnd(String text, IntPredicate unwanted) {
    int end = text.length();
    while (end > 0 && unwanted.test(text.codePointBefore(end))) {
      end -= Character.charCount(text.codePointBefore(end));
    }
    return text.substring(0, end);
  }

  public static IntPredicate setOf(String characters) {
    BitSet set = new BitSet();
    characters.codePoints().forEach(set::set);
    return set::get;
  }

  /**
   * Replaces each character, and drops those that become negative. Unchanged text is not copied.
   */
  public static String map(String text, IntUnaryOperator mapping) {
    int at = 0;
    while (at < text.length() && mapping.applyAsInt(text.codePointAt(at)) == text.codePointAt(at)) {
      at += Character.charCount(text.codePointAt(at));
    }
    if (at == text.length()) {
      return text;
    }
    char[] result = new char[text.length() + 1];
    text.getChars(0, at, result, 0);
    int length = at;
    while (at < text.length()) {
      int character = text.codePointAt(at);
      int mapped = mapping.applyAsInt(character);
      if (length + 1 >= result.length) {
        result = Arrays.copyOf(result, 2 * result.length);
      }
      if (mapped >= 0) {
        length += Character.toChars(mapped, result, length);
      }
      at += Character.charCount(character);
    }
    return new String(result, 0, length);
  }

  /** A mapping for {@link #map}. Where a character is listed twice, the first entry counts. */
  public static IntUnaryOperator translation(String from, String to) {
    Map<Integer, Integer> table = new HashMap<>();
    var replacements = to.codePoints().iterator();
    from.codePoints()
        .forEachOrdered(
            character ->
                table.putIfAbsent(character, replacements.hasNext() ? replacements.nextInt() : -1));
    int[] ascii = new int[0x80];
    Arrays.setAll(ascii, character -> character);
    table.forEach(
        (character, replacement) -> {
          if (character < ascii.length) {
            ascii[character] = replacement;
          }
        });
    return character ->
        character < ascii.length ? ascii[character] : table.getOrDefault(character, character);
  }

  public static long utf8Length(String text) {
    long bytes = text.length();
    for (int i = 0; i < text.length(); i++) {
      char unit = text.charAt(i);
      bytes += unit < 0x80 ? 0 : unit < 0x800 || Character.isSurrogate(unit) ? 1 : 2;
    }
    return bytes;
  }

  private static void requireNotNegative(long length, String function) {
    if (length < 0) {
      throw new DataFault(function + " cannot take a negative length. Give 0 or more");
    }
  }
}
