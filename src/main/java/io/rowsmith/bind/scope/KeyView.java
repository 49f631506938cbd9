package io.rowsmith.bind.scope;

import static java.util.Objects.requireNonNull;

import io.rowsmith.plan.Accessor;
import io.rowsmith.plan.Storage;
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
    if (isValue) {
      return requireNonNull(columns.get(columns.names().get(0))).closed();
    }
    Storage.Stored all =
        columns.isEdited()
            ? columns.assemble(columns.format())
            : new Storage.Stored(columns.format(), Accessor.ROW);
    return new Column(
        all.format(), all.format().type(), all.cell(), false, null, columns.end(), null);
  }
}
