package io.rowsmith.workbench.init;

import io.rowsmith.expression.ColumnPath;
import java.util.regex.Pattern;

/** Writes names so that a rule reads them back as they are. */
final class NameText {
  private static final Pattern WORD = Pattern.compile("[\\p{L}_][\\p{L}\\d_]*");

  private NameText() {}

  /** One name of a column's path. */
  static String name(String name) {
    return ColumnPath.exactly(name).quoted(WORD.asMatchPredicate());
  }

  /** A glob cannot quote a character that has a meaning in it, so any character may stand there. */
  static String table(String name) {
    return name.replaceAll("[,*!`\\\\|^+\\[\\]()<{]|^[\\s.]|\\s$", "?");
  }
}
