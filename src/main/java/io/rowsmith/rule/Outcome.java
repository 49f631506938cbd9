package io.rowsmith.rule;

import java.util.Locale;

/** How a record left a rule, a transform or a chain. Each record has exactly one. */
public enum Outcome {
  KEPT,
  /** An update whose row no longer passes a filter. A chain counts it as kept, since it goes on. */
  TURNED_INTO_DELETE,
  DROPPED,
  REJECTED,
  FAILED;

  /** Its name in a sentence, such as {@code dropped}. */
  public String word() {
    return name().toLowerCase(Locale.ROOT);
  }
}
