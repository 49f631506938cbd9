package io.rowsmith.text;

import io.rowsmith.error.ConfigFault;
import io.rowsmith.error.DataFault;
import io.rowsmith.type.Limits;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A pattern of {@code like} or a glob. The parts between its any-length wildcards are found from
 * left to right, so matching never backtracks.
 */
public final class Wildcards {
  private static final int ANY_CHARACTER = -1;

  /** Steps that a search may take for each character that it passes, and for a million more. */
  private static final long STEPS_PER_CHARACTER = 64;

  private static final long FREE_CHARACTERS = 1_000_000;

  private final List<PatternPart> parts = new ArrayList<>();
  private final boolean ignoreCase;
  private final String pattern;

  /** The needle finds a part that has no wildcard. */
  private static final class PatternPart {
    final int[] characters;
    final int units;
    final @Nullable Needle needle;

    PatternPart(IntStream.Builder read) {
      characters = read.build().toArray();
      units = Arrays.stream(characters).map(Character::charCount).sum();
      boolean plain = Arrays.stream(characters).noneMatch(character -> character == ANY_CHARACTER);
      needle = plain ? new Needle(new String(characters, 0, characters.length)) : null;
    }
  }

  private Wildcards(String pattern, char many, char one, boolean escapes, boolean ignoreCase) {
    if (pattern.length() > Limits.SOURCE_LENGTH) {
      throw new ConfigFault("the pattern is longer than the limit of 64 KB");
    }
    this.ignoreCase = ignoreCase;
    this.pattern = pattern;
    int[] characters = (ignoreCase ? fold(pattern) : pattern).codePoints().toArray();
    IntStream.Builder part = IntStream.builder();
    int at = 0;
    while (at < characters.length) {
      int character = characters[at++];
      if (escapes && character == '\\') {
        if (at == characters.length) {
          throw new ConfigFault(
              "the pattern ends in a backslash, which has nothing to escape. Write two to match one");
        }
        part.add(characters[at++]);
      } else if (character == many) {
        parts.add(new PatternPart(part));
        part = IntStream.builder();
      } else {
        part.add(character == one ? ANY_CHARACTER : character);
      }
    }
    parts.add(new PatternPart(part));
  }

  /** With {@code %} and {@code _}, which a backslash escapes. */
  public static Wildcards like(String pattern, boolean ignoreCase) {
    return new Wildcards(pattern, '%', '_', true, ignoreCase);
  }

  /** With {@code *} and {@code ?}. */
  public static Wildcards glob(String pattern) {
    return new Wildcards(pattern, '*', '?', false, false);
  }

  /** The same glob, but blind to letter case. */
  public Wildcards globIgnoringCase() {
    return new Wildcards(pattern, '*', '?', false, true);
  }

  /** As it was written. */
  public String pattern() {
    return pattern;
  }

  public boolean matches(String given) {
    String text = ignoreCase ? fold(given) : given;
    int at = matchAt(text, 0, parts.get(0));
    int last = parts.size() - 1;
    if (last == 0) {
      return at == text.length();
    }
    for (int i = 1; i < last && at >= 0; i++) {
      at = find(text, at, parts.get(i));
    }
    int start = text.length();
    for (int i = 0; i < parts.get(last).characters.length && at >= 0; i++) {
      if (start <= at) {
        return false;
      }
      start -= Character.charCount(text.codePointBefore(start));
    }
    return at >= 0 && matchAt(text, start, parts.get(last)) >= 0;
  }

  /** Where the first match at or after a position ends, or -1. */
  private static int find(String text, int from, PatternPart part) {
    if (part.needle != null) {
      int start = part.needle.find(text, from);
      return start < 0 ? -1 : start + part.units;
    }
    long steps = 0;
    int start = from;
    while (start + part.units <= text.length()) {
      int end = matchAt(text, start, part);
      if (end >= 0) {
        return end;
      }
      steps += ~end - start;
      if (steps > STEPS_PER_CHARACTER * (start - from + FREE_CHARACTERS)) {
        throw new DataFault(
            "the pattern nearly matches so often that the search would stall. Shorten its longest run between two % signs");
      }
      start += Character.charCount(text.codePointAt(start));
    }
    return -1;
  }

  /** Where the match ends, or the complement of the position where it fails. */
  private static int matchAt(String text, int start, PatternPart part) {
    int at = start;
    for (int wanted : part.characters) {
      if (at == text.length()) {
        return ~at;
      }
      int character = text.codePointAt(at);
      if (wanted != ANY_CHARACTER && wanted != character) {
        return ~at;
      }
      at += Character.charCount(character);
    }
    return at;
  }

  /** One code point at a time, so that {@code _} still stands for one of the original. */
  private static String fold(String text) {
    return CodePoints.map(text, Character::toLowerCase);
  }
}
