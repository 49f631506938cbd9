package io.rowsmith.type;

import com.fasterxml.jackson.core.io.NumberOutput;
import io.rowsmith.error.DataFault;
import java.math.BigDecimal;
import java.math.MathContext;
import org.jspecify.annotations.Nullable;

/** Exact moves between integers, floats, decimals and their text. */
public final class Numbers {
  private Numbers() {}

  /** The number as a decimal; for a float, the shortest that reads back as the same float. */
  public static BigDecimal decimal(Number number) {
    if (number instanceof BigDecimal decimal) {
      return decimal;
    }
    if (number instanceof Long integer) {
      return BigDecimal.valueOf(integer);
    }
    if (!isFinite(number)) {
      throw new DataFault(
          "NaN and infinity exist only as floats. Keep the column a float, or replace such values first");
    }
    // The JDK's own digits are not always the shortest, and they changed in Java 19.
    BigDecimal digits =
        new BigDecimal(
                number instanceof Float single
                    ? NumberOutput.toString(single, true)
                    : NumberOutput.toString(number.doubleValue(), true))
            .stripTrailingZeros();
    if (digits.precision() == 2 && digits.scale() > 40) {
      // That algorithm writes at least two digits, where the smallest floats need only one.
      BigDecimal shorter = digits.round(new MathContext(1));
      if (number instanceof Float single
          ? shorter.floatValue() == single
          : shorter.doubleValue() == number.doubleValue()) {
        return shorter;
      }
    }
    return digits.scale() < 0 ? digits.setScale(0) : digits;
  }

  /** The number's exact value, which for a float is every digit of its binary fraction. */
  static BigDecimal unrounded(Number number) {
    return isFloat(number) && isFinite(number)
        ? new BigDecimal(number.doubleValue())
        : decimal(number);
  }

  public static boolean isFloat(Object value) {
    return value instanceof Double || value instanceof Float;
  }

  /** False for a float that is NaN or infinite. */
  public static boolean isFinite(Number number) {
    return !isFloat(number) || Double.isFinite(number.doubleValue());
  }

  /** The decimal that the text spells in ASCII digits, with an optional exponent, or null. */
  public static @Nullable BigDecimal tryParse(String text) {
    String bare = text.strip();
    if (bare.length() > 2 * Limits.DIGITS + 2) {
      return null;
    }
    for (int i = 0; i < bare.length(); i++) {
      if (bare.charAt(i) > 'e') {
        return null;
      }
    }
    try {
      return written(new BigDecimal(bare));
    } catch (NumberFormatException malformed) {
      return null;
    }
  }

  /** A decimal that was read from text, checked against the limit and with no exponent left. */
  static BigDecimal written(BigDecimal number) {
    return Limits.checkDigits(number).scale() < 0 ? number.setScale(0) : number;
  }

  /** The float that holds this number with no loss of digits, or null if there is none. */
  public static @Nullable Number exactFloat(Number number, boolean single) {
    Number nearest = single ? (Number) number.floatValue() : (Number) number.doubleValue();
    if (isFloat(number)) {
      return Double.compare(nearest.doubleValue(), number.doubleValue()) == 0 ? nearest : null;
    }
    if (number instanceof Long integer && integer > -(1 << 24) && integer < 1 << 24) {
      return nearest;
    }
    // Any 15 digits survive a double, and any 6 a float, well inside the range of either.
    if (number instanceof BigDecimal digits
        && digits.precision() <= (single ? 6 : 15)
        && digits.scale() >= 0
        && digits.scale() <= 22) {
      return nearest;
    }
    if (!isFinite(nearest)) {
      return null;
    }
    // No float is exactly 0.1, so a fraction is kept when it reads back as the same digits.
    BigDecimal wanted = decimal(number);
    boolean same =
        unrounded(nearest).compareTo(wanted) == 0
            || (!(number instanceof Long) && decimal(nearest).compareTo(wanted) == 0);
    return same ? nearest : null;
  }
}
