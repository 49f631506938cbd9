package io.rowsmith.text;

import io.rowsmith.type.WhiteSpace;
import java.util.Locale;

/**
 * Changes case one character at a time, as PostgreSQL does: no locale or neighbour has a say, and
 * the length never changes.
 */
public final class LetterCase {
  private LetterCase() {}

  public static String upper(String text) {
    return isSimple(text)
        ? text.toUpperCase(Locale.ROOT)
        : CodePoints.map(text, character -> stable(character, Character.toUpperCase(character)));
  }

  public static String lower(String text) {
    return isSimple(text) ? text.toLowerCase(Locale.ROOT) : CodePoints.map(text, LetterCase::lower);
  }

  /** Whether the JDK, which is faster, also maps each of its characters to one. */
  private static boolean isSimple(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) > 0xFF) {
        return false;
      }
    }
    return text.indexOf('ß') < 0;
  }

  private static int lower(int character) {
    return stable(character, Character.toLowerCase(character));
  }

  /** Capitalises what follows white space or starts the text, and lower-cases the rest. */
  public static String title(String text) {
    StringBuilder result = new StringBuilder(text.length());
    int at = 0;
    while (at < text.length()) {
      int character = text.codePointAt(at);
      boolean first = at == 0 || WhiteSpace.is(text.charAt(at - 1));
      result.appendCodePoint(
          first ? stable(character, Character.toTitleCase(character)) : lower(character));
      at += Character.charCount(character);
    }
    return result.toString();
  }

  /** Leaves out the pairs that came after Unicode 13, which only some versions of Java know. */
  private static int stable(int character, int mapped) {
    int higher = Math.max(character, mapped);
    return higher >= 0x1C89 && isRecent(higher) ? character : mapped;
  }

  private static boolean isRecent(int character) {
    return character == 0x1C8A
        || character == 0x2C5F
        || character == 0xA7C1
        || (character >= 0xA7CB && character <= 0xA7F1)
        || (character >= 0x10570 && character <= 0x105BF)
        || (character >= 0x10D40 && character <= 0x10D8F)
        || (character >= 0x16EA0 && character <= 0x16EDF);
  }
}
