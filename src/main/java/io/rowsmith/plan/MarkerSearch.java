package io.rowsmith.plan;

import io.rowsmith.rule.UnavailableValue;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Looks for an unavailable value in any column that a row has at one point of a plan.
 *
 * @param mentioned the input's names that have had a column, which leaves a map's other entries
 */
public record MarkerSearch(
    UnavailableValue marker, List<ColumnReader> columns, Set<String> mentioned) {

  /** The name of the first such column, or null. */
  @Nullable String find(Frame frame) {
    for (ColumnReader column : columns) {
      if (column.isUnavailable(frame)) {
        return column.name();
      }
    }
    if (frame.row instanceof Map<?, ?> row) {
      for (Map.Entry<?, ?> entry : row.entrySet()) {
        if (marker.matches(entry.getValue()) && !mentioned.contains(entry.getKey())) {
          return String.valueOf(entry.getKey());
        }
      }
    }
    return null;
  }
}
