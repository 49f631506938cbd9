package io.rowsmith.bind.scope;

import io.rowsmith.plan.Accessor;
import java.util.List;

/**
 * A table's key as a rule finds it.
 *
 * @param isValue whether it is one value, which is then its only column
 * @param names those that the rule knows its columns by, in order
 */
public record KeyView(Columns columns, boolean isValue, List<String> names) {
  /** The key as one column. */
  public Column whole() {
    return isValue
        ? columns.existing(columns.names().get(0)).closed()
        : Column.of(columns.storage(), Accessor.ROW, columns.end()).opened(columns).closed();
  }

  /** Whether it is one value that the rule has no name for. */
  public boolean isOutOfReach() {
    return isValue && names.isEmpty();
  }
}
