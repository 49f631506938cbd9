package io.rowsmith.function.builtin;

import static io.rowsmith.function.ArgumentKind.VALUE;
import static io.rowsmith.function.Definition.Trait.HANDLES_NULLS;
import static io.rowsmith.function.Definition.Trait.READS_EVENT;
import static io.rowsmith.function.Definition.function;
import static io.rowsmith.function.Parameter.of;

import io.rowsmith.error.DataFault;
import io.rowsmith.function.ArgumentKind;
import io.rowsmith.function.BoundExpression;
import io.rowsmith.function.Call;
import io.rowsmith.function.Context;
import io.rowsmith.function.Definition;
import io.rowsmith.function.Evaluator;
import io.rowsmith.type.Order;
import io.rowsmith.type.Type;
import java.util.List;

/** Functions over a row's last change. They evaluate their argument on both images. */
final class ChangeFunctions {
  static final List<Definition> ALL =
      List.of(
          function("previous", of("value", VALUE))
              .returns("the type of value")
              .traits(READS_EVENT, HANDLES_NULLS)
              .describe("The value before this update, or null if the event has no `before`.")
              .example("previous(status)", "open")
              .code(call -> previous(call.argument(0))),
          function("changed", of("value", VALUE))
              .returns(Type.BOOLEAN)
              .traits(READS_EVENT, HANDLES_NULLS)
              .describe(
                  "Whether this update changed the value, to or from null included. True if the event has no `before`.")
              .example("changed(status)", "true")
              .example("changed(id)", "false")
              .code(call -> changed(call.argument(0).evaluator())),
          function("delta", of("number", VALUE))
              .returns("the type of a subtraction")
              .traits(READS_EVENT)
              .describe(
                  "The number minus its value before this update, or null if the event has no `before`.")
              .example("delta(amount)", "25.50")
              .code(ChangeFunctions::delta));

  private ChangeFunctions() {}

  private static BoundExpression previous(BoundExpression expression) {
    Evaluator evaluator = expression.evaluator();
    return new BoundExpression(
        expression.type(),
        true,
        context -> {
          Context before = context.previous();
          try {
            return before == null ? null : evaluator.evaluate(before);
          } catch (DataFault badBeforeImage) {
            return null;
          }
        });
  }

  private static BoundExpression changed(Evaluator evaluator) {
    return new BoundExpression(
        Type.BOOLEAN,
        false,
        context -> {
          Context before = context.previous();
          if (before == null) {
            return true;
          }
          Object now = evaluator.evaluate(context);
          try {
            return Order.compareNullsLast(now, evaluator.evaluate(before)) != 0;
          } catch (DataFault badBeforeImage) {
            return true;
          }
        });
  }

  private static BoundExpression delta(Call call) {
    BoundExpression number = of("number", ArgumentKind.NUMBER).adapt(call.argument(0), call.name());
    // With the previous value first, a row that has none does not evaluate the argument at all.
    BoundExpression reversed =
        Arithmetic.SUBTRACT.bind(List.of(previous(number), number), call.environment());
    return Arithmetic.SUBTRACT.bind(
        List.of(BoundExpression.constant(Type.INT32, 0L), reversed), call.environment());
  }
}
