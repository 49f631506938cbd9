package io.rowsmith.function.builtin;

import static io.rowsmith.function.ArgumentKind.TYPED;
import static io.rowsmith.function.ArgumentKind.VALUE;
import static io.rowsmith.function.Definition.Trait.HANDLES_NULLS;
import static io.rowsmith.function.Definition.function;
import static io.rowsmith.function.Parameter.of;

import io.rowsmith.error.BindFault;
import io.rowsmith.error.DataFault;
import io.rowsmith.function.ArgumentKind;
import io.rowsmith.function.BoundExpression;
import io.rowsmith.function.Call;
import io.rowsmith.function.Context;
import io.rowsmith.function.Definition;
import io.rowsmith.function.Evaluator;
import io.rowsmith.type.Kind;
import io.rowsmith.type.Numbers;
import io.rowsmith.type.Order;
import io.rowsmith.type.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Functions over the elements of one array, or over several arguments. All of them skip nulls. */
final class AggregateFunctions {
  private static final String MEAN_TYPE = "float64 for floats, else a decimal of 6 more places";

  static final List<Definition> ALL =
      List.of(
          aggregate("sum", TYPED)
              .returns("the type of an addition")
              .describe(
                  "The sum of an array or of the arguments, skipping nulls. Null if there are no values.")
              .example("sum(array(1, null, 4))", "5")
              .example("sum(19.99, 5)", "24.99")
              .code(call -> numeric(call, Total::sumType, values -> Total.of(values).sum())),
          aggregate("avg", TYPED)
              .returns(MEAN_TYPE)
              .describe(
                  "The mean of an array or of the arguments, skipping nulls. Null if there are no values.")
              .example("avg(1, null, 4)", "2.500000")
              .code(call -> numeric(call, Total::meanType, values -> Total.of(values).mean())),
          aggregate("min", TYPED)
              .returns("the values' common type")
              .describe(
                  "The smallest element of an array, or the smallest argument, skipping nulls.")
              .example("min(array('pear', 'apple'))", "apple")
              .code(call -> extreme(call, -1)),
          aggregate("max", TYPED)
              .returns("the values' common type")
              .describe("The largest element of an array, or the largest argument, skipping nulls.")
              .example("max(3, null, 9)", "9")
              .code(call -> extreme(call, 1)),
          aggregate("count", VALUE)
              .returns(Type.INT64)
              .describe("How many elements of an array, or how many arguments, are not null.")
              .example("count(array(1, null, 4))", "2")
              .example("count('mobile', null, 7)", "2")
              .code(call -> counting(call, List::size)),
          aggregate("count_distinct", VALUE)
              .returns(Type.INT64)
              .describe(
                  "How many different values an array or the arguments hold, not counting null.")
              .example("count_distinct('a', 'b', 'a', null)", "2")
              .code(call -> counting(call, values -> ArrayFunctions.distinct(values).size())),
          aggregate("median", TYPED)
              .returns(MEAN_TYPE)
              .describe(
                  "The middle value of an array or of the arguments, or the mean of the middle two, skipping nulls.")
              .example("median(10, 1, 3, 2)", "2.500000")
              .code(call -> numeric(call, Total::meanType, AggregateFunctions::median)),
          aggregate("stddev", TYPED)
              .returns(Type.FLOAT64)
              .describe(
                  "The sample standard deviation of an array or of the arguments, skipping nulls. Null for fewer than two values.")
              .example("stddev(2, 4, 6)", "2.0")
              .code(
                  call ->
                      numeric(
                          call, AggregateFunctions::deviationType, AggregateFunctions::deviation)),
          aggregate("any", TYPED)
              .returns(Type.BOOLEAN)
              .describe(
                  "Whether any boolean in an array or among the arguments is true, skipping nulls. Null if there are no values.")
              .example("any(false, null, true)", "true")
              .code(call -> logical(call, true)),
          aggregate("all", TYPED)
              .returns(Type.BOOLEAN)
              .describe(
                  "Whether every boolean in an array or among the arguments is true, skipping nulls. Null if there are no values.")
              .example("all(array(true, null, true))", "true")
              .code(call -> logical(call, false)));

  /** Code over an array's elements or the arguments, among which there may be nulls. */
  private interface Reduction {
    @Nullable Object apply(List<?> values);
  }

  private AggregateFunctions() {}

