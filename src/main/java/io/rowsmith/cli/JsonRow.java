package io.rowsmith.cli;

import io.rowsmith.error.BindFault;
import io.rowsmith.error.Suggestions;
import io.rowsmith.expression.ColumnPath;
import io.rowsmith.function.BoundExpression;
import io.rowsmith.function.Budget;
import io.rowsmith.function.Context;
import io.rowsmith.function.EventFacts;
import io.rowsmith.function.Notice;
import io.rowsmith.type.DeclaredType;
import io.rowsmith.type.Type;
import io.rowsmith.type.Types;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A JSON object as the row, and the event, that {@code eval} gives to an expression. */
final class JsonRow implements Context, EventFacts {
  private final Map<?, ?> values;
  private final @Nullable JsonRow before;
  private long spent;

  JsonRow(Map<?, ?> values, @Nullable JsonRow before) {
    this.values = values;
    this.before = before;
  }

  /** A column is typed by its value. */
  BoundExpression column(ColumnPath path, @Nullable DeclaredType declared) {
    String first = path.parts().get(0);
    if (!values.containsKey(first) && !values.containsKey(path.toString())) {
      throw new BindFault(
          "the row has no column '"
              + path
              + "'."
              + (values.isEmpty()
                  ? " Give one with --row, or put text in quotes"
                  : Suggestions.didYouMean(
                      first, values.keySet().stream().map(String::valueOf).toList())));
    }
    Object value = find(path);
    Type type = Types.of(value);
    if (value == null || (before != null && !Types.of(before.find(path)).equals(type))) {
      type = Type.ANY;
    }
    return new BoundExpression(
        declared == null ? type : declared.type(),
        true,
        context -> {
          Object found = ((JsonRow) context).find(path);
          return found == null || declared == null ? found : declared.reader().apply(found);
        });
  }

  private @Nullable Object find(ColumnPath path) {
    if (values.containsKey(path.toString())) {
      return values.get(path.toString());
    }
    Object value = values;
    for (String part : path.parts()) {
      value = value instanceof Map<?, ?> map ? map.get(part) : null;
    }
    return value;
  }

  @Override
  public EventFacts event() {
    return this;
  }

  @Override
  public @Nullable Context previous() {
    return before;
  }

  @Override
  public void notice(Notice notice) {}

  @Override
  public void spend(long size) {
    spent = Budget.add(spent, size);
  }

  @Override
  public String op() {
    return before == null ? "c" : "u";
  }

  @Override
  public String topic() {
    return "";
  }

  @Override
  public @Nullable String header(String name) {
    return null;
  }

  @Override
  public @Nullable String source(String field) {
    return null;
  }

  @Override
  public @Nullable Long timestamp() {
    return null;
  }
}
