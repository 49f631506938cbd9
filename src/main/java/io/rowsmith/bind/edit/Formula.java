package io.rowsmith.bind.edit;

import io.rowsmith.expression.Expression;
import io.rowsmith.function.BoundExpression;
import io.rowsmith.type.Type;

/** Computes a column from any others. */
public interface Formula {
  BoundExpression bind(Inputs inputs);

  /** Whether the same values always give the same result, as they must for a key. */
  boolean isRepeatable();

  static Formula of(Expression expression) {
    return new Formula() {
      @Override
      public BoundExpression bind(Inputs inputs) {
        return inputs.bind(expression, Type.ANY);
      }

      @Override
      public boolean isRepeatable() {
        return expression.unrepeatableFunction() == null;
      }
    };
  }
}
