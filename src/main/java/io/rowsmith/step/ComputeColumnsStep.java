package io.rowsmith.step;

import io.rowsmith.bind.Step;
import io.rowsmith.expression.Assignment;
import io.rowsmith.option.Common;
import io.rowsmith.option.Option;
import io.rowsmith.option.StepType;
import io.rowsmith.rule.ColumnList;
import io.rowsmith.type.Type;
import java.util.List;

/** Adds or replaces columns with the values of expressions. */
public final class ComputeColumnsStep {
  public static final Option EXPRESSIONS =
      Option.of(
              "expressions",
              Option.Form.ASSIGNMENTS,
              "Assignments such as `total = price * qty; source = 'legacy'`. Later ones read earlier ones, and an existing column is replaced.")
          .mandatory();

  static final StepType TYPE =
      new StepType(
          "ComputeColumns",
          "Adds or replaces columns with SQL-like expressions.",
          List.of(EXPRESSIONS, Common.SECRET),
          options -> {
            List<Assignment> assignments =
                options.parse(
                    EXPRESSIONS,
                    text -> {
                      List<Assignment> parsed = Assignment.parseAll(text);
                      parsed.forEach(
                          assignment -> assignment.value().check(Type.ANY, options.environment()));
                      return parsed;
                    });
            return Step.hiding(
                ColumnList.of(assignments.stream().map(Assignment::target).toList()),
                binder ->
                    assignments.forEach(
                        assignment -> binder.define(assignment.target(), assignment.value())));
          });

  private ComputeColumnsStep() {}
}
