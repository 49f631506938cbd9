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

/** A sum of numbers and their count. It is exact until a float joins it. */
final class Total {
  /** The sum, for as long as it is of integers and fits. */
  private long small;

  /** The sum after that: a {@code Double} or a {@code BigDecimal}. */
  private @Nullable Number large;

  private int count;
  private boolean onlyIntegers = true;

  static Total of(List<?> values) {
    Total total = new Total();
    for (Object value : values) {
      total.add(value);
    }
    return total;
  }

  /** Adds a number, or nothing for null. */
  void add(@Nullable Object value) {
    if (large == null && value instanceof Long integer && fits(small, integer)) {
      small += integer;
      count++;
    } else if (value != null) {
      large = add(amount(), number(value));
      onlyIntegers &= value instanceof Long;
      count++;
    }
  }

  private static boolean fits(long sum, long next) {
    return next < 0 ? sum >= Long.MIN_VALUE - next : sum <= Long.MAX_VALUE - next;
  }

  private static Number add(Number a, Number b) {
    return Numbers.isFloat(a) || Numbers.isFloat(b)
        ? (Number) Arithmetic.floats(Double::sum, a, b)
        : Numbers.decimal(a).add(Numbers.decimal(b));
  }

  Number amount() {
    return large == null ? (Number) small : large;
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

  /** A new total of the numbers of both. */
  Total plus(Total other) {
    Total both = new Total();
    both.large = add(amount(), other.amount());
    both.count = count + other.count;
    both.onlyIntegers = onlyIntegers && other.onlyIntegers;
    return both;
  }

  @Nullable Object sum() {
    if (large instanceof BigDecimal exact) {
      return onlyIntegers ? (Object) exact.longValueExact() : Limits.checkDigits(exact);
    }
    return count == 0 ? null : amount();
  }

  @Nullable Object mean() {
    if (large instanceof Double inexact) {
      return inexact / count;
    }
    BigDecimal exact = Numbers.decimal(amount());
    int scale = Arithmetic.quotientScale(exact.scale());
    return count == 0
        ? null
        : Limits.checkDigits(Arithmetic.quotient(exact, BigDecimal.valueOf(count), scale));
  }
}
