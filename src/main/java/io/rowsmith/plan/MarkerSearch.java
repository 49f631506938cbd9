package io.rowsmith.plan;

import io.rowsmith.rule.UnavailableValue;
import io.rowsmith.type.Type;
import io.rowsmith.type.Types;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Looks for an unavailable value in any column that a row has at one point of a plan.
 *
 * @param mentioned the input's names that have had a column, which leaves a map's other entries
 * @param isDropped tells, by name and type, the columns that will not go out
 */
public record MarkerSearch(
    UnavailableValue marker,
    List<ColumnReader> columns,
    Set<String> mentioned,
    BiPredicate<String, Type> isDropped) {

  /** The name of the first such column, or null. */
  @Nullable String find(Frame frame) {
    for (ColumnReader column : columns) {
      if (column.isUnavailable(frame) && !isDropped.test(column.name(), column.type())) {
        return column.name();
      }
    }
    if (frame.row instanceof Map<?, ?> row) {
      for (Map.Entry<?, ?> entry : row.entrySet()) {
        if (marker.matches(entry.getValue())
            && !mentioned.contains(entry.getKey())
            && !isDropped.test(String.valueOf(entry.getKey()), Types.of(entry.getValue()))) {
          return String.valueOf(entry.getKey());
        }
      }
    }
    return null;
  }
}
