package io.rowsmith.text;

import java.util.Locale;
import java.util.regex.Pattern;

/** The characters that would steer a terminal or reorder the text around them. */
public final class ControlCharacters {
  private static final Pattern CONTROL =
      Pattern.compile("[\\p{Cc}\\u2028\\u2029\\u202A-\\u202E\\u2066-\\u2069&&[^\\n\\t]]");

  private ControlCharacters() {}

  /** The text with each of them spelled out as an escape. */
  public static String visible(String text) {
    return CONTROL
        .matcher(text)
        .replaceAll(
            match -> String.format(Locale.ROOT, "\\\\u%04X", (int) match.group().charAt(0)));
  }
}
