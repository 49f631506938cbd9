package io.rowsmith.converters;

import java.util.ArrayDeque;
import java.util.Deque;

/**
 * Why a message cannot be written or read. It gathers the path to the field as it unwinds. It never
 * holds a value, a map's key, or a library's exception, which may quote either.
 */
final class ConversionFault extends RuntimeException {
  private final Deque<String> path = new ArrayDeque<>();

  /** The problem continues a sentence whose subject is the path, as in "is not a number". */
  ConversionFault(String problem) {
    super(problem, null, false, false);
  }

  /** For a value that is not of the form that its schema gives it. */
  static ConversionFault expected(String form) {
    return new ConversionFault("is not " + form + ", as its schema requires");
  }

  static void require(boolean holds, String form) {
    if (!holds) {
      throw expected(form);
    }
  }

  /** Puts a step in front of the path. */
  ConversionFault within(String step) {
    path.addFirst(step);
    return this;
  }

  String describe() {
    return String.join("", path) + " " + getMessage();
  }
}
