package io.rowsmith.option;

import io.rowsmith.expression.ColumnPath;
import io.rowsmith.rule.ColumnList;
import org.jspecify.annotations.Nullable;

/** The {@code columns} and {@code target} of a transform that converts values. */
public record Selection(ColumnList columns, @Nullable ColumnPath target) {
  /** Where {@code columns} may be left out, it stands for all plain text. */
  public static Selection of(Options options) {
    return new Selection(
        options.getOr(Common.COLUMNS, ColumnList.PLAIN_TEXT), options.find(Common.TARGET));
  }

  /** The columns that lose their values, which none does if the result goes to another. */
  public ColumnList replaced() {
    return target == null || target.equals(columns.single()) ? columns : ColumnList.NONE;
  }
}
