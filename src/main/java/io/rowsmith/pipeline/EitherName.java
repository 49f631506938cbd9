package io.rowsmith.pipeline;

import io.rowsmith.bind.Step;
import io.rowsmith.bind.TableEditor;
import io.rowsmith.expression.ColumnPath;
import io.rowsmith.option.Option;
import io.rowsmith.option.StepType;
import io.rowsmith.rule.ColumnList;
import io.rowsmith.rule.Effect;
import io.rowsmith.rule.Phrase;
import io.rowsmith.rule.RuleTrait;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Checks that a table has a column by exactly one of the names that {@code source} lists. */
record EitherName(ColumnList reads) implements Step {
  private static final Option<List<ColumnPath>> SOURCE =
      Option.of("source", Option.Form.LIST, "The names that the column may have.")
          .mandatory()
          .readBy(value -> value.list(ColumnList::name));
  static final StepType TYPE =
      new StepType(
          "EitherName",
          "Checks that a column has one of its names.",
          List.of(SOURCE),
          options -> new EitherName(ColumnList.of(options.get(SOURCE))));

  @Override
  public String kind() {
    return "Check";
  }

  @Override
  public Set<RuleTrait> traits() {
    return Set.of(RuleTrait.ONLY_CHECKS, RuleTrait.TAKES_EITHER_NAME, RuleTrait.TAKES_ANY_VALUE);
  }

  @Override
  public String how(Effect effect) {
    return "exactly one of " + reads.text() + " exists";
  }

  @Override
  public @Nullable Phrase onNull() {
    return null;
  }

  @Override
  public void bind(TableEditor editor) {
    editor.requireOneOf(reads.named());
  }
}
