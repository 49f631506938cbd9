package io.rowsmith.function;

import java.util.Locale;

/** What a change did to a row. */
public enum Op {
  CREATE("c"),
  /** A snapshot read the row. */
  READ("r"),
  UPDATE("u"),
  DELETE("d"),
  TRUNCATE("t"),
  /** Any letter that Debezium does not use for a change to a table. Its record keeps the letter. */
  OTHER("");

  private static final Op[] ALL = values();

  private final String letter;

  Op(String letter) {
    this.letter = letter;
  }

  public static Op ofLetter(String letter) {
    for (Op op : ALL) {
      if (op.letter.equals(letter)) {
        return op;
      }
    }
    return OTHER;
  }

  /** Debezium's letter for it. */
  public String letter() {
    return letter;
  }

  /** Its name in a sentence, such as {@code create}. */
  public String word() {
    return name().toLowerCase(Locale.ROOT);
  }
}
