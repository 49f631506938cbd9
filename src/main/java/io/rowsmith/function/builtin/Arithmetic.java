package io.rowsmith.function.builtin;

import static io.rowsmith.function.ArgumentKind.NUMBER;
import static io.rowsmith.function.Definition.function;

import io.rowsmith.error.BindFault;
import io.rowsmith.error.DataFault;
import io.rowsmith.function.ArgumentKind;
import io.rowsmith.function.BoundExpression;
import io.rowsmith.function.Call;
import io.rowsmith.function.Definition;
import io.rowsmith.function.Parameter;
import io.rowsmith.type.Epochs;
import io.rowsmith.type.Infinity;
import io.rowsmith.type.Kind;
import io.rowsmith.type.Limits;
import io.rowsmith.type.Numbers;
import io.rowsmith.type.Storable;
import io.rowsmith.type.Type;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.function.DoubleBinaryOperator;
import java.util.function.LongBinaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The arithmetic operators. Integers give int64, a float on either side gives float64, and decimals
 * stay exact. Overflow and division by zero are data errors.
 */
public final class Arithmetic {
  /** Decimal places that a quotient has beyond those of its operands. */
  private static final int QUOTIENT_PLACES = 6;

  /** The fewest places of the operator's result, so that a small ratio keeps its digits. */
  private static final int DIVISION_PLACES = 12;

  private static final Parameter LEFT = Parameter.of("left", NUMBER);
  private static final Parameter RIGHT = Parameter.of("right", NUMBER);

  static final Definition SUBTRACT = additive("-", -1, Arithmetic::subtract);

  /** By symbol. */
  public static final Map<String, Definition> BINARY =
      Map.of(
          "+", additive("+", 1, Arithmetic::add),
          "-", SUBTRACT,
          "*", function("*", LEFT, RIGHT).code(Arithmetic::multiply),
          "/", function("/", LEFT, RIGHT).code(Arithmetic::divide),
          "%", function("%", LEFT, RIGHT).code(Arithmetic::remainder));

  public static final Definition NEGATE =
      function("-", RIGHT)
          .code(
              call ->
                  switch (call.type(0).kind()) {
                    case FLOAT32 -> call.map(Type.FLOAT32, (Float x) -> -x);
                    case FLOAT64 -> call.map(Type.FLOAT64, (Double x) -> -x);
                    case DECIMAL -> call.map(call.type(0), (BigDecimal x) -> x.negate());
                    default -> call.map(Type.INT64, (Long x) -> Math.negateExact(x));
                  });

  private Arithmetic() {}

  /** Takes numbers or, as in SQL, a date and a number of days, or two dates to subtract. */
  private static Definition additive(String symbol, int sign, Definition.Code numbers) {
    return function(
            symbol,
            Parameter.of("left", ArgumentKind.TYPED),
            Parameter.of("right", ArgumentKind.TYPED))
        .code(
            call -> {
              Type left = call.type(0);
              Type right = call.type(1);
              if (left.kind() == Kind.DATE && right.isInteger()) {
                return call.map(
                    Type.DATE,
                    (LocalDate date, Long days) -> plusDays(date, Math.multiplyExact(days, sign)));
              }
              if (left.isInteger() && right.kind() == Kind.DATE && sign > 0) {
                return call.map(Type.DATE, (Long days, LocalDate date) -> plusDays(date, days));
              }
              if (left.kind() == Kind.DATE && right.kind() == Kind.DATE && sign < 0) {
                return call.map(
                    Type.INT64,
                    (LocalDate a, LocalDate b) -> (long) Epochs.days(a) - Epochs.days(b));
              }
              if (left.isTemporal() || right.isTemporal()) {
                throw new BindFault(
                    "there is no "
                        + left
                        + " "
                        + symbol
                        + " "
                        + right
                        + ". Use date_add or date_diff, which name the unit");
              }
              return numbers.bind(
                  call.with(
                      List.of(
                          LEFT.adapt(call.argument(0), symbol),
                          RIGHT.adapt(call.argument(1), symbol))));
            });
  }

  private static LocalDate plusDays(LocalDate date, long days) {
    return (LocalDate) Storable.check(Infinity.refuse(date).plusDays(days), Type.DATE);
  }

  static BoundExpression add(Call call) {
    return binary(call, Math::addExact, Double::sum, BigDecimal::add, widerScale(call));
  }

