package io.rowsmith.function;

import io.rowsmith.error.BindFault;
import io.rowsmith.error.DataFault;
import io.rowsmith.type.Type;
import io.rowsmith.type.Types;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A function's arguments while it is bound, and the short ways to write its code. The code of
 * {@code map} runs only when no argument is null. Its parameters have the classes that {@link
 * ArgumentKind} and {@link Kind} name.
 *
 * @param schemaless whether some argument's type was taken from its value
 */
public record Call(
    String name, List<BoundExpression> arguments, Environment environment, boolean schemaless) {
  public interface Unary<A> {
    Object apply(A a);
  }

  public interface Binary<A, B> {
    Object apply(A a, B b);
  }

  public interface Ternary<A, B, C> {
    Object apply(A a, B b, C c);
  }

  /** Code for any number of arguments that may give null. */
  public interface General {
    @Nullable Object apply(Object[] values, Context context);
  }

  public int size() {
    return arguments.size();
  }

  public BoundExpression argument(int index) {
    return arguments.get(index);
  }

  public Type type(int index) {
    return arguments.get(index).type();
  }

  /**
   * This call with two arguments: the first, and what the code makes of all the others. Constants
   * are prepared once, and a {@link DataFault} among them is a {@link BindFault}.
   */
  public Call prepared(Function<Object[], Object> preparation) {
    Call others = with(arguments.subList(1, size()));
    BoundExpression result =
        others.mapAll(Type.ANY, (values, context) -> preparation.apply(values));
    if (others.arguments.stream().allMatch(BoundExpression::isConstant)) {
      try {
        result = BoundExpression.constant(Type.ANY, result.evaluator().evaluate(NoRow.INSTANCE));
      } catch (DataFault fault) {
        throw new BindFault(fault.getMessage());
      }
    }
    return with(List.of(argument(0), result));
  }

  public Call with(List<BoundExpression> others) {
    return new Call(name, others, environment, schemaless);
  }

  /** This call with every argument brought to their common type; a {@link BindFault} if none. */
  public Call unified() {
    List<BoundExpression> aligned = Literals.read(arguments, schemaless);
    Type common = Type.NULL;
    for (BoundExpression expression : aligned) {
      Type next = Types.common(common, expression.type());
      if (next == null) {
        throw new BindFault(
            name + " cannot mix " + common + " with " + expression.type() + ". Cast one of them");
      }
      common = next;
    }
    Type type = common;
    return with(aligned.stream().map(expression -> expression.widen(type)).toList());
  }

  public boolean anyNullable() {
    return arguments.stream().anyMatch(BoundExpression::nullable);
  }

  public Evaluator[] evaluators() {
    return arguments.stream().map(BoundExpression::evaluator).toArray(Evaluator[]::new);
  }

  @SuppressWarnings("unchecked")
  public <A> BoundExpression map(Type result, Unary<A> code) {
    return argument(0).map(result, value -> code.apply((A) value));
  }

  @SuppressWarnings("unchecked")
  public <A, B> BoundExpression map(Type result, Binary<A, B> code) {
    Evaluator first = argument(0).evaluator();
    Evaluator second = argument(1).evaluator();
    Object constant = argument(1).constantValue();
    return new BoundExpression(
        result,
        anyNullable(),
        context -> {
          Object a = first.evaluate(context);
          Object b = a == null || constant != null ? constant : second.evaluate(context);
          return a == null || b == null ? null : code.apply((A) a, (B) b);
        });
  }

  @SuppressWarnings("unchecked")
  public <A, B, C> BoundExpression map(Type result, Ternary<A, B, C> code) {
    return mapAll(
        result, (values, context) -> code.apply((A) values[0], (B) values[1], (C) values[2]));
  }

  /** For any number of arguments, or for code that needs the context. It must not give null. */
  public BoundExpression mapAll(Type result, General code) {
    return new BoundExpression(result, anyNullable(), mapOrNull(result, code).evaluator());
  }

  /** For code that can give null although no argument is. */
  public BoundExpression mapOrNull(Type result, General code) {
    Evaluator[] evaluators = evaluators();
    return new BoundExpression(
        result,
        true,
        context -> {
          Object[] values = new Object[evaluators.length];
          for (int i = 0; i < evaluators.length; i++) {
            Object value = evaluators[i].evaluate(context);
            if (value == null) {
              return null;
            }
            values[i] = value;
          }
          return code.apply(values, context);
        });
  }
}
