package io.rowsmith.function.builtin;

import static io.rowsmith.function.ArgumentKind.INTEGER;
import static io.rowsmith.function.ArgumentKind.NUMBER;
import static io.rowsmith.function.Definition.function;
import static io.rowsmith.function.Parameter.of;

import io.rowsmith.function.BoundExpression;
import io.rowsmith.function.Call;
import io.rowsmith.function.Definition;
import io.rowsmith.function.Parameter;
import io.rowsmith.type.Casts;
import io.rowsmith.type.Limits;
import io.rowsmith.type.Numbers;
import io.rowsmith.type.Type;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.function.DoubleUnaryOperator;

/** Functions that drop a number's finer digits. Each gives the kind of number that it was given. */
final class RoundingFunctions {
  private static final String SAME_KIND = "int64, decimal or float64, as the number is";
  private static final Parameter VALUE = of("number", NUMBER);
  private static final Parameter PLACES = of("places", INTEGER).optional();
  private static final BoundExpression NO_PLACES = BoundExpression.constant(Type.INT64, 0L);

  static final List<Definition> ALL =
      List.of(
          function("round", VALUE, PLACES)
              .returns(SAME_KIND)
              .describe(
                  "Rounds to that many decimal places (none by default), halves away from zero. Negative places round to tens, hundreds and so on. Places from a column give a decimal of variable scale. As in PostgreSQL, a float given without places rounds halves to even.")
              .example("round(2.5)", "3")
              .example("round(1.005, 2)", "1.01")
              .example("round(1250, -2)", "1300")
              .code(call -> round(call, RoundingMode.HALF_UP, StrictMath::rint)),
          function("round_even", VALUE, PLACES)
              .returns(SAME_KIND)
              .describe("As `round`, but a half goes to the even neighbour (banker's rounding).")
              .example("round_even(2.5)", "2")
              .example("round_even(0.135, 2)", "0.14")
              .code(call -> round(call, RoundingMode.HALF_EVEN, StrictMath::rint)),
          function("trunc", VALUE, PLACES)
              .returns(SAME_KIND)
              .describe("Drops the digits after that many decimal places (none by default).")
              .example("trunc(-2.7)", "-2")
              .example("trunc(9.999, 2)", "9.99")
              .code(call -> round(call, RoundingMode.DOWN, RoundingFunctions::truncate)),
          function("floor", VALUE)
              .returns(SAME_KIND)
              .describe("The largest whole number that is not above the number.")
              .example("floor(-2.1)", "-3")
              .code(call -> round(call, RoundingMode.FLOOR, StrictMath::floor)),
          function("ceil", VALUE)
              .returns(SAME_KIND)
              .describe(
                  "The smallest whole number that is not below the number. It also answers to ceiling.")
              .example("ceil(2.1)", "3")
              .example("ceiling(-2.1)", "-2")
              .code(call -> round(call, RoundingMode.CEILING, StrictMath::ceil)));

  private RoundingFunctions() {}

  static double truncate(double number) {
    return number < 0 ? StrictMath.ceil(number) : StrictMath.floor(number);
  }

  private static BoundExpression round(
      Call given, RoundingMode mode, DoubleUnaryOperator wholeFloat) {
    Type type = given.type(0);
    if (type.isFloat() && given.size() == 1) {
      return given.map(Type.FLOAT64, (Number x) -> wholeFloat.applyAsDouble(x.doubleValue()));
    }
    Call call = given.size() == 2 ? given : given.with(List.of(given.argument(0), NO_PLACES));
    if (type.isFloat()) {
      // The digits that the float is written with are rounded, so 1.005 is a half although its
      // binary value is less.
      return call.map(
          Type.FLOAT64,
          (Number x, Long places) ->
              Numbers.isFinite(x)
                  ? Casts.implicit(shorten(Numbers.decimal(x), places, mode), Type.FLOAT64)
                  : (Object) x.doubleValue());
    }
    if (type.isInteger()) {
      return call.map(
          Type.INT64,
          (Long x, Long places) ->
              places >= 0
                  ? x
                  : (Long) shorten(BigDecimal.valueOf(x), places, mode).longValueExact());
    }
    return call.map(
        call.argument(1).constantValue() instanceof Long fixed
            ? Type.decimal(scale(fixed))
            : Type.NUMERIC,
        (BigDecimal x, Long places) ->
            Limits.checkDigits(shorten(x, places, mode).setScale(scale(places))));
  }

  private static BigDecimal shorten(BigDecimal number, long places, RoundingMode mode) {
    if (places >= number.scale()) {
      return number;
    }
    long firstDigit = (long) number.scale() - number.precision();
    // Every place well before the first digit gives the same result, and a far one would be slow.
    return number.setScale((int) Math.max(places, Math.min(firstDigit - 1, 0)), mode);
  }

  private static int scale(long places) {
    if (places > Limits.DIGITS) {
      throw Limits.tooManyDigits();
    }
    return (int) Math.max(places, 0);
  }
}
