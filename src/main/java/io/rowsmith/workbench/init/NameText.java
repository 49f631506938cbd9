package io.rowsmith.workbench.init;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Writes names so that a pipeline file reads them back as they are. Each stays on one line. */
final class NameText {
  private static final Pattern WORD = Pattern.compile("[\\p{L}_][\\p{L}\\d_]*");
  private static final Pattern PLAIN =
      Pattern.compile("(?!(?i:null|true|false)$)[\\p{L}_][\\p{L}\\d_./-]*");
  private static final Pattern ESCAPED =
      Pattern.compile("[\\\\\"\\p{Cc}\\p{Cs}\\p{Z}\\uFEFF-\\uFFFF\\u200B-\\u206F&&[^ ]]");

  private NameText() {}

  /** One name of a column's path. */
  static String name(String name) {
    return WORD.matcher(name).matches() ? name : "`" + name.replace("`", "``") + "`";
  }

  /** A glob cannot quote a character that has a meaning in it, so any character may stand there. */
  static String table(String name) {
    return name.replaceAll("[,*!`\\\\|^+\\[\\]()<{]|^[\\s.]|\\s$", "?");
  }

  /** Any text as a YAML scalar, also inside brackets. */
  static String scalar(String text) {
    if (PLAIN.matcher(text).matches()) {
      return text;
    }
    String escaped =
        ESCAPED
            .matcher(text)
            .replaceAll(
                odd ->
                    Matcher.quoteReplacement(
                        "\\\"".contains(odd.group())
                            ? "\\" + odd.group()
                            : String.format(Locale.ROOT, "\\u%04x", (int) odd.group().charAt(0))));
    return "\"" + escaped + "\"";
  }
}
