package io.rowsmith.function.builtin;

import static io.rowsmith.function.ArgumentKind.FLOAT;
import static io.rowsmith.function.ArgumentKind.NUMBER;
import static io.rowsmith.function.Definition.function;
import static io.rowsmith.function.Parameter.of;

import io.rowsmith.error.DataFault;
import io.rowsmith.function.BoundExpression;
import io.rowsmith.function.Call;
import io.rowsmith.function.Definition;
import io.rowsmith.type.Kind;
import io.rowsmith.type.Limits;
import io.rowsmith.type.Type;
import java.math.BigDecimal;
import java.util.List;
import java.util.function.DoubleUnaryOperator;

/**
 * Powers, logarithms and trigonometry. They use {@link StrictMath}, whose results are the same on
 * every JVM and processor. As in PostgreSQL, NaN passes through and never arises.
 */
final class FloatFunctions {
  private static final double RADIANS_PER_DEGREE = 0.017453292519943295;
  private static final int LARGEST_EXACT_POWER = 10;

  static final List<Definition> ALL =
      List.of(
          function("power", of("base", NUMBER), of("exponent", NUMBER))
              .returns("float64 or decimal")
              .describe(
                  "The base raised to the exponent; it also answers to pow. A decimal raised to an integer literal from 0 to "
                      + LARGEST_EXACT_POWER
                      + " is an exact decimal, and all else is a float64.")
              .example("power(2, 10)", "1024.0")
              .example("power(1.5, 2)", "2.25")
              .code(FloatFunctions::power),
          unary("sqrt", "The square root. A negative number is a data error.")
              .example("sqrt(6.25)", "2.5")
              .code(within("a number that is not negative", StrictMath::sqrt)),
          unary("cbrt", "The cube root.")
              .example("cbrt(-27)", "-3.0")
              .code(everywhere(StrictMath::cbrt)),
          unary("exp", "Euler's number raised to the number.")
              .example("exp(0)", "1.0")
              .code(everywhere(x -> inRange(StrictMath.exp(x), Double.isFinite(x)))),
          unary("ln", "The natural logarithm. Zero or less is a data error.")
              .example("ln(2)", "0.6931471805599453")
              .code(logarithm(StrictMath::log)),
          unary(
                  "log10",
                  "The logarithm to base 10. Zero or less is a data error. It also answers to log.")
              .example("log10(1000)", "3.0")
              .example("log(100)", "2.0")
              .code(logarithm(StrictMath::log10)),
          unary("log2", "The logarithm to base 2. Zero or less is a data error.")
              .example("log2(1024)", "10.0")
              .code(logarithm(FloatFunctions::log2)),
          function("pi")
              .returns(Type.FLOAT64)
              .describe("The ratio of a circle's circumference to its diameter.")
              .example("pi()", "3.141592653589793")
              .code(call -> BoundExpression.constant(Type.FLOAT64, Math.PI)),
          unary("sin", "The sine of an angle in radians.")
              .example("sin(pi() / 2)", "1.0")
              .code(within("a finite angle", StrictMath::sin)),
          unary("cos", "The cosine of an angle in radians.")
              .example("cos(pi())", "-1.0")
              .code(within("a finite angle", StrictMath::cos)),
          unary("tan", "The tangent of an angle in radians.")
              .example("tan(1)", "1.5574077246549023")
              .code(within("a finite angle", StrictMath::tan)),
          unary("asin", "The angle in radians that has this sine.")
              .example("asin(1)", "1.5707963267948966")
              .code(within("a number from -1 to 1", StrictMath::asin)),
          unary("acos", "The angle in radians that has this cosine.")
              .example("acos(1)", "0.0")
              .code(within("a number from -1 to 1", StrictMath::acos)),
          unary("atan", "The angle in radians that has this tangent.")
              .example("atan(1)", "0.7853981633974483")
              .code(everywhere(StrictMath::atan)),
          function("atan2", of("y", FLOAT), of("x", FLOAT))
              .returns(Type.FLOAT64)
              .describe("The angle in radians, from -pi to pi, between the x axis and the point.")
              .example("atan2(0, -1)", "3.141592653589793")
              .map(StrictMath::atan2),
          unary("radians", "An angle in degrees, as radians.")
              .example("radians(180)", "3.141592653589793")
              .code(everywhere(x -> inRange(x * RADIANS_PER_DEGREE, isOrdinary(x)))),
          unary("degrees", "An angle in radians, as degrees.")
              .example("degrees(pi())", "180.0")
              .code(everywhere(x -> inRange(x / RADIANS_PER_DEGREE, isOrdinary(x)))));

