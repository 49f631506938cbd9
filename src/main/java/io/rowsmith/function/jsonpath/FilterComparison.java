package io.rowsmith.function.jsonpath;

import io.rowsmith.type.Json.Spelled;
import io.rowsmith.type.Limits;
import io.rowsmith.type.Order;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Two operands of a filter, compared. Only two numbers or two strings have an order. */
record FilterComparison(Operand left, String operator, Operand right) implements FilterCondition {
  /** Each operator comes before any that it starts with. */
  static final List<String> OPERATORS = List.of("==", "!=", "<=", ">=", "<", ">");

  static final int CHARACTERS_PER_STEP = 16;

  @Override
  public boolean holds(Object current, PathEvaluation run) {
    Object a = left.value(current, run);
    Object b = right.value(current, run);
    return switch (operator) {
      case "==" -> equal(a, b, run);
      case "!=" -> !equal(a, b, run);
      case "<" -> less(a, b, run);
      case ">" -> less(b, a, run);
      case "<=" -> less(a, b, run) || equal(a, b, run);
      default -> less(b, a, run) || equal(a, b, run);
    };
  }

  private static boolean less(@Nullable Object a, @Nullable Object b, PathEvaluation run) {
    Integer order = order(a, b, run);
    return order != null && order < 0;
  }

  private static boolean equal(@Nullable Object a, @Nullable Object b, PathEvaluation run) {
    Integer order = order(a, b, run);
    if (order != null) {
      return order == 0;
    }
    if (a instanceof List<?> first && b instanceof List<?> second) {
      return first.size() == second.size()
          && IntStream.range(0, first.size())
              .allMatch(i -> equal(first.get(i), second.get(i), run));
    }
    if (a instanceof Map<?, ?> first && b instanceof Map<?, ?> second) {
      return first.size() == second.size()
          && first.keySet().stream()
              .allMatch(name -> equal(first.get(name), second.get(name), run));
    }
    return Objects.equals(a, b);
  }

  private static @Nullable Integer order(
      @Nullable Object a, @Nullable Object b, PathEvaluation run) {
    run.spend(1);
    if (a instanceof Spelled first
        && b instanceof Spelled second
        && !first.equals(Spelled.NULL)
        && !second.equals(Spelled.NULL)) {
      // Reading a number takes time in proportion to the square of its digits.
      long digits = (long) first.text().length() + second.text().length();
      run.spend(digits * digits / 1000);
      try {
        return new BigDecimal(first.text()).compareTo(new BigDecimal(second.text()));
      } catch (NumberFormatException exponentTooLarge) {
        throw Limits.tooManyDigits();
      }
    }
    if (a instanceof String first && b instanceof String second) {
      run.spend(Math.min(first.length(), second.length()) / CHARACTERS_PER_STEP);
      return Order.compare(first, second);
    }
    return null;
  }
}
