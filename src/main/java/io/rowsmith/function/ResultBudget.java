package io.rowsmith.function;

import io.rowsmith.error.DataFault;
import io.rowsmith.type.Limits;

/** Bounds the memory that all the results for one record can hold together. */
public final class ResultBudget {
  /** Text can take two bytes a character, and this much of it still fits a heap of 256 MB. */
  private static final long LIMIT = 3L * Limits.RESULT_SIZE;

  /** Results below this are not counted: an expression is too short to hold many of them. */
  static final int SMALL = 1024;

  private ResultBudget() {}

  /** The new total, or a {@link DataFault} if it is past the limit. */
  public static long add(long spent, long size) {
    if (spent + size > LIMIT) {
      throw new DataFault(
          "the functions' results for one record exceed the limit of 48 MB in all. Shorten the input first");
    }
    return spent + size;
  }
}
