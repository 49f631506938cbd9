package io.rowsmith.step;

import io.rowsmith.bind.Step;
import io.rowsmith.bind.TableEditor;
import io.rowsmith.option.Option;
import io.rowsmith.option.StepType;
import io.rowsmith.rule.ColumnList;
import io.rowsmith.rule.Phrase;
import io.rowsmith.rule.RuleTrait;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Removes some columns or, if they are the ones to keep, all the others. */
public record DropColumnsStep(ColumnList columns, boolean keep) implements Step {
  private static final Option<ColumnList> COLUMNS =
      Option.columns(
          "columns",
          "The columns to drop: names, `a.b` paths, globs such as `*_note`, or `type(bytes)`.");
  private static final Option<ColumnList> KEEP =
      Option.columns(
          "keep",
          "Instead of `columns`: the only columns to keep, so that a column added later cannot leak.");

  public static final StepType TYPE =
      new StepType(
          "DropColumns",
          "Removes columns from every row image.",
          List.of(COLUMNS, KEEP),
          options ->
              new DropColumnsStep(options.get(options.oneOf(COLUMNS, KEEP)), options.has(KEEP)));

  @Override
  public String kind() {
    return "Drop";
  }

  @Override
  public Set<RuleTrait> traits() {
    return keep
        ? Set.of(RuleTrait.ONLY_DROPS, RuleTrait.TAKES_ANY_VALUE, RuleTrait.DROPS_OTHERS)
        : Set.of(RuleTrait.ONLY_DROPS, RuleTrait.TAKES_ANY_VALUE);
  }

  @Override
  public ColumnList reads() {
    return columns;
  }

  @Override
  public ColumnList hides() {
    return keep ? columns.others() : columns;
  }

  @Override
  public @Nullable Phrase onNull() {
    return null;
  }

  @Override
  public void bind(TableEditor editor) {
    if (keep) {
      editor.keepOnly(columns);
    } else {
      editor.drop(columns);
    }
  }
}
