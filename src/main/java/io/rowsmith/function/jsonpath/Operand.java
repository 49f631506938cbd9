package io.rowsmith.function.jsonpath;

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
  record Only(Query query) implements Operand {
    @Override
    public @Nullable Object value(Object current, PathEvaluation run) {
      List<PathMatch> matches = query.select(current, run);
      return matches.size() == 1 ? matches.get(0).value() : null;
    }
  }

  record Count(Query query) implements Operand {
    @Override
    public Object value(Object current, PathEvaluation run) {
      return numeral(query.select(current, run).size());
    }
  }

  record Length(Operand argument) implements Operand {
    @Override
    public @Nullable Object value(Object current, PathEvaluation run) {
      Object value = argument.value(current, run);
      if (value instanceof String text) {
        run.spend(text.length() / Comparison.CHARACTERS_PER_STEP);
        return numeral(text.codePointCount(0, text.length()));
      }
      if (value instanceof Map<?, ?> object) {
        return numeral(object.size());
      }
      return value instanceof List<?> array ? numeral(array.size()) : null;
    }
  }

  private static Object numeral(int count) {
    return new Spelled(Integer.toString(count));
  }
}
