package io.rowsmith.bind;

import io.rowsmith.bind.scope.Column;
import io.rowsmith.bind.scope.ColumnResolver;
import io.rowsmith.bind.scope.RuleScope;
import io.rowsmith.bind.scope.SelectedColumn;
import io.rowsmith.expression.ColumnPath;
import io.rowsmith.plan.ColumnReader;
import io.rowsmith.rule.Effect.Action;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Renames columns all at once, so that two can swap names. */
record Renaming(RuleScope scope, Map<ColumnPath, ColumnPath> renames) {
  private record Move(SelectedColumn place, String name) {}

  void bind() {
    // A parent's column is a snapshot of its members, so they move first.
    Map<Integer, List<Move>> byDepth = new TreeMap<>(Comparator.reverseOrder());
    renames.forEach(
        (from, to) -> {
          for (SelectedColumn place : new ColumnResolver(scope).required(from)) {
            String name = newName(place, from, to);
            if (!name.equals(place.name)) {
              byDepth
                  .computeIfAbsent(place.shape.prefix().length(), depth -> new ArrayList<>())
                  .add(new Move(place, name));
            }
          }
        });
    byDepth.values().forEach(this::move);
  }

  private void move(List<Move> level) {
    List<ColumnReader> readers = level.stream().map(move -> scope.reader(move.place())).toList();
    List<Column> columns = level.stream().map(move -> move.place().column()).toList();
    level.forEach(move -> scope.remove(move.place(), "renamed to '" + move.name() + "'"));
    for (int i = 0; i < level.size(); i++) {
      SelectedColumn place = level.get(i).place();
      Column column = columns.get(i);
      scope.insert(
          place.shape, level.get(i).name(), column.in(column.format().renamed()), place.path());
      scope.effect(
          Action.RENAME, List.of(readers.get(i)), place.shape.prefix() + level.get(i).name());
    }
  }

  /** A nested column's new name may be written after its parent's old name, or its new one. */
  private String newName(SelectedColumn place, ColumnPath from, ColumnPath to) {
    String prefix = place.shape.prefix();
    ColumnPath parent =
        renames.get(new ColumnPath(from.parts().subList(0, from.parts().size() - 1)));
    String name = to.toString();
    String start = parent == null || name.startsWith(prefix) ? prefix : parent + ".";
    return name.startsWith(start) ? name.substring(start.length()) : name;
  }
}
