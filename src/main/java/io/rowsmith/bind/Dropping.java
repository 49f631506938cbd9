package io.rowsmith.bind;

import static java.util.Objects.requireNonNull;

import io.rowsmith.bind.scope.ColumnSelector;
import io.rowsmith.bind.scope.Columns;
import io.rowsmith.bind.scope.RuleScope;
import io.rowsmith.bind.scope.SelectedColumn;
import io.rowsmith.rule.Effect.Action;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Takes columns out of a row, and refuses to take one out of a key. */
record Dropping(RuleScope scope) {
  void keepOnly(Columns shape, List<SelectedColumn> kept) {
    Map<String, SelectedColumn> here = new HashMap<>();
    kept.stream()
        .filter(place -> place.shape.equals(shape))
        .forEach(place -> here.put(place.name, place));
    for (SelectedColumn place : new ColumnSelector(scope).all(shape)) {
      SelectedColumn keep = here.get(place.name);
      Columns members = requireNonNull(shape.get(place.name)).members();
      if (members != null
          && (keep == null || keep.guard != null)
          && kept.stream().anyMatch(inner -> inner.shape.prefix().startsWith(members.prefix()))) {
        keepOnly(members, kept);
        if (members.isOpen() && !shape.format().hasSchema()) {
          // Text or an array has no members to choose from, and must not pass whole.
          drop(
              new SelectedColumn(
                  shape,
                  place.name,
                  frame ->
                      members.container().get(frame) != null
                          && !(members.container().get(frame) instanceof Map)));
        }
      } else if (keep == null || keep.guard != null) {
        drop(
            new SelectedColumn(
                shape,
                place.name,
                keep == null || keep.guard == null ? null : keep.guard.negate()));
      }
    }
  }

  void drop(SelectedColumn place) {
    if (scope.isKey()) {
      scope.refuse(
          place,
          "'"
              + place.path()
              + "' is a key column, so dropping it would leave it in the key or merge rows."
              + " Hash it instead, or set apply.to=value to drop it from the value alone");
    } else {
      scope.effect(Action.DROP, List.of(scope.reader(place)), "");
      scope.remove(place, "dropped");
    }
  }
}
