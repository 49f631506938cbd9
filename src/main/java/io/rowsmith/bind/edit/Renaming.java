package io.rowsmith.bind.edit;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import io.rowsmith.bind.scope.Column;
import io.rowsmith.bind.scope.ColumnEdits;
import io.rowsmith.bind.scope.ColumnResolver;
import io.rowsmith.bind.scope.Columns;
import io.rowsmith.bind.scope.Entrances;
import io.rowsmith.bind.scope.RuleScope;
import io.rowsmith.bind.scope.SelectedColumn;
import io.rowsmith.error.BindFault;
import io.rowsmith.expression.ColumnPath;
import io.rowsmith.plan.ColumnReader;
import io.rowsmith.rule.ColumnList;
import io.rowsmith.rule.Effect.Action;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Renames columns all at once, so that two can swap names. */
public record Renaming(
    RuleScope scope, Map<ColumnPath, ColumnPath> renames, @Nullable NameConvention others) {
  private record Move(SelectedColumn selected, String name) {}

  public void bind() {
    List<Move> moves = new ArrayList<>();
    ColumnList sources = ColumnList.of(List.copyOf(renames.keySet()));
    ColumnResolver resolver =
        new ColumnResolver(scope, new Entrances(scope, Entrances.Intent.EDIT, sources));
    renames.forEach(
        (from, to) -> {
          for (SelectedColumn selected : resolver.required(from)) {
            refuseItems(selected);
            moves.add(new Move(selected, newName(selected, from, to)));
          }
        });
    if (others != null) {
      Set<String> named = new HashSet<>(others.spared());
      renames.keySet().forEach(from -> named.add(from.toString()));
      respell(scope.columns(), others, named, moves);
    }
    // A parent's column is a snapshot of its members, so they move first.
    moves.stream()
        .filter(move -> !move.name().equals(move.selected().name))
        .collect(
            groupingBy(move -> move.selected().columns.prefix().length(), TreeMap::new, toList()))
        .descendingMap()
        .values()
        .forEach(this::move);
  }

  private void respell(
      Columns columns, NameConvention convention, Set<String> named, List<Move> moves) {
    List<SelectedColumn> selection = scope.all(columns);
    for (SelectedColumn selected : selection) {
      if (!columns.isItems() && !named.contains(selected.path())) {
        moves.add(new Move(selected, convention.apply(selected.name)));
      }
    }
    if (convention.nested()) {
      new NestedShapes(scope, columns)
          .inside(selection)
          .forEach(inner -> respell(inner, convention, named, moves));
    }
  }

  private static void refuseItems(SelectedColumn selected) {
    if (selected.columns.isItems()) {
      throw new BindFault(
          "'"
              + selected.path()
              + "' is an item of an array, which has no name. Rename the array, or copy the item with ComputeColumns");
    }
    if (selected.guard != null && !selected.columns.isOpen()) {
      throw ColumnEdits.sharedByItems(selected, "be renamed");
    }
  }

  private void move(List<Move> level) {
    List<ColumnReader> readers = level.stream().map(move -> scope.reader(move.selected())).toList();
    List<Column> columns = level.stream().map(move -> move.selected().column()).toList();
    ColumnEdits edits = new ColumnEdits(scope);
    level.forEach(move -> edits.remove(move.selected(), "renamed to '" + move.name() + "'"));
    for (int i = 0; i < level.size(); i++) {
      SelectedColumn selected = level.get(i).selected();
      String name = level.get(i).name();
      edits.insert(selected.columns, name, columns.get(i).renamed(), selected.path());
      scope.effect(Action.RENAME, List.of(readers.get(i)), selected.sibling(name).path());
    }
  }

  /** A nested column's new name may be written after its parent's old name, or its new one. */
  private String newName(SelectedColumn selected, ColumnPath from, ColumnPath to) {
    String prefix = selected.sibling("").path();
    ColumnPath parent = renames.get(from.parent());
    String name = to.toString();
    String start = parent == null || name.startsWith(prefix) ? prefix : parent + ".";
    return name.startsWith(start) ? name.substring(start.length()) : name;
  }
}
