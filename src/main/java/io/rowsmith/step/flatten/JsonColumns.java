package io.rowsmith.step.flatten;

import io.rowsmith.error.DataFault;
import io.rowsmith.expression.ColumnPath;
import io.rowsmith.type.Json;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Takes a JSON object, Struct or Map apart into named columns. */
public record JsonColumns(String column, String delimiter, int depth) {
  public static final int MAX_COLUMNS = 1_000;

  /** The name of the column for the keys that lead to a value. */
  public String name(List<String> path) {
    String name = column + delimiter + String.join(delimiter, path);
    if (!delimiter.equals("_")) {
      return name;
    }
    StringBuilder legal =
        new StringBuilder(name.charAt(0) >= '0' && name.charAt(0) <= '9' ? "_" : "");
    name.codePoints()
        .forEach(
            character ->
                legal.append(
                    character < 0x80 && Character.isLetterOrDigit(character)
                        ? (char) character
                        : '_'));
    return legal.toString();
  }

  /** The values at some paths, by path. A key that is the whole path, dots and all, wins. */
  public static Map<String, @Nullable Object> pick(Object source, Collection<ColumnPath> paths) {
    Map<?, ?> object = object(source);
    Map<String, @Nullable Object> values = new HashMap<>();
    for (ColumnPath path : paths) {
      String whole = path.toString();
      Object value = object.get(whole);
      if (value == null && path.parts().size() > 1) {
        value = object;
        for (String part : path.parts()) {
          value = value instanceof Map<?, ?> inner ? inner.get(part) : null;
        }
      }
      values.put(whole, value);
    }
    return values;
  }

  static Map<?, ?> object(Object source) {
    if ((source instanceof String text ? Json.parse(text) : source) instanceof Map<?, ?> object) {
      return object;
    }
    throw new DataFault(
        "the value is not a JSON object, so it has no keys to flatten. Read other JSON with json_extract");
  }

  static DataFault sameName(List<String> first, List<String> second, String name) {
    return new DataFault(
        "the keys '"
            + String.join(".", first)
            + "' and '"
            + String.join(".", second)
            + "' would both be named '"
            + name
            + "'. Choose one in 'keys', or use another delimiter");
  }

  static DataFault tooMany() {
    return new DataFault(
        "it would make more than "
            + MAX_COLUMNS
            + " columns, which is the limit. Name the ones you need in 'keys'");
  }
}
