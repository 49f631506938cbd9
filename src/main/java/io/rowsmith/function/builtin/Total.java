package io.rowsmith.function.builtin;

import io.rowsmith.error.BindFault;
import io.rowsmith.error.DataFault;
import io.rowsmith.type.Kind;
import io.rowsmith.type.Limits;
import io.rowsmith.type.Numbers;
import io.rowsmith.type.Type;
import io.rowsmith.type.Types;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A sum of numbers and their count. It is exact until a float joins it.
 *
 * @param amount a {@code Double} or a {@code BigDecimal}
 * @param whole whether every number was an integer
 */
record Total(Number amount, int count, boolean whole) {
  static final Total NONE = new Total(BigDecimal.ZERO, 0, true);

  /** The total of one number, or of none for null. */
  static Total of(@Nullable Object value) {
    if (value == null) {
      return NONE;
    }
    Number number = number(value);
    return new Total(
        Numbers.isFloat(number) ? (Number) number.doubleValue() : Numbers.decimal(number),
        1,
        number instanceof Long);
  }

  static Total ofAll(List<?> values) {
    // Integers that fit an int cannot overflow a long, however many a list holds.
    long small = 0;
    int count = 0;
    while (count < values.size()
        && values.get(count) instanceof Long integer
        && integer == integer.intValue()) {
      small += integer;
      count++;
    }
    Total total = new Total(BigDecimal.valueOf(small), count, true);
    for (Object value : values.subList(count, values.size())) {
      total = total.plus(of(value));
    }
    return total;
  }

  /** An element of an array, which without a schema may be anything. */
  static Number number(Object value) {
    if (value instanceof Number number) {
      return number;
    }
    throw new DataFault(
        "expected numbers but the array holds " + Types.of(value) + ". Correct it at the source");
  }

  /** The type of {@link #sum}; a {@link BindFault} if the values are not numbers. */
  static Type sumType(String function, Type values) {
    if (values.kind() == Kind.ANY) {
      return Type.ANY;
    }
    if (values.isInteger() || values.kind() == Kind.NULL) {
      return Type.INT64;
    }
    if (!values.isNumber()) {
      throw new BindFault(
          function
              + " needs numbers, not "
              + values
              + ". Cast them, or declare their type in column.types");
    }
    return values.isFloat()
        ? Type.FLOAT64
        : values.hasVariableScale() ? Type.NUMERIC : Type.decimal(Math.max(values.scale(), 0));
  }

  /** The type of {@link #mean}; a {@link BindFault} if the values are not numbers. */
  static Type meanType(String function, Type values) {
    Type sum = sumType(function, values);
    return sum.kind() == Kind.ANY || sum.isFloat() || sum.hasVariableScale()
        ? sum
        : Arithmetic.decimalType(Arithmetic.quotientScale(sum.scale()));
  }

  Total plus(Total other) {
    Number sum =
        amount instanceof BigDecimal a && other.amount instanceof BigDecimal b
            ? a.add(b)
            : (Number) Arithmetic.floats(Double::sum, amount, other.amount);
    return new Total(sum, count + other.count, whole && other.whole);
  }

  @Nullable Object sum() {
    if (count == 0) {
      return null;
    }
    if (amount instanceof BigDecimal exact) {
      return whole ? (Object) exact.longValueExact() : Limits.checkDigits(exact);
    }
    return amount;
  }

  @Nullable Object mean() {
    if (count == 0) {
      return null;
    }
    return amount instanceof BigDecimal exact
        ? Limits.checkDigits(Arithmetic.quotient(exact, BigDecimal.valueOf(count)))
        : (Object) (amount.doubleValue() / count);
  }
}
