package io.rowsmith.type;

import io.rowsmith.error.DataFault;
import java.math.BigDecimal;
import java.util.Collection;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The bounds that keep any rule or value from exhausting a worker's stack or heap. */
public final class Limits {
  /** Levels of nesting in an expression or a value. */
  public static final int DEPTH = 100;

  /** Characters in an expression or a wildcard pattern. */
  public static final int SOURCE_LENGTH = 64 << 10;

  /** Characters or bytes in the result of one function. */
  public static final int RESULT_SIZE = 16 << 20;

  /** Digits of a decimal on either side of the point. */
  public static final int DIGITS = 10_000;

  /** What each element adds to the size of an array or map, beside its content. */
  public static final int ELEMENT_SIZE = 32;

  private Limits() {}

  /**
   * Throws a {@link DataFault} if a result of this size is too large. Call it before building one.
   */
  public static void checkSize(long size) {
    if (size > RESULT_SIZE) {
      throw new DataFault(
          "the result would be larger than the limit of 16 MB. Shorten the input first");
    }
  }

  /** Returns the decimal, or throws a {@link DataFault} if it has too many digits. */
  public static BigDecimal checkDigits(BigDecimal number) {
    if (number.scale() > DIGITS || (long) number.precision() - number.scale() > DIGITS) {
      throw tooManyDigits();
    }
    return number;
  }

  public static DataFault tooManyDigits() {
    return new DataFault(
        "overflow: a decimal may have at most " + DIGITS + " digits on either side of the point");
  }

  /** Throws a {@link DataFault} if a value is nested this deep. */
  public static void checkDepth(int depth) {
    if (depth > DEPTH) {
      throw tooDeep();
    }
  }

  static DataFault tooDeep() {
    return new DataFault(
        "the value is nested more than " + DEPTH + " levels deep, which is the limit");
  }

  /** The size of a result, or a {@link DataFault} as soon as it is seen to be too large or deep. */
  public static long sizeOf(@Nullable Object value) {
    return add(0, value, 0);
  }

  // Kept short, so that the compiler inlines it into the loop over an array.
  private static long add(long size, @Nullable Object value, int depth) {
    long total =
        value instanceof String text
            ? size + text.length()
            : value instanceof Long ? size : addOther(size, value, depth);
    checkSize(total);
    return total;
  }

  private static long addOther(long size, @Nullable Object value, int depth) {
    if (value instanceof Number) {
      return value instanceof BigDecimal number
          ? size + Math.max(number.precision() - Math.min((long) number.scale(), 0), number.scale())
          : size;
    }
    if (value instanceof byte[] bytes) {
      return size + bytes.length;
    }
    if (value instanceof Collection<?> items) {
      checkDepth(depth + 1);
      long total = size;
      for (Object item : items) {
        total = add(total + ELEMENT_SIZE, item, depth + 1);
      }
      return total;
    }
    return value instanceof Map<?, ?> map
        ? add(add(size, map.keySet(), depth), map.values(), depth)
        : size;
  }
}
