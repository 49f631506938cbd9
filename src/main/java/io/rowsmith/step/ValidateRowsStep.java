package io.rowsmith.step;

import io.rowsmith.bind.Step;
import io.rowsmith.bind.TableEditor;
import io.rowsmith.expression.Expression;
import io.rowsmith.option.Common;
import io.rowsmith.option.Option;
import io.rowsmith.option.StepType;
import io.rowsmith.rule.ColumnList;
import io.rowsmith.rule.Phrase;
import io.rowsmith.rule.RuleTrait;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Makes rows that break a rule data errors. */
public record ValidateRowsStep(ColumnList required, @Nullable Expression check) implements Step {
  private static final Option<ColumnList> REQUIRED =
      Option.columns("required", "Columns that must not be null.");
  private static final Option<Expression> CHECK =
      Option.condition(
          "check",
          "An expression that must be true, such as `premium >= 0`. A null result fails the check.");

  static final StepType TYPE =
      new StepType(
          "ValidateRows",
          "Raises a data error for a row that lacks a required value or fails a check. Deletes are not checked.",
          List.of(REQUIRED, CHECK, Common.SECRET),
          options -> {
            if (!options.has(REQUIRED) && !options.has(CHECK)) {
              throw options.fault(REQUIRED, "set it, 'check' or both");
            }
            return new ValidateRowsStep(
                options.getOr(REQUIRED, ColumnList.NONE), options.find(CHECK));
          });

  @Override
  public String kind() {
    return "Validate";
  }

  @Override
  public Set<RuleTrait> traits() {
    return Expressions.of(check).traitsWith(RuleTrait.ONLY_CHECKS);
  }

  @Override
  public ColumnList reads() {
    return required.and(Expressions.of(check).columns());
  }

  @Override
  public String subject() {
    return required.text();
  }

  @Override
  public List<Phrase> rowFacts() {
    List<Phrase> facts = new ArrayList<>();
    if (!required.isEmpty()) {
      facts.add(new Phrase("These must not be null: ", required.text(), ""));
    }
    if (check != null) {
      facts.add(new Phrase("Every row must satisfy ", check.text(), ""));
    }
    return facts;
  }

  @Override
  public Phrase onNull() {
    return Phrase.of("A bad value, if required or the check is then not true");
  }

  @Override
  public void bind(TableEditor editor) {
    if (!required.isEmpty()) {
      editor.requireValues(required);
    }
    if (check != null) {
      editor.require(check);
    }
  }
}