  static BoundExpression subtract(Call call) {
    return binary(
        call, Math::subtractExact, (a, b) -> a - b, BigDecimal::subtract, widerScale(call));
  }

  static BoundExpression multiply(Call call) {
    return binary(
        call,
        Math::multiplyExact,
        (a, b) -> a * b,
        BigDecimal::multiply,
        call.type(0).scale() + call.type(1).scale());
  }

  static BoundExpression remainder(Call call) {
    return binary(
        call,
        (a, b) -> a % nonZero(b, b == 0),
        (a, b) -> a % nonZero(b, b == 0),
        (a, b) -> a.subtract(wholeQuotient(a, b).multiply(b)),
        widerScale(call));
  }

  static BoundExpression divideWhole(Call call) {
    return binary(
        call,
        Arithmetic::wholeQuotient,
        (a, b) -> RoundingFunctions.truncate(a / nonZero(b, b == 0)),
        Arithmetic::wholeQuotient,
        0);
  }

  private static long wholeQuotient(long a, long b) {
    return b == -1 ? Math.negateExact(a) : a / nonZero(b, b == 0);
  }

  private static BigDecimal wholeQuotient(BigDecimal a, BigDecimal b) {
    return a.divide(nonZero(b, b.signum() == 0), 0, RoundingMode.DOWN);
  }

  static BoundExpression divide(Call call) {
    if (call.schemaless() && call.type(0).isInteger() && call.type(1).isInteger()) {
      // A fraction without a schema is a float, where a long decimal would be written as text.
      return call.map(
          Type.ANY,
          (Long a, Long b) ->
              a % nonZero(b, b == 0) == 0
                  ? (Object) wholeQuotient(a, b)
                  : (Object)
                      BigDecimal.valueOf(a)
                          .divide(BigDecimal.valueOf(b), MathContext.DECIMAL128)
                          .doubleValue());
    }
    return binary(
        call,
        null,
        (a, b) -> a / nonZero(b, b == 0),
        (a, b) -> quotient(a, b, divisionScale(Math.max(a.scale(), b.scale()))),
        divisionScale(widerScale(call)));
  }

  private static int divisionScale(int operandScale) {
    return Math.max(DIVISION_PLACES, quotientScale(operandScale));
  }

  static BigDecimal quotient(BigDecimal a, BigDecimal b, int scale) {
    return a.divide(nonZero(b, b.signum() == 0), scale, RoundingMode.HALF_UP);
  }

  static int quotientScale(int operandScale) {
    return Math.max(operandScale, 0) + QUOTIENT_PLACES;
  }

  private static <T> T nonZero(T divisor, boolean isZero) {
    if (isZero) {
      throw new DataFault("division by zero. Guard the divisor with nullif(divisor, 0)");
    }
    return divisor;
  }

  private static int widerScale(Call call) {
    return Math.max(call.type(0).scale(), call.type(1).scale());
  }

  private static BoundExpression binary(
      Call call,
      @Nullable LongBinaryOperator integers,
      DoubleBinaryOperator floats,
      BinaryOperator<BigDecimal> decimals,
      int scale) {
    Type left = call.type(0);
    Type right = call.type(1);
    if (integers != null && left.isInteger() && right.isInteger()) {
      return call.map(Type.INT64, (Long a, Long b) -> integers.applyAsLong(a, b));
    }
    if (left.isFloat() || right.isFloat()) {
      return call.unified().map(Type.FLOAT64, (Number a, Number b) -> floats(floats, a, b));
    }
    return call.map(
        left.hasVariableScale() || right.hasVariableScale() ? Type.NUMERIC : decimalType(scale),
        (Number a, Number b) ->
            Limits.checkDigits(decimals.apply(Numbers.decimal(a), Numbers.decimal(b))));
  }

  /** An operation on floats, which overflows where finite operands give infinity. */
  static double floats(DoubleBinaryOperator operation, Number a, Number b) {
    double result = operation.applyAsDouble(a.doubleValue(), b.doubleValue());
    if (Double.isInfinite(result) && Numbers.isFinite(a) && Numbers.isFinite(b)) {
      throw new ArithmeticException();
    }
    return result;
  }

  /** The type of a result with that scale, or a {@link BindFault} if it is past the limit. */
  static Type decimalType(int scale) {
    if (Math.abs(scale) > Limits.DIGITS) {
      throw new BindFault(
          "the result would have more than "
              + Limits.DIGITS
              + " decimal places. Round an operand first");
    }
    return Type.decimal(scale);
  }
}
