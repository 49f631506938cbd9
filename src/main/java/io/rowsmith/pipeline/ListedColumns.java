package io.rowsmith.pipeline;

import io.rowsmith.bind.Step;
import io.rowsmith.bind.TableEditor;
import io.rowsmith.option.Option;
import io.rowsmith.option.StepType;
import io.rowsmith.rule.ColumnList;
import io.rowsmith.rule.Effect;
import io.rowsmith.rule.Phrase;
import io.rowsmith.rule.RuleTrait;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Drops or refuses the source's columns that a table's entries do not list.
 *
 * @param ruled those that have a rule in {@code columns}
 */
record ListedColumns(ColumnList kept, ColumnList ruled, boolean drops) implements Step {
  static final Option<ColumnList> KEEP = Option.columns("keep", "The columns that pass.");
  static final Option<ColumnList> RULED = Option.columns("columns", "The columns that have rules.");
  static final Option<String> MODE =
      Option.of("unlisted.columns", Option.Form.TEXT, "What happens to the others.")
          .among(UnlistedTable.CHOICES);
  static final StepType TYPE =
      new StepType(
          "UnlistedColumns",
          "Drops or refuses the columns that are not listed.",
          List.of(KEEP, RULED, MODE),
          options ->
              new ListedColumns(
                  options.getOr(KEEP, ColumnList.NONE),
                  options.getOr(RULED, ColumnList.NONE),
                  !options.is(MODE, "fail")));

  @Override
  public String kind() {
    return drops ? "Drop" : "Check";
  }

  @Override
  public Set<RuleTrait> traits() {
    return drops
        ? Set.of(
            RuleTrait.DROPS_UNLISTED_COLUMNS,
            RuleTrait.ONLY_DROPS,
            RuleTrait.DROPS_OTHERS,
            RuleTrait.TAKES_ANY_VALUE)
        : Set.of(
            RuleTrait.REFUSES_UNLISTED_COLUMNS, RuleTrait.ONLY_CHECKS, RuleTrait.TAKES_ANY_VALUE);
  }

  @Override
  public ColumnList reads() {
    return kept;
  }

  @Override
  public ColumnList hides() {
    return kept.and(ruled).others();
  }

  @Override
  public String how(Effect effect) {
    return "not listed";
  }

  @Override
  public List<Phrase> rowFacts() {
    return List.of(
        Phrase.of(
            "A column of the source that is not listed is " + (drops ? "dropped" : "an error")));
  }

  @Override
  public @Nullable Phrase onNull() {
    return null;
  }

  @Override
  public void bind(TableEditor editor) {
    editor.allowOnly(kept, ruled, drops);
  }
}
