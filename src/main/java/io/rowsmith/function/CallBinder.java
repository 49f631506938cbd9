package io.rowsmith.function;

import io.rowsmith.error.DataFault;
import io.rowsmith.function.Definition.Trait;
import io.rowsmith.type.Infinity;
import io.rowsmith.type.Kind;
import io.rowsmith.type.Limits;
import io.rowsmith.type.Type;
import io.rowsmith.type.Types;
import java.time.DateTimeException;
import java.util.ArrayList;
import java.util.List;

/** What every call has in common: argument checks, the null rule, limits and constant folding. */
final class CallBinder {
  private CallBinder() {}

  static BoundExpression bind(
      Definition function, List<BoundExpression> given, Environment environment) {
    List<BoundExpression> arguments = new ArrayList<>(given);
    for (Parameter parameter : function.parameters().stream().skip(given.size()).toList()) {
      Object fallback = parameter.fallback();
      if (fallback != null) {
        arguments.add(BoundExpression.constant(Types.of(fallback), fallback));
      }
    }
    for (int i = 0; i < arguments.size(); i++) {
      Parameter parameter = function.parameter(i);
      arguments.set(i, parameter.compile(parameter.adapt(arguments.get(i), function.name())));
    }
    Call call = new Call(function.name(), arguments, environment, false);
    BoundExpression expression =
        Dispatch.isNeeded(function, call) ? Dispatch.bind(function, call) : typed(function, call);
    boolean foldable =
        !function.is(Trait.VOLATILE)
            && !function.is(Trait.READS_EVENT)
            && arguments.stream().allMatch(BoundExpression::isConstant);
    return foldable && !expression.isConstant() ? fold(expression) : expression;
  }

  /** Binds a call whose arguments are adapted, and typed wherever the code needs them to be. */
  static BoundExpression typed(Definition function, Call call) {
    List<BoundExpression> arguments = new ArrayList<>();
    for (int i = 0; i < call.size(); i++) {
      BoundExpression argument = call.argument(i);
      ArgumentKind accepts = function.parameter(i).accepts();
      if (argument.type().kind() == Kind.NULL && !function.is(Trait.HANDLES_NULLS)) {
        // The argument's own code gives the null, since it may be a call of fail.
        return new BoundExpression(
            function.returns().kind() == Kind.ANY ? Type.NULL : function.returns(),
            true,
            argument.evaluator());
      }
      boolean finite =
          (accepts == ArgumentKind.DATED || accepts == ArgumentKind.TEMPORAL)
              && !function.is(Trait.HANDLES_INFINITY);
      arguments.add(finite ? argument.convert(argument.type(), Infinity::refuse) : argument);
    }
    BoundExpression expression = function.code().bind(call.with(arguments));
    boolean plainTest = expression.type().kind() == Kind.BOOLEAN && label(function).isEmpty();
    return expression.isConstant() || plainTest ? expression : guard(function, expression);
  }

  /** What leads the message of a data error in this function. An operator has no name to give. */
  static String label(Definition function) {
    return function.isOperator() ? "" : function.name() + "(): ";
  }

  /**
   * Enforces the size limits, names the function in errors, and keeps the JDK's messages, which
   * quote values, out of them.
   */
  private static BoundExpression guard(Definition function, BoundExpression expression) {
    String label = label(function);
    Evaluator evaluator = expression.evaluator();
    boolean sized =
        expression.type().kind() != Kind.BOOLEAN
            && !expression.type().isNumber()
            && !expression.type().isTemporal();
    return new BoundExpression(
        expression.type(),
        expression.nullable(),
        context -> {
          try {
            Object value = evaluator.evaluate(context);
            long size = sized ? Limits.sizeOf(value) : 0;
            if (size > ResultBudget.SMALL) {
              context.spend(size);
            }
            return value;
          } catch (ArithmeticException | DateTimeException overflow) {
            throw new DataFault(
                    "overflow: the result of "
                        + function.name()
                        + " is out of range. Check the input, or use a wider type")
                .leaving("");
          } catch (DataFault fault) {
            throw fault.leaving(label);
          }
        });
  }

  /** A call that fails, has an effect or gives a large result is left to run with each row. */
  private static BoundExpression fold(BoundExpression expression) {
    try {
      return BoundExpression.constant(
          expression.type(), expression.evaluator().evaluate(NoRow.INSTANCE));
    } catch (DataFault unfoldable) {
      return expression;
    }
  }
}
