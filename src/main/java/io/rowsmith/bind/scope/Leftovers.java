package io.rowsmith.bind.scope;

import io.rowsmith.error.BindFault;
import io.rowsmith.expression.ColumnPath;
import io.rowsmith.plan.Accessor;
import io.rowsmith.plan.Frame;
import io.rowsmith.plan.MissingColumn;
import io.rowsmith.plan.TableInput;
import io.rowsmith.plan.schemaless.BesideSearch;
import io.rowsmith.plan.schemaless.DeeperSearch;
import io.rowsmith.plan.schemaless.KeySurvey;
import io.rowsmith.plan.schemaless.KeySurvey.Interest;
import io.rowsmith.plan.schemaless.LeftoverCheck;
import io.rowsmith.rule.ColumnList;
import io.rowsmith.rule.RuleFailure;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * Refuses a plan that leaves a column raw although one of its rules was probably meant to hide it.
 * The checks wait for the last rule, because a later one may still drop or change that column.
 */
public record Leftovers(RuleScope scope) {

  /**
   * Call it ahead of a write that adds a column if the row lacks it, as {@code SSN} beside {@code
   * ssn}.
   */
  public void mayAdd(ColumnPath target, List<SelectedColumn> selection) {
    SelectedColumn first = selection.get(0);
    if (scope.isKey() || (!first.columns.isOpen() && first.exists())) {
      return;
    }
    Predicate<String> edited = edited();
    List<Accessor> old = accessors(selection);
    for (SelectedColumn selected : selection) {
      List<Accessor> own = selected.exists() ? List.of(selected.column().accessor()) : List.of();
      Columns columns = selected.columns;
      atEnd(row -> checkBeside(columns.isTop() ? row : columns, selected.name, own, edited));
    }
    searchDeeper(
        CaseVariants.ofParts(target, false),
        old,
        found -> MissingColumn.addedBeside(target.toString(), found));
  }

  private void checkBeside(
      Columns columns, String added, List<Accessor> old, Predicate<String> edited) {
    String prefix = columns.prefix();
    Predicate<String> stays =
        name ->
            !name.equals(added)
                && !scope.belongsToConnector(prefix + name)
                && !edited.test(prefix + name);
    Function<String, BindFault> fault =
        name -> MissingColumn.addedBeside(prefix + added, prefix + name);
    if (columns.isOpen()) {
      Predicate<String> resembles = CaseVariants.of(added, false).and(stays);
      KeySurvey survey = scope.draft().survey(columns.loop(), Interest.LEFT_OVER);
      BesideSearch search =
          new BesideSearch(survey, Interest.LEFT_OVER, columns.history(), resembles);
      Accessor map = columns.container();
      scope.add(
          columns,
          new LeftoverCheck(scope.site(), old, frame -> search.find(map.get(frame), frame), fault));
      return;
    }
    for (String name : scope.draft().finalChecks().spellingsIn(columns, added)) {
      if (stays.test(name)) {
        throw new RuleFailure(scope.rule(), "", fault.apply(name));
      }
    }
  }

  /** Call it with the columns that a glob has selected, of which a row may have none. */
  void globSelected(ColumnList.Glob glob, List<SelectedColumn> selection) {
    if (!scope.isKey() && !scope.rule().isAfterFlatten() && scope.nearMisses().hides(glob)) {
      searchDeeper(
          CaseVariants.ofParts(glob.pattern(), true),
          accessors(selection),
          found -> MissingColumn.deeper(glob.pattern(), found));
    }
  }

  /** Debezium's own records are known to hold the row where rules look for it. */
  private void searchDeeper(
      List<Predicate<String>> parts, List<Accessor> reached, Function<String, BindFault> fault) {
    if (scope.columns().isOpen() && scope.input().kind() == TableInput.Wrapping.PLAIN) {
      Predicate<String> covered = edited().or(scope.nearMisses()::isListedInside);
      atEnd(
          row -> {
            KeySurvey survey = scope.draft().survey(null, Interest.LEFT_OVER);
            DeeperSearch search =
                new DeeperSearch(
                    survey,
                    Interest.LEFT_OVER,
                    row.container(),
                    "",
                    row.deepHistory(),
                    parts,
                    covered);
            scope.add(new LeftoverCheck(scope.site(), reached, search::findInInput, fault));
          });
    }
  }

  /** Call it when a rule has hidden a flattened column, whose source holds the same value. */
  public void hiddenCopy(String column, String source) {
    Predicate<String> edited = edited();
    List<Accessor> kept = accessors(new ColumnResolver(scope).find(ColumnPath.unquoted(source)));
    String reason =
        "its value would still go out inside '"
            + source
            + "', which keep.source keeps. Remove keep.source, or drop '"
            + source
            + "' in a later step";
    Predicate<Frame> isKept =
        frame -> kept.stream().anyMatch(accessor -> !Frame.isAbsent(accessor.get(frame)));
    atEnd(
        row -> {
          if (kept.isEmpty() || edited.test(source)) {
            return;
          }
          if (!row.isOpen()) {
            throw new RuleFailure(scope.rule(), column, new BindFault(reason));
          }
          scope.refuseFrames(row, scope.site(column, List.of()), reason, isKept);
        });
  }

  private static List<Accessor> accessors(List<SelectedColumn> selection) {
    return selection.stream().filter(SelectedColumn::exists).map(PathValues::lifted).toList();
  }

  private Predicate<String> edited() {
    return scope.draft().finalChecks().edited();
  }

  private void atEnd(Consumer<Columns> check) {
    scope.draft().finalChecks().add(check);
  }
}
