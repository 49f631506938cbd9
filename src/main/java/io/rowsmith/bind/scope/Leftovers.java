package io.rowsmith.bind.scope;

import io.rowsmith.error.BindFault;
import io.rowsmith.error.Suggestions;
import io.rowsmith.expression.ColumnPath;
import io.rowsmith.plan.Accessor;
import io.rowsmith.plan.Frame;
import io.rowsmith.plan.MissingColumn;
import io.rowsmith.plan.Operation;
import io.rowsmith.plan.TableInput;
import io.rowsmith.plan.schemaless.DeeperSearch;
import io.rowsmith.plan.schemaless.LeftoverCheck;
import io.rowsmith.rule.ColumnList;
import io.rowsmith.rule.Effect;
import io.rowsmith.rule.RuleFailure;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * Refuses a plan that leaves a column raw although one of its rules was probably meant to hide it.
 * The checks wait for the last rule, because a later one may still drop or change that column.
 */
public final class Leftovers {
  private final List<Consumer<Columns>> checks = new ArrayList<>();

  /** For each path, the position of the last rule that wrote or dropped it. */
  private final Map<String, Integer> lastEdits = new HashMap<>();

  private final IdentityHashMap<Columns, Map<String, List<String>>> namesByFold =
      new IdentityHashMap<>();
  private int position;

  Leftovers() {}

  /** Takes in what a rule has done to the row, and moves on to the next rule. */
  public void follow(List<Effect> effects) {
    for (Effect effect : effects) {
      // A convention renames every column, which does not show that anyone has thought of this one.
      if (effect.action() == Effect.Action.RENAME
          && !effect.rule().step().reads().mayReach(effect.moved().split("\\.", 2)[0])) {
        lastEdits.put(effect.target(), lastEdits.getOrDefault(effect.moved(), -1));
        continue;
      }
      (effect.action() == Effect.Action.DROP ? effect.sources() : List.of(effect.target()))
          .forEach(path -> lastEdits.put(path, position));
    }
    position++;
  }

  /** Tells, once the plan is complete, the paths that the current rule or a later one edits. */
  private Predicate<String> edited() {
    int first = position;
    return path -> lastEdits.getOrDefault(path, -1) >= first;
  }

  /**
   * Call it ahead of a write that adds a column if the row lacks it, as {@code SSN} beside {@code
   * ssn}.
   */
  public void mayAdd(RuleScope scope, ColumnPath target, List<SelectedColumn> places) {
    SelectedColumn first = places.get(0);
    if (scope.isKey() || (!first.shape.isOpen() && first.shape.get(first.name) != null)) {
      return;
    }
    Predicate<String> edited = edited();
    List<Accessor> old = cells(places);
    for (SelectedColumn place : places) {
      List<Accessor> own =
          place.shape.get(place.name) == null ? List.of() : List.of(place.column().cell());
      checks.add(
          row ->
              checkBeside(
                  scope,
                  place.shape.prefix().isEmpty() ? row : place.shape,
                  place.name,
                  own,
                  edited));
    }
    searchDeeper(
        scope,
        NearMisses.spellingsOfParts(target, false),
        old,
        found -> MissingColumn.addedBeside(target.toString(), found));
  }

  private void checkBeside(
      RuleScope scope, Columns shape, String added, List<Accessor> old, Predicate<String> edited) {
    String prefix = shape.prefix();
    Predicate<String> stays =
        name ->
            !name.equals(added)
                && !scope.belongsToConnector(prefix + name)
                && !edited.test(prefix + name);
    Function<String, BindFault> fault =
        name -> MissingColumn.addedBeside(prefix + added, prefix + name);
    if (shape.isOpen()) {
      scope.add(
          shape,
          LeftoverCheck.beside(
              scope.site("", List.of()),
              old,
              shape.container(),
              shape.edits(),
              NearMisses.spellings(added, false).and(stays),
              scope.draft().survey(shape.loop()),
              fault));
      return;
    }
    Map<String, List<String>> names =
        namesByFold.computeIfAbsent(
            shape,
            first -> shape.names().stream().collect(Collectors.groupingBy(Suggestions::fold)));
    for (String name : names.getOrDefault(Suggestions.fold(added), List.of())) {
      if (stays.test(name)) {
        throw new RuleFailure(scope.rule(), "", fault.apply(name));
      }
    }
  }

  /** Call it with the columns that a glob has selected, of which a row may have none. */
  void globSelected(RuleScope scope, ColumnList.Glob glob, List<SelectedColumn> places) {
    if (!scope.isKey()
        && !scope.rule().isAfterFlatten()
        && scope.nearMisses().hidden().selectors().contains(glob)) {
      searchDeeper(
          scope,
          NearMisses.spellingsOfParts(glob.pattern(), true),
          cells(places),
          found -> MissingColumn.deeper(glob.pattern(), found));
    }
  }

  /** Debezium's own records are known to hold the row where rules look for it. */
  private void searchDeeper(
      RuleScope scope,
      List<Predicate<String>> parts,
      List<Accessor> reached,
      Function<String, BindFault> fault) {
    if (scope.shape().isOpen() && scope.draft().input().kind() == TableInput.Wrapping.PLAIN) {
      Predicate<String> covered = edited().or(scope.nearMisses()::isListedInside);
      checks.add(
          row ->
              scope.add(
                  LeftoverCheck.deeper(
                      scope.site("", List.of()),
                      reached,
                      new DeeperSearch(row.container(), "", row.deepEdits(), parts, covered),
                      scope.draft().survey(null),
                      fault)));
    }
  }

  /** Call it when a rule has hidden a flattened column, whose source holds the same value. */
  public void hiddenCopy(RuleScope scope, String column, String source) {
    Predicate<String> edited = edited();
    List<SelectedColumn> places = new ColumnResolver(scope).find(ColumnPath.unquoted(source));
    List<Accessor> kept = cells(places);
    RuleFailure failure =
        new RuleFailure(
            scope.rule(),
            column,
            new BindFault(
                "its value would still go out inside '"
                    + source
                    + "', which keep.source keeps. Remove keep.source, or drop '"
                    + source
                    + "' in a later step"));
    checks.add(
        row -> {
          if (kept.isEmpty() || edited.test(source)) {
            return;
          }
          if (!row.isOpen()) {
            throw failure;
          }
          scope.add(
              new Operation.PerImage(false) {
                @Override
                public void run(Frame frame) {
                  if (kept.stream().anyMatch(cell -> !Frame.isAbsent(cell.get(frame)))) {
                    throw failure;
                  }
                }
              });
        });
  }

  private static List<Accessor> cells(List<SelectedColumn> places) {
    return places.stream()
        .filter(place -> place.shape.get(place.name) != null)
        .map(PathValues::lifted)
        .toList();
  }

  /** Judges the row as the last rule has left it. Throws a {@link RuleFailure}. */
  public void check(Columns row) {
    checks.forEach(check -> check.accept(row));
    checks.clear();
    namesByFold.clear();
  }
}
