package io.rowsmith.bind.edit;

import io.rowsmith.expression.Expression;
import io.rowsmith.function.BoundExpression;
import io.rowsmith.type.Type;
import java.util.function.Function;

/**
 * Computes a column from any others.
 *
 * @param isRepeatable whether the same values always give the same result, as they must for a key
 */
public record Formula(Function<Inputs, BoundExpression> binding, boolean isRepeatable) {
  static Formula of(Expression expression) {
    return new Formula(
        inputs -> inputs.bind(expression, Type.ANY), expression.unrepeatableFunction() == null);
  }
}