  private static Definition.Builder aggregate(String name, ArgumentKind accepts) {
    return function(name, of("values", accepts), of("more", accepts).repeated())
        .traits(HANDLES_NULLS);
  }

  private static boolean isOverArray(Call call) {
    return call.size() == 1 && call.type(0).kind() == Kind.ARRAY;
  }

  private static Type valueType(Call unified) {
    return isOverArray(unified) ? unified.type(0).element() : unified.type(0);
  }

  private static BoundExpression reduce(Call call, Type result, Reduction code) {
    Evaluator[] evaluators = call.evaluators();
    return new BoundExpression(result, true, context -> code.apply(values(evaluators, context)));
  }

  private static List<?> values(Evaluator[] evaluators, Context context) {
    Object first = evaluators[0].evaluate(context);
    if (evaluators.length == 1 && first instanceof List<?> items) {
      return items;
    }
    @Nullable Object[] values = new Object[evaluators.length];
    values[0] = first;
    for (int i = 1; i < evaluators.length; i++) {
      values[i] = evaluators[i].evaluate(context);
    }
    return Arrays.<@Nullable Object>asList(values);
  }

  private static List<Object> withoutNulls(List<?> values) {
    List<Object> present = new ArrayList<>(values);
    present.removeIf(Objects::isNull);
    return present;
  }

  private static BoundExpression numeric(
      Call given, BiFunction<String, Type, Type> result, Reduction code) {
    Call call = given.unified();
    return reduce(call, result.apply(call.name(), valueType(call)), code);
  }

  private static BoundExpression counting(Call call, Function<List<Object>, Integer> code) {
    return new BoundExpression(
        Type.INT64,
        false,
        reduce(call, Type.INT64, values -> code.apply(withoutNulls(values)).longValue())
            .evaluator());
  }

  private static BoundExpression extreme(Call call, int direction) {
    return isOverArray(call)
        ? reduce(call, valueType(call), values -> extreme(values, direction))
        : ConditionalFunctions.extreme(call, direction);
  }

  private static @Nullable Object extreme(List<?> values, int direction) {
    Object best = null;
    for (Object value : values) {
      best = ConditionalFunctions.further(best, value, direction);
    }
    return best;
  }

  private static BoundExpression logical(Call given, boolean decisive) {
    Call call = given.unified();
    Kind kind = valueType(call).kind();
    String problem =
        call.name() + " needs booleans. To look for a value in an array, use array_contains";
    if (kind != Kind.BOOLEAN && kind != Kind.NULL && kind != Kind.ANY) {
      throw new BindFault(problem);
    }
    return reduce(
        call,
        Type.BOOLEAN,
        all -> {
          List<Object> values = withoutNulls(all);
          if (kind == Kind.ANY && !values.stream().allMatch(Boolean.class::isInstance)) {
            throw new DataFault(problem);
          }
          return values.isEmpty() ? null : values.contains(decisive) == decisive;
        });
  }

  private static @Nullable Object median(List<?> all) {
    List<Object> values = withoutNulls(all);
    int size = values.size();
    values.sort(Order::compare);
    return size == 0 ? null : Total.of(values.subList((size - 1) / 2, size / 2 + 1)).mean();
  }

  private static Type deviationType(String function, Type values) {
    Total.sumType(function, values);
    return Type.FLOAT64;
  }

  private static @Nullable Object deviation(List<?> all) {
    List<Object> values = withoutNulls(all);
    if (values.size() < 2) {
      return null;
    }
    // Distances from the first value keep digits that large integers and decimals lose as floats.
    Number first = Total.number(values.get(0));
    double[] distances = new double[values.size()];
    double mean = 0;
    for (int i = 0; i < distances.length; i++) {
      Number value = Total.number(values.get(i));
      if (!Numbers.isFinite(value)) {
        return Double.NaN;
      }
      distances[i] =
          Numbers.isFloat(value) || Numbers.isFloat(first)
              ? value.doubleValue() - first.doubleValue()
              : Numbers.decimal(value).subtract(Numbers.decimal(first)).doubleValue();
      mean += distances[i] / distances.length;
    }
    double squares = 0;
    for (double distance : distances) {
      squares += (distance - mean) * (distance - mean);
    }
    if (!Double.isFinite(squares)) {
      throw new ArithmeticException();
    }
    return StrictMath.sqrt(squares / (distances.length - 1));
  }
}
