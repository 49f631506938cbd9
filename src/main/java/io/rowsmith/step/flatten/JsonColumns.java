package io.rowsmith.step.flatten;

import io.rowsmith.error.DataFault;
import io.rowsmith.expression.ColumnPath;
import io.rowsmith.type.Json;
import io.rowsmith.type.Kind;
import io.rowsmith.type.Text;
import io.rowsmith.type.Type;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Takes a JSON object, Struct or Map apart into named columns. */
public record JsonColumns(String column, String delimiter, int depth) {
  public static final int MAX_COLUMNS = 1_000;

  /**
   * One column's worth of an object.
   *
   * @param type what a schema says it is, or {@link Type#ANY}
   */
  public record Leaf(List<String> path, Type type, @Nullable Object value) {}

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

  /** Every value down to the depth, by column name. */
  public Map<String, Leaf> leaves(Object source, Type type) {
    Map<String, Leaf> leaves = new LinkedHashMap<>();
    collect(object(source), type, List.of(), leaves);
    return leaves;
  }

  private void collect(
      Map<?, ?> object, Type type, List<String> parents, Map<String, Leaf> leaves) {
    int index = 0;
    for (Map.Entry<?, ?> entry : object.entrySet()) {
      List<String> path = new ArrayList<>(parents);
      path.add(entry.getKey() == null ? "null" : Text.of(entry.getKey()));
      Type member =
          type.kind() == Kind.MAP
              ? type.element()
              : type.kind() == Kind.STRUCT ? type.members().get(index++).type() : Type.ANY;
      if (path.size() < depth && entry.getValue() instanceof Map<?, ?> inner) {
        collect(inner, member, path, leaves);
        continue;
      }
      Leaf rival = leaves.put(name(path), new Leaf(path, member, entry.getValue()));
      if (rival != null) {
        throw sameName(rival.path(), path, name(path));
      }
      if (leaves.size() > MAX_COLUMNS) {
        throw tooMany();
      }
    }
  }

  public static Map<String, @Nullable Object> values(Map<String, Leaf> leaves) {
    Map<String, @Nullable Object> values = new LinkedHashMap<>();
    leaves.forEach((name, leaf) -> values.put(name, leaf.value()));
    return values;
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

  private static Map<?, ?> object(Object source) {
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