  private FloatFunctions() {}

  private static Definition.Builder unary(String name, String description) {
    return function(name, of("number", FLOAT)).returns(Type.FLOAT64).describe(description);
  }

  private static Definition.Code everywhere(DoubleUnaryOperator code) {
    return call -> call.map(Type.FLOAT64, (Double x) -> code.applyAsDouble(x));
  }

  /** For code that gives NaN outside its domain. */
  private static Definition.Code within(String domain, DoubleUnaryOperator code) {
    return call ->
        call.map(
            Type.FLOAT64,
            (Double x) -> {
              double result = code.applyAsDouble(x);
              if (Double.isNaN(result) && !Double.isNaN(x)) {
                throw new DataFault(
                    call.name()
                        + " needs "
                        + domain
                        + ". Guard it with case, or use try for a null");
              }
              return result;
            });
  }

  private static Definition.Code logarithm(DoubleUnaryOperator code) {
    return within("a number above zero", x -> x == 0 ? Double.NaN : code.applyAsDouble(x));
  }

  /** Exact at powers of two, where a quotient of logarithms is not, so that floor can follow it. */
  private static double log2(double number) {
    double estimate = StrictMath.log(number) / StrictMath.log(2);
    int whole = (int) StrictMath.round(estimate);
    return isOrdinary(number) && StrictMath.scalb(1.0, whole) == number ? whole : estimate;
  }

  private static boolean isOrdinary(double number) {
    return Double.isFinite(number) && number != 0;
  }

  /** Refuses a result that overflowed to infinity or underflowed to zero. */
  private static double inRange(double result, boolean mustBeOrdinary) {
    if (mustBeOrdinary && !isOrdinary(result)) {
      throw new ArithmeticException();
    }
    return result;
  }

  private static BoundExpression power(Call call) {
    Type base = call.type(0);
    if (base.kind() == Kind.DECIMAL
        && call.argument(1).constantValue() instanceof Long exponent
        && exponent >= 0
        && exponent <= LARGEST_EXACT_POWER) {
      int times = exponent.intValue();
      return call.map(
          base.hasVariableScale() ? Type.NUMERIC : Arithmetic.decimalType(base.scale() * times),
          (BigDecimal x) -> Limits.checkDigits(x.pow(times)));
    }
    return call.with(
            call.arguments().stream().map(expression -> expression.widen(Type.FLOAT64)).toList())
        .map(Type.FLOAT64, FloatFunctions::raise);
  }

  private static Double raise(Double base, Double exponent) {
    // Java gives NaN for these, where C and PostgreSQL give 1.
    if (base == 1 || (base == -1 && exponent.isInfinite())) {
      return 1.0;
    }
    if (base == 0 && exponent < 0) {
      throw new DataFault(
          "division by zero: zero has no negative power. Guard the base with nullif(base, 0)");
    }
    if (base < 0 && StrictMath.floor(exponent) < exponent) {
      throw new DataFault(
          "a negative base needs a whole exponent. Use abs, or cbrt for a cube root");
    }
    return inRange(StrictMath.pow(base, exponent), isOrdinary(base) && Double.isFinite(exponent));
  }
}
