package io.rowsmith.function.builtin;

import io.rowsmith.function.Context;
import io.rowsmith.function.Evaluator;
import io.rowsmith.type.Order;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/**
 * A value compared with a constant, which is most of what filters do.
 *
 * @param less the result when the value is below the constant, and so on for the other two
 */
record ConstantComparison(
    Evaluator subject, Object constant, boolean less, boolean equal, boolean greater)
    implements Evaluator {
  @Override
  public @Nullable Object evaluate(Context context) {
    Object value = subject.evaluate(context);
    return value == null ? null : holdsFor(value);
  }

  private boolean holdsFor(Object value) {
    int order;
    if (less == greater && constant instanceof String text) {
      order = text.equals(value) ? 0 : 1;
    } else if (value instanceof BigDecimal a && constant instanceof BigDecimal b) {
      order = a.compareTo(b);
    } else if (value instanceof Long a && constant instanceof Long b) {
      order = Long.compare(a, b);
    } else {
      order = Order.compare(value, constant);
    }
    return order < 0 ? less : order == 0 ? equal : greater;
  }
}
