package io.rowsmith.step;

import io.rowsmith.expression.Expression;
import io.rowsmith.option.Common;
import io.rowsmith.option.Option;
import io.rowsmith.option.OptionException;
import io.rowsmith.option.StepType;
import io.rowsmith.rule.ColumnList;
import io.rowsmith.type.Type;
import java.util.List;

/** Makes rows that break a rule data errors. */
final class ValidateRowsStep {
  private static final Option REQUIRED =
      Option.of("required", Option.Form.LIST, "Columns that must not be null.");
  private static final Option CHECK =
      Option.of(
          "check",
          Option.Form.TEXT,
          "An expression that must be true, such as `premium >= 0`. Null is not true.");

  static final StepType TYPE =
      new StepType(
          "ValidateRows",
          "Makes a row that lacks a value or fails a check a data error. Deletes pass.",
          List.of(REQUIRED, CHECK, Common.SECRET),
          options -> {
            ColumnList required = options.parseIfGiven(REQUIRED, ColumnList::parse);
            Expression check =
                options.parseIfGiven(
                    CHECK,
                    text -> Expression.parse(text).check(Type.BOOLEAN, options.environment()));
            if (required == null && check == null) {
              throw new OptionException(REQUIRED, "set it, 'check' or both");
            }
            return binder -> {
              if (required != null) {
                binder.requireValues(required);
              }
              if (check != null) {
                binder.require(check);
              }
            };
          });

  private ValidateRowsStep() {}
}
