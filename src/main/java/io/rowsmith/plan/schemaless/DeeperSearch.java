package io.rowsmith.plan.schemaless;

import io.rowsmith.expression.ColumnPath;
import io.rowsmith.plan.Frame;
import io.rowsmith.rule.ConnectorFields;
import io.rowsmith.type.Limits;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Looks for a column inside the objects and arrays of a row without a schema. Change events that
 * are not Debezium's hold the row one level down, where a rule would pass it by.
 *
 * @param edits the top-level columns that earlier rules wrote or took away
 * @param listed tells the paths that the rule covers anyway
 */
public record DeeperSearch(NameHistory edits, Predicate<String> listed) {
  /**
   * The path at which the row has the column, or null.
   *
   * @param input the row as it came in, or null if it is known to hold no object or array
   */
  @Nullable String find(ColumnPath column, @Nullable Map<?, ?> input, Frame frame) {
    List<String> found = new ArrayList<>();
    edits.forEach(
        input, frame, name -> true, (name, value) -> search(column, "", name, value, 0, found));
    return found.isEmpty() ? null : found.get(0);
  }

  private void search(
      ColumnPath column,
      String prefix,
      @Nullable Object name,
      @Nullable Object value,
      int depth,
      List<String> found) {
    if (!(value instanceof Map || value instanceof List)
        || !found.isEmpty()
        || depth > Limits.DEPTH) {
      return;
    }
    String path = prefix + name;
    if (value instanceof Map<?, ?> map) {
      if (holds(map, column) && !isCovered(path + "." + column)) {
        found.add(path + "." + column);
      } else {
        String inner = path + ".";
        map.forEach((key, member) -> search(column, inner, key, member, depth + 1, found));
      }
    } else {
      ((List<?>) value).forEach(item -> search(column, prefix, name, item, depth + 1, found));
    }
  }

  /** Whether the rule lists the path or a parent of it, or the connector added it. */
  private boolean isCovered(String path) {
    int dot = path.lastIndexOf('.');
    return listed.test(path)
        || (dot < 0 ? ConnectorFields.includes(path) : isCovered(path.substring(0, dot)));
  }

  private static boolean holds(Map<?, ?> map, ColumnPath column) {
    Object value = map;
    for (String part : column.parts()) {
      if (!(value instanceof Map<?, ?> parent) || !parent.containsKey(part)) {
        return false;
      }
      value = parent.get(part);
    }
    return true;
  }
}
