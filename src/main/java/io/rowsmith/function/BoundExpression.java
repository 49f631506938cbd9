package io.rowsmith.function;

import io.rowsmith.error.BindFault;
import io.rowsmith.error.DataFault;
import io.rowsmith.type.Casts;
import io.rowsmith.type.Kind;
import io.rowsmith.type.Type;
import io.rowsmith.type.Types;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A bound expression: its type, whether it can be null, and the code that evaluates it. */
public record BoundExpression(Type type, boolean nullable, Evaluator evaluator) {
  /**
   * A value known when binding.
   *
   * @param untyped whether it came from a condition's JSON, where even a number may stand for text
   */
  private record Constant(@Nullable Object value, boolean untyped) implements Evaluator {
    @Override
    public @Nullable Object evaluate(Context context) {
      return value;
    }
  }

  public static BoundExpression constant(Type type, @Nullable Object value) {
    return new BoundExpression(type, value == null, new Constant(value, false));
  }

  /** A constant that takes the type of whatever it is compared with. */
  public static BoundExpression untyped(@Nullable Object value) {
    return new BoundExpression(Types.of(value), value == null, new Constant(value, true));
  }

  public boolean isConstant() {
    return evaluator instanceof Constant;
  }

  public boolean isUntyped() {
    return evaluator instanceof Constant constant && constant.untyped();
  }

  /** The value of a constant; null for the null constant and for any other expression. */
  public @Nullable Object constantValue() {
    return evaluator instanceof Constant constant ? constant.value() : null;
  }

  /** This expression with a conversion applied to every value but null. */
  public BoundExpression map(Type result, UnaryOperator<Object> conversion) {
    Evaluator input = evaluator;
    return new BoundExpression(
        result,
        nullable,
        context -> {
          Object value = input.evaluate(context);
          return value == null ? null : conversion.apply(value);
        });
  }

  /** As {@link #map}, but a constant is converted now, and a failure to is a {@link BindFault}. */
  public BoundExpression convert(Type result, UnaryOperator<Object> conversion) {
    if (!isConstant()) {
      return map(result, conversion);
    }
    Object value = constantValue();
    try {
      return constant(result, value == null ? null : conversion.apply(value));
    } catch (DataFault fault) {
      throw new BindFault("a constant does not fit: " + fault.getMessage());
    }
  }

  /** This expression as a {@linkplain Types#common common} type. */
  public BoundExpression widen(Type wider) {
    if (type.equals(wider)) {
      return this;
    }
    boolean sameValues =
        wider.kind() == Kind.ANY
            || (type.isInteger() && wider.isInteger())
            || (type.isText() && wider.isText());
    return sameValues
        ? new BoundExpression(wider, nullable, evaluator)
        : convert(wider, value -> Casts.implicit(value, wider));
  }
}
