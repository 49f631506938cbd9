package io.rowsmith.step;

import io.rowsmith.bind.Step;
import io.rowsmith.option.Option;
import io.rowsmith.option.StepType;
import io.rowsmith.rule.ColumnList;
import java.util.List;

/** Removes columns. */
final class DropColumnsStep {
  private static final Option COLUMNS =
      Option.of(
          "columns",
          Option.Form.LIST,
          "The columns to drop: names, `a.b` paths, globs such as `*_note`, or `type(bytes)`.");
  private static final Option KEEP =
      Option.of(
          "keep",
          Option.Form.LIST,
          "Instead of `columns`: the only columns to keep, so that a column added later cannot leak.");

  static final StepType TYPE =
      new StepType(
          "DropColumns",
          "Removes columns from every row image.",
          List.of(COLUMNS, KEEP),
          options -> {
            Option given = options.oneOf(COLUMNS, KEEP);
            ColumnList columns = options.parse(given, ColumnList::parse);
            return given.equals(KEEP)
                ? Step.hiding(columns.others(), binder -> binder.keepOnly(columns))
                : Step.hiding(columns, binder -> binder.drop(columns));
          });

  private DropColumnsStep() {}
}
