package io.rowsmith.function.jsonpath;

import io.rowsmith.text.CodePoints;
import io.rowsmith.type.Json.Spelled;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A value in a filter. Null is the RFC's Nothing: what a query without a match gives. */
interface Operand {
  @Nullable Object value(Object current, PathEvaluation run);

  record FixedOperand(Object constant) implements Operand {
    @Override
    public Object value(Object current, PathEvaluation run) {
      return constant;
    }
  }

  /** The query's match, if it has exactly one. */
  static Operand only(Query query) {
    return (current, run) -> {
      List<PathMatch> matches = query.select(current, run);
      return matches.size() == 1 ? matches.get(0).value() : null;
    };
  }

  static Operand count(Query query) {
    return (current, run) -> numeral(query.select(current, run).size());
  }

  static Operand length(Operand argument) {
    return (current, run) -> {
      Object value = argument.value(current, run);
      if (value instanceof String text) {
        run.spend(text.length() / FilterComparison.CHARACTERS_PER_STEP);
        return numeral(CodePoints.length(text));
      }
      if (value instanceof Map<?, ?> object) {
        return numeral(object.size());
      }
      return value instanceof List<?> array ? numeral(array.size()) : null;
    };
  }

  private static Object numeral(int count) {
    return new Spelled(Integer.toString(count));
  }
}
