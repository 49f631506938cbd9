package io.rowsmith.bind.edit;

import static java.util.Objects.requireNonNullElse;

import io.rowsmith.bind.scope.ColumnEdits;
import io.rowsmith.bind.scope.ColumnSelector;
import io.rowsmith.bind.scope.Columns;
import io.rowsmith.bind.scope.Entrances;
import io.rowsmith.bind.scope.RuleScope;
import io.rowsmith.bind.scope.SelectedColumn;
import io.rowsmith.rule.ColumnList;
import io.rowsmith.rule.Effect.Action;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Takes columns out of a row, and refuses to take one out of a key. */
public record Dropping(RuleScope scope) {
  public void keepOnly(ColumnList columns) {
    forOthers(columns, true, List.of(), this::drop);
  }

  /** Visits every column but those of a list, some others, and their parents. */
  void forOthers(
      ColumnList columns,
      boolean mustExist,
      List<SelectedColumn> others,
      Consumer<SelectedColumn> action) {
    Entrances entrances = new Entrances(scope, Entrances.Intent.KEEP, columns);
    List<SelectedColumn> kept =
        new ArrayList<>(new ColumnSelector(scope, entrances).select(columns, mustExist));
    kept.addAll(others);
    Map<List<Object>, SelectedColumn> byColumn = new HashMap<>();
    NavigableSet<String> reached = new TreeSet<>(entrances.entered());
    for (SelectedColumn selected : kept) {
      byColumn.put(List.of(selected.columns, selected.name), selected);
      reached.add(selected.columns.prefix());
    }
    List<Columns> level = List.of(scope.columns());
    while (!level.isEmpty()) {
      List<Columns> next = new ArrayList<>();
      // All of a level's keys are watched first, so that one binding takes in the new ones.
      for (SelectedColumn selected :
          level.stream().flatMap(one -> scope.all(one).stream()).toList()) {
        SelectedColumn keep = byColumn.get(List.of(selected.columns, selected.name));
        if (keep == null || keep.guard != null) {
          List<Columns> inside = keptInside(selected, reached);
          next.addAll(inside);
          if (inside.isEmpty()) {
            action.accept(
                selected.when(keep == null || keep.guard == null ? null : keep.guard.negate()));
          }
        }
      }
      level = next;
    }
  }

  /** Those of a column's members and items in which something is kept. */
  private static List<Columns> keptInside(SelectedColumn selected, NavigableSet<String> reached) {
    Columns members = selected.columns.existing(selected.name).members();
    return Stream.of(members, members == null ? null : members.openedItems())
        .filter(Objects::nonNull)
        .filter(
            columns ->
                requireNonNullElse(reached.ceiling(columns.prefix()), "")
                    .startsWith(columns.prefix()))
        .toList();
  }

  public void drop(SelectedColumn selected) {
    if (scope.isKey()) {
      scope.refuse(
          selected,
          "'"
              + selected.path()
              + "' is a key column, so dropping it would leave it in the key or merge rows."
              + " Hash it instead, or set apply.to=value to drop it from the value alone");
    } else {
      scope.effect(Action.DROP, List.of(scope.reader(selected)), "");
      new ColumnEdits(scope).remove(selected, "dropped");
    }
  }
}
