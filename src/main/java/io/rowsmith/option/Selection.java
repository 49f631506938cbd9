package io.rowsmith.option;

import io.rowsmith.expression.ColumnPath;
import io.rowsmith.rule.ColumnList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The {@code columns} and {@code target} of a transform that converts values. */
public record Selection(ColumnList columns, @Nullable ColumnPath target) {
  public static Selection of(Options options) {
    return of(options, options.columns(Common.COLUMNS));
  }

  public static Selection of(Options options, ColumnList columns) {
    if (options.has(Common.TARGET) && columns.single() == null) {
      throw options.fault(Common.TARGET, "it needs 'columns' to name exactly one column");
    }
    return new Selection(columns, options.parseIfGiven(Common.TARGET, ColumnList::name));
  }

  public boolean isInPlace() {
    return target == null || target.equals(columns.single());
  }

  public ColumnList written() {
    return target == null ? columns : ColumnList.of(List.of(target));
  }
}
