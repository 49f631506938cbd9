package io.rowsmith.function.builtin;

import static io.rowsmith.function.ArgumentKind.BOOLEAN;
import static io.rowsmith.function.ArgumentKind.TEXT;
import static io.rowsmith.function.ArgumentKind.VALUE;
import static io.rowsmith.function.Definition.function;

import io.rowsmith.error.DataFault;
import io.rowsmith.function.BoundExpression;
import io.rowsmith.function.Call;
import io.rowsmith.function.Context;
import io.rowsmith.function.Definition;
import io.rowsmith.function.Definition.Trait;
import io.rowsmith.function.Evaluator;
import io.rowsmith.function.Parameter;
import io.rowsmith.text.Wildcards;
import io.rowsmith.type.Casts;
import io.rowsmith.type.Limits;
import io.rowsmith.type.Storable;
import io.rowsmith.type.Text;
import io.rowsmith.type.Type;
import java.util.Objects;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** The operators of logic and text, {@code case} and casts. */
public final class Operators {
  private static final Parameter CONDITION = Parameter.of("condition", BOOLEAN);
  private static final Parameter OPERAND = Parameter.of("value", VALUE);

  public static final Definition AND = junction("and", false);
  public static final Definition OR = junction("or", true);

  /** Its operand, which must be a boolean. */
  public static final Definition CONDITION_OF =
      function("this rule", CONDITION).returns(Type.BOOLEAN).code(call -> call.argument(0));

  public static final Definition NOT =
      function("not", CONDITION).returns(Type.BOOLEAN).map((Boolean value) -> !value);

  public static final Definition IS_NULL = is(OPERAND, null);
  public static final Definition IS_TRUE = is(CONDITION, true);
  public static final Definition IS_FALSE = is(CONDITION, false);

  public static final Definition LIKE = like("like", false);
  public static final Definition ILIKE = like("ilike", true);

  public static final Definition CONCAT =
      function("||", OPERAND, OPERAND.repeated()).returns(Type.STRING).mapAll(Operators::concat);

  /** The position, from 0, of the first condition that is true; null if none is. */
  public static final Definition FIRST_TRUE =
      function("when", CONDITION.repeated())
          .returns(Type.INT32)
          .traits(Trait.HANDLES_NULLS)
          .code(Operators::firstTrue);

  /** The branch at a position, or the last one if the position is null. Only it is evaluated. */
  public static final Definition CHOOSE =
      function("case", OPERAND, OPERAND.repeated())
          .traits(Trait.HANDLES_NULLS)
          .code(Operators::choose);

  private Operators() {}

  public static Definition cast(Type type) {
    return function("cast", OPERAND)
        .describe("Converts a value to another type.")
        .returns(type)
        .code(
            call -> {
              Type from = call.type(0);
              return call.map(type, (Object value) -> Casts.exact(value, from, type));
            });
  }

  /** A cast that gives null for a value that does not fit. Errors in its operand remain errors. */
  public static Definition tryCast(Type type) {
    return function("try_cast", OPERAND)
        .returns(type)
        .code(
            call ->
                call.mapOrNull(type, (values, context) -> tryCast(values[0], call.type(0), type)));
  }

  private static @Nullable Object tryCast(Object value, Type from, Type to) {
    try {
      return Storable.check(Casts.exact(value, from, to), to);
    } catch (DataFault doesNotFit) {
      return null;
    }
  }

  private static Definition is(Parameter operand, @Nullable Boolean wanted) {
    return function("is " + wanted, operand)
        .returns(Type.BOOLEAN)
        .traits(Trait.HANDLES_NULLS)
        .code(
            call -> {
              Evaluator evaluator = call.argument(0).evaluator();
              return new BoundExpression(
                  Type.BOOLEAN,
                  false,
                  context -> Objects.equals(wanted, evaluator.evaluate(context)));
            });
  }

  private static Definition junction(String name, boolean decisive) {
    return function(name, CONDITION.repeated())
        .returns(Type.BOOLEAN)
        .traits(Trait.HANDLES_NULLS)
        .code(
            call -> {
              Evaluator[] operands = call.evaluators();
              return new BoundExpression(
                  Type.BOOLEAN,
                  call.anyNullable(),
                  context -> {
                    boolean unknown = false;
                    for (Evaluator operand : operands) {
                      Object value = operand.evaluate(context);
                      if (value == null) {
                        unknown = true;
                      } else if ((Boolean) value == decisive) {
                        return value;
                      }
                    }
                    return unknown ? null : !decisive;
                  });
            });
  }

  private static Definition like(String name, boolean ignoreCase) {
    return function(
            name,
            Parameter.of("text", TEXT),
            Parameter.compiled("pattern", pattern -> Wildcards.like(pattern, ignoreCase)))
        .returns(Type.BOOLEAN)
        .map((String text, Wildcards pattern) -> pattern.matches(text));
  }

  private static String concat(Object[] values, Context context) {
    StringJoiner joined = new StringJoiner("");
    for (Object value : values) {
      Limits.checkSize(joined.add(Text.of(value)).length());
    }
    return joined.toString();
  }

  private static BoundExpression firstTrue(Call call) {
    Evaluator[] conditions = call.evaluators();
    Evaluator evaluator =
        context -> {
          for (int i = 0; i < conditions.length; i++) {
            if (Boolean.TRUE.equals(conditions[i].evaluate(context))) {
              return (long) i;
            }
          }
          return null;
        };
    return new BoundExpression(Type.INT32, true, evaluator);
  }

  private static BoundExpression choose(Call call) {
    Evaluator position = call.argument(0).evaluator();
    Call branches = call.with(call.arguments().subList(1, call.size())).unified();
    Evaluator[] evaluators = branches.evaluators();
    int last = evaluators.length - 1;
    Evaluator evaluator =
        context ->
            evaluators[position.evaluate(context) instanceof Long index ? index.intValue() : last]
                .evaluate(context);
    return new BoundExpression(branches.type(0), branches.anyNullable(), evaluator);
  }
}
