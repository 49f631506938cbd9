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
  private record Move(SelectedColumn place, String name) {}

  public void bind() {
    List<Move> moves = new ArrayList<>();
    ColumnList sources = ColumnList.of(List.copyOf(renames.keySet()));
    ColumnResolver resolver =
        new ColumnResolver(scope, new Entrances(scope, Entrances.Intent.EDIT, sources));
    renames.forEach(
        (from, to) -> {
          for (SelectedColumn place : resolver.required(from)) {
            refuseItems(place);
            moves.add(new Move(place, newName(place, from, to)));
          }
        });
    if (others != null) {
      Set<String> named = new HashSet<>(others.spared());
      renames.keySet().forEach(from -> named.add(from.toString()));
      respell(scope.shape(), others, named, moves);
    }
    // A parent's column is a snapshot of its members, so they move first.
    moves.stream()
        .filter(move -> !move.name().equals(move.place().name))
        .collect(groupingBy(move -> move.place().shape.prefix().length(), TreeMap::new, toList()))
        .descendingMap()
        .values()
        .forEach(this::move);
  }

  private void respell(
      Columns shape, NameConvention convention, Set<String> named, List<Move> moves) {
    List<SelectedColumn> places = scope.all(shape);
    for (SelectedColumn place : places) {
      if (!shape.isItems() && !named.contains(place.path())) {
        moves.add(new Move(place, convention.apply(place.name)));
      }
    }
    if (convention.nested()) {
      new NestedShapes(scope, shape)
          .inside(places)
          .forEach(inner -> respell(inner, convention, named, moves));
    }
  }

  private static void refuseItems(SelectedColumn place) {
    if (place.shape.isItems()) {
      throw new BindFault(
          "'"
              + place.path()
              + "' is an item of an array, which has no name. Rename the array, or copy the item with ComputeColumns");
    }
    if (place.guard != null && !place.shape.isOpen()) {
      throw ColumnEdits.sharedByItems(place, "be renamed");
    }
  }

  private void move(List<Move> level) {
    List<ColumnReader> readers = level.stream().map(move -> scope.reader(move.place())).toList();
    List<Column> columns = level.stream().map(move -> move.place().column()).toList();
    ColumnEdits edits = new ColumnEdits(scope);
    level.forEach(move -> edits.remove(move.place(), "renamed to '" + move.name() + "'"));
    for (int i = 0; i < level.size(); i++) {
      SelectedColumn place = level.get(i).place();
      String name = level.get(i).name();
      edits.insert(place.shape, name, columns.get(i).renamed(), place.path());
      scope.effect(Action.RENAME, List.of(readers.get(i)), place.sibling(name).path());
    }
  }

  /** A nested column's new name may be written after its parent's old name, or its new one. */
  private String newName(SelectedColumn place, ColumnPath from, ColumnPath to) {
    String prefix = place.sibling("").path();
    ColumnPath parent = renames.get(from.parent());
    String name = to.toString();
    String start = parent == null || name.startsWith(prefix) ? prefix : parent + ".";
    return name.startsWith(start) ? name.substring(start.length()) : name;
  }
}
