package io.rowsmith.function.builtin;

import static io.rowsmith.function.ArgumentKind.INTEGER;
import static io.rowsmith.function.ArgumentKind.NUMBER;
import static io.rowsmith.function.ArgumentKind.TYPED;
import static io.rowsmith.function.Definition.function;
import static io.rowsmith.function.Parameter.of;

import io.rowsmith.error.BindFault;
import io.rowsmith.error.DataFault;
import io.rowsmith.function.BoundExpression;
import io.rowsmith.function.Call;
import io.rowsmith.function.Definition;
import io.rowsmith.function.Parameter;
import io.rowsmith.type.Kind;
import io.rowsmith.type.Numbers;
import io.rowsmith.type.Order;
import io.rowsmith.type.Type;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.function.LongBinaryOperator;

/** Functions of numbers that are exact for integers and decimals. */
final class MathFunctions {
  private static final String SAME_KIND = "int64, decimal or float64, as the arguments are";
  private static final Parameter VALUE = of("number", NUMBER);
  private static final Parameter DIVISOR = of("divisor", NUMBER);

  static final List<Definition> ALL =
      List.of(
          function("abs", VALUE)
              .returns("the type of number, or int64 for any integer")
              .describe("The number without its sign.")
              .example("abs(-1.50)", "1.50")
              .code(MathFunctions::abs),
          function("sign", VALUE)
              .returns(Type.INT32)
              .describe("-1 for a negative number, 1 for a positive one, and otherwise 0.")
              .example("sign(-0.25)", "-1")
              .map(MathFunctions::sign),
          function("mod", VALUE, DIVISOR)
              .returns(SAME_KIND)
              .describe(
                  "The remainder of a division, with the sign of the number. It is the same as `%`.")
              .example("mod(-7, 3)", "-1")
              .example("mod(5.5, 2)", "1.5")
              .code(Arithmetic::remainder),
          function("div", VALUE, DIVISOR)
              .returns(SAME_KIND)
              .describe("The whole part of a division, cut toward zero.")
              .example("div(-7, 2)", "-3")
              .code(Arithmetic::divideWhole),
          function("clamp", of("value", TYPED), of("low", TYPED), of("high", TYPED))
              .returns("the arguments' common type")
              .describe(
                  "The value, or the nearer bound if it lies outside them. A low above the high is a data error.")
              .example("clamp(120, 0, 100)", "100")
              .code(MathFunctions::clamp),
          function(
                  "width_bucket",
                  of("value", TYPED),
                  of("low", TYPED),
                  of("high", NUMBER).optional(),
                  of("count", INTEGER).optional())
              .returns(Type.INT32)
              .describe(
                  "Which of `count` equal buckets from `low` up to `high` holds the number: 0 before the first, and `count` + 1 from `high` on. With a sorted array in place of the other three, how many of its bounds the value has reached.")
              .example("width_bucket(35, 0, 100, 10)", "4")
              .example("width_bucket(35, array(18, 30, 65))", "2")
              .code(MathFunctions::widthBucket),
          function("is_nan", VALUE)
              .returns(Type.BOOLEAN)
              .describe("Whether the number is a float's NaN.")
              .example("is_nan(cast('nan' as float64))", "true")
              .example("is_nan(1.5)", "false")
              .map((Number x) -> Numbers.isFloat(x) && Double.isNaN(x.doubleValue())),
          bitwise("bit_and", "both integers", "8", (a, b) -> a & b),
          bitwise("bit_or", "either integer", "14", (a, b) -> a | b),
          bitwise("bit_xor", "just one of the integers", "6", (a, b) -> a ^ b));

  private MathFunctions() {}

  private static Definition bitwise(
      String name, String where, String example, LongBinaryOperator code) {
    return function(name, of("a", INTEGER), of("b", INTEGER))
        .returns(Type.INT64)
        .describe("The bits that are set in " + where + ".")
        .example(name + "(12, 10)", example)
        .map((Long a, Long b) -> code.applyAsLong(a, b));
  }

  private static BoundExpression abs(Call call) {
    return switch (call.type(0).kind()) {
      case FLOAT32 -> call.map(Type.FLOAT32, (Float x) -> Math.abs(x));
      case FLOAT64 -> call.map(Type.FLOAT64, (Double x) -> Math.abs(x));
      case DECIMAL -> call.map(call.type(0), (BigDecimal x) -> x.abs());
      default -> call.map(Type.INT64, (Long x) -> Math.absExact(x));
    };
  }

  private static Long sign(Number number) {
    return number instanceof BigDecimal decimal
        ? (long) decimal.signum()
        : (long) Math.signum(number.doubleValue());
  }

  private static BoundExpression clamp(Call given) {
    Call call = given.unified();
    return call.map(
        call.type(0),
        (Object value, Object low, Object high) -> {
          if (Order.compare(low, high) > 0) {
            throw new DataFault(
                "clamp's low bound is above its high bound. Write clamp(value, low, high)");
          }
          return Order.compare(value, low) < 0
              ? low
              : Order.compare(value, high) > 0 ? high : value;
        });
  }

  private static BoundExpression widthBucket(Call call) {
    if (call.size() == 2
        && call.type(1).kind() == Kind.ARRAY
        && Order.comparable(call.type(0), call.type(1).element())) {
      return call.map(Type.INT32, MathFunctions::boundsReached);
    }
    if (call.size() != 4 || !call.type(0).isNumber() || !call.type(1).isNumber()) {
      throw new BindFault(
          "width_bucket needs four numbers (value, low, high, count), or a value and an array of such values");
    }
    return call.mapAll(
        Type.INT32,
        (values, context) ->
            bucket((Number) values[0], (Number) values[1], (Number) values[2], (Long) values[3]));
  }

  private static Long boundsReached(Object value, List<?> bounds) {
    long reached = 0;
    for (Object bound : bounds) {
      if (bound == null) {
        throw new DataFault("width_bucket's bounds hold a null. Give a sorted array without nulls");
      }
      reached += Order.compare(value, bound) >= 0 ? 1 : 0;
    }
    return reached;
  }

  private static Long bucket(Number value, Number low, Number high, long count) {
    if (count < 1 || count >= Integer.MAX_VALUE) {
      throw new DataFault("width_bucket needs a count of at least 1 that fits an int32");
    }
    int direction = Integer.signum(Order.compare(high, low));
    if (direction == 0
        || !Numbers.isFinite(low)
        || !Numbers.isFinite(high)
        || Double.isNaN(value.doubleValue())) {
      throw new DataFault(
          "width_bucket needs finite bounds that differ, and a value that is not NaN");
    }
    if (Order.compare(value, low) * direction < 0) {
      return 0L;
    }
    if (Order.compare(value, high) * direction >= 0) {
      return count + 1;
    }
    BigDecimal start = Numbers.decimal(low);
    BigDecimal offset = Numbers.decimal(value).subtract(start).multiply(BigDecimal.valueOf(count));
    return offset.divide(Numbers.decimal(high).subtract(start), 0, RoundingMode.DOWN).longValue()
        + 1;
  }
}
