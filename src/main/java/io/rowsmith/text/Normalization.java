package io.rowsmith.text;

import io.rowsmith.error.ConfigFault;
import io.rowsmith.error.DataFault;
import io.rowsmith.type.Limits;
import io.rowsmith.type.WhiteSpace;
import java.text.Normalizer;
import java.text.Normalizer.Form;
import java.util.Arrays;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;

/** Brings different spellings of the same text to one. */
public final class Normalization {
  /** The JDK sorts a run of combining marks in quadratic time. */
  private static final int MAX_MARKS = 200;

  private static final int CHUNK = 1 << 16;

  /** Latin letters that Unicode does not decompose, each followed by its plain spelling. */
  private static final Map<Character, String> PLAIN_LETTERS =
      Arrays.stream(
              "ßss ẞSS æae ÆAE œoe ŒOE øo ØO łl ŁL đd ĐD ðd ÐD þth ÞTH ħh ĦH ŧt ŦT ıi".split(" "))
          .collect(Collectors.toUnmodifiableMap(pair -> pair.charAt(0), pair -> pair.substring(1)));

  private Normalization() {}

  /** Trims, and makes each run of white space one space. */
  public static String space(String text) {
    return joinWords(
        text, character -> character > 0xFFFF || !WhiteSpace.is((char) character), ' ');
  }

  /** Removes control characters, except those that are white space and so keep words apart. */
  public static String stripControl(String text) {
    return CodePoints.map(
        text,
        character ->
            Character.isISOControl(character) && !WhiteSpace.is((char) character) ? -1 : character);
  }

  public static Form form(String name) {
    for (Form form : Form.values()) {
      if (form.name().equalsIgnoreCase(name)) {
        return form;
      }
    }
    throw new ConfigFault("'" + name + "' is no normal form. Use NFC, NFD, NFKC or NFKD");
  }

  public static String unicode(String text, Form form) {
    int marks = 0;
    int at = 0;
    while (at < text.length()) {
      int character = text.codePointAt(at);
      marks = isMark(character) ? marks + 1 : 0;
      if (marks > MAX_MARKS) {
        throw new DataFault(
            "a character has more than "
                + MAX_MARKS
                + " combining marks, which is the limit. Correct the text at the source");
      }
      at += Character.charCount(character);
    }
    if (text.length() > CHUNK) {
      // One character can become eighteen, so a long text is measured before it is built.
      long size = 0;
      for (int start = 0; start < text.length(); start += CHUNK) {
        String chunk = text.substring(start, Math.min(start + CHUNK, text.length()));
        size += Normalizer.normalize(chunk, form).length();
        Limits.checkSize(size);
      }
    }
    return Normalizer.normalize(text, form);
  }

  /** Marks that spell a sound, such as Indic vowel signs and the Japanese voicing marks, stay. */
  public static String stripAccents(String text) {
    String decomposed = unicode(text, Form.NFD);
    StringBuilder plain = new StringBuilder(decomposed.length());
    for (int i = 0; i < decomposed.length(); i++) {
      char unit = decomposed.charAt(i);
      String spelling = unit < 0x80 ? null : PLAIN_LETTERS.get(unit);
      if (spelling != null) {
        plain.append(spelling);
      } else if (unit < 0x300 || unit > 0x36F || isNegation(unit)) {
        plain.append(unit);
      }
    }
    return unicode(plain.toString(), Form.NFC);
  }

  /** The stroke that tells "not equal" from "equal". */
  private static boolean isNegation(char mark) {
    return mark == 0x338;
  }

  public static String slug(String text) {
    String plain = LetterCase.lower(stripAccents(unicode(text, Form.NFKC)));
    return joinWords(
        CodePoints.map(plain, character -> isSilent(character) ? -1 : character),
        character -> Character.isLetterOrDigit(character) || isMark(character),
        '-');
  }

  /** Apostrophes, and the selectors that follow emoji. */
  private static boolean isSilent(int character) {
    return character == '\'' || character == '’' || (character >= 0xFE00 && character <= 0xFE0F);
  }

  private static String joinWords(String text, IntPredicate inWord, char separator) {
    StringBuilder result = new StringBuilder(text.length());
    boolean gap = false;
    int at = 0;
    while (at < text.length()) {
      int character = text.codePointAt(at);
      boolean kept = inWord.test(character);
      if (kept) {
        if (gap && !result.isEmpty()) {
          result.append(separator);
        }
        result.appendCodePoint(character);
      }
      gap = !kept;
      at += Character.charCount(character);
    }
    return result.toString();
  }

  private static boolean isMark(int character) {
    if (character < 0x300) {
      return false;
    }
    int type = Character.getType(character);
    // The half-width voicing marks count as letters, but decompose to marks.
    return type == Character.NON_SPACING_MARK
        || type == Character.COMBINING_SPACING_MARK
        || character == 0xFF9E
        || character == 0xFF9F;
  }
}
