package io.rowsmith.workbench.run;

import java.util.Locale;

/** Words that several reports share. */
public final class Wording {
  private Wording() {}

  /** Such as {@code 1 record} or {@code 1,200 records}. */
  public static String count(long number, String noun) {
    return String.format(Locale.ROOT, "%,d %s%s", number, noun, number == 1 ? "" : "s");
  }
}
