package io.rowsmith.function.builtin;

import static io.rowsmith.function.ArgumentKind.BOOLEAN;
import static io.rowsmith.function.ArgumentKind.TEXT;
import static io.rowsmith.function.ArgumentKind.TYPED;
import static io.rowsmith.function.ArgumentKind.VALUE;
import static io.rowsmith.function.Definition.Trait.HANDLES_NULLS;
import static io.rowsmith.function.Definition.function;
import static io.rowsmith.function.Parameter.of;

import io.rowsmith.error.DataFault;
import io.rowsmith.error.UnavailableFault;
import io.rowsmith.function.BoundExpression;
import io.rowsmith.function.Call;
import io.rowsmith.function.Definition;
import io.rowsmith.function.Evaluator;
import io.rowsmith.type.Bits;
import io.rowsmith.type.Iso;
import io.rowsmith.type.Order;
import io.rowsmith.type.Type;
import io.rowsmith.type.WhiteSpace;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Functions that choose between values. */
final class ConditionalFunctions {
  private static final String COMMON_TYPE = "the values' common type";

  static final List<Definition> ALL =
      List.of(
          function("if_else", of("condition", BOOLEAN), of("then", VALUE), of("otherwise", VALUE))
              .returns(COMMON_TYPE)
              .traits(HANDLES_NULLS)
              .describe(
                  "The second argument if the condition is true, and the third if it is false or null. Only the chosen one is evaluated.")
              .example("if_else(2 > 1, 'trial', 'paid')", "trial")
              .example("if_else(null, 1, 2.5)", "2.5")
              .code(ConditionalFunctions::ifElse),
          function("coalesce", of("value", VALUE), of("more", VALUE).repeated())
              .returns(COMMON_TYPE)
              .traits(HANDLES_NULLS)
              .describe("The first argument that is not null. Those after it are not evaluated.")
              .example("coalesce(null, 'mobile', 'work')", "mobile")
              .code(call -> coalesce(call.unified())),
          function("nullif", of("value", TYPED), of("unwanted", TYPED))
              .returns("the type of value")
              .traits(HANDLES_NULLS)
              .describe("Null if the two are equal, and otherwise the first.")
              .example("nullif('', '')", null)
              .example("nullif(5, 0)", "5")
              .code(ConditionalFunctions::nullIf),
          function("greatest", of("value", TYPED), of("more", TYPED).repeated())
              .returns(COMMON_TYPE)
              .traits(HANDLES_NULLS)
              .describe("The largest argument, skipping nulls.")
              .example("greatest(3, null, 7)", "7")
              .code(call -> extreme(call, 1)),
          function("least", of("value", TYPED), of("more", TYPED).repeated())
              .returns(COMMON_TYPE)
              .traits(HANDLES_NULLS)
              .describe("The smallest argument, skipping nulls.")
              .example("least('pear', 'apple')", "apple")
              .code(call -> extreme(call, -1)),
          function("is_blank", of("value", VALUE))
              .returns(Type.BOOLEAN)
              .traits(HANDLES_NULLS)
              .describe("Whether the value is null, or text that holds only white space.")
              .example("is_blank('  ')", "true")
              .example("is_blank(null)", "true")
              .example("is_blank('a')", "false")
              .code(ConditionalFunctions::isBlank),
          function("try", of("value", VALUE))
              .returns("the type of value")
              .traits(HANDLES_NULLS)
              .describe(
                  "The value, or null if computing it is a data error. An unavailable value stays an error.")
              .example("try(1 / 0)", null)
              .example("try(cast('12' as int32))", "12")
              .code(call -> attempt(call.argument(0))),
          function("fail", of("message", TEXT).literal())
              .returns("nothing")
              .describe(
                  "Raises a data error with this message, which is a literal so that it cannot hold a row value.")
              .example("try(if_else(-5 < 0, fail('negative amount'), 1))", null)
              .code(call -> call.map(Type.NULL, ConditionalFunctions::fail)));

  private ConditionalFunctions() {}

  private static BoundExpression ifElse(Call call) {
    Evaluator condition = call.argument(0).evaluator();
    Call branches = call.with(call.arguments().subList(1, 3)).unified();
    Evaluator[] evaluators = branches.evaluators();
    return new BoundExpression(
        branches.type(0),
        branches.anyNullable(),
        context ->
            evaluators[Boolean.TRUE.equals(condition.evaluate(context)) ? 0 : 1].evaluate(context));
  }

  private static BoundExpression coalesce(Call call) {
    Evaluator[] evaluators = call.evaluators();
    return new BoundExpression(
        call.type(0),
        call.arguments().stream().allMatch(BoundExpression::nullable),
        context -> {
          for (Evaluator evaluator : evaluators) {
            Object value = evaluator.evaluate(context);
            if (value != null) {
              return value;
            }
          }
          return null;
        });
  }

  private static BoundExpression nullIf(Call given) {
    Call call = Comparisons.align(given, false);
    Evaluator original = given.argument(0).evaluator();
    Evaluator unwanted = call.argument(1).evaluator();
    Object literal = call.argument(0).constantValue();
    boolean readAsTime = given.type(0).isText() && call.type(0).isTemporal();
    boolean readAsNumber = given.type(0).equals(Type.BITS) && call.type(0).isNumber();
    return new BoundExpression(
        given.type(0),
        true,
        context -> {
          Object value = original.evaluate(context);
          Object compared =
              literal != null
                  ? literal
                  : readAsTime && value instanceof String text
                      ? Iso.parse(text)
                      : readAsNumber && value != null ? Bits.number(value) : value;
          return Order.compareNullsLast(compared, unwanted.evaluate(context)) == 0 ? null : value;
        });
  }

  /** The largest argument for a direction of 1, and the smallest for -1. */
  static BoundExpression extreme(Call given, int direction) {
    Call call = given.unified();
    Evaluator[] evaluators = call.evaluators();
    return new BoundExpression(
        call.type(0),
        call.arguments().stream().allMatch(BoundExpression::nullable),
        context -> {
          Object best = null;
          for (Evaluator evaluator : evaluators) {
            best = further(best, evaluator.evaluate(context), direction);
          }
          return best;
        });
  }

  /** The one that lies further in the direction, or the first if they are equal. Null loses. */
  static @Nullable Object further(@Nullable Object best, @Nullable Object next, int direction) {
    return best == null || (next != null && Order.compare(next, best) * direction > 0)
        ? next
        : best;
  }

  private static BoundExpression isBlank(Call call) {
    Evaluator evaluator = call.argument(0).evaluator();
    return new BoundExpression(
        Type.BOOLEAN,
        false,
        context -> {
          Object value = evaluator.evaluate(context);
          return value == null || (value instanceof String text && WhiteSpace.trim(text).isEmpty());
        });
  }

  private static BoundExpression attempt(BoundExpression expression) {
    Evaluator evaluator = expression.evaluator();
    return new BoundExpression(
        expression.type(),
        true,
        context -> {
          try {
            return evaluator.evaluate(context);
          } catch (UnavailableFault unavailable) {
            // Null here would overwrite a good value downstream.
            throw unavailable;
          } catch (DataFault fault) {
            return null;
          }
        });
  }

  private static Object fail(String message) {
    throw new DataFault(message);
  }
}
