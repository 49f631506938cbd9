package io.rowsmith.bind.edit;

import io.rowsmith.bind.scope.Columns;
import io.rowsmith.bind.scope.RuleScope;
import io.rowsmith.bind.scope.SelectedColumn;
import io.rowsmith.plan.Accessor;
import io.rowsmith.plan.Storage;
import io.rowsmith.type.Kind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Finds the structs and arrays that some columns hold, for a rule that visits all of them. The keys
 * of a declared map are data, the fields of a logical type are its encoding, and text is a value,
 * so none of those is entered.
 */
record NestedShapes(RuleScope scope, Columns columns) {
  private static final String OBJECT = "{";
  private static final String ARRAY = "[";

  List<Columns> inside(List<SelectedColumn> selection) {
    Set<String> seen = columns.storage().hasSchema() ? Set.of() : seenContainers(selection);
    List<Columns> levels = new ArrayList<>();
    for (SelectedColumn selected : selection) {
      Storage storage = selected.column().storage();
      Kind kind = storage.hasSchema() ? storage.type().kind() : Kind.ANY;
      if (seen.contains(OBJECT + selected.name)
          || (kind == Kind.STRUCT && !storage.isLogicalStruct())) {
        Optional.ofNullable(selected.contents()).ifPresent(levels::add);
      }
      if (seen.contains(ARRAY + selected.name) || kind == Kind.ARRAY) {
        Optional.ofNullable(selected.items()).ifPresent(levels::add);
      }
    }
    return levels;
  }

  /** Without a schema, only records show which columns hold an object or an array. */
  private Set<String> seenContainers(List<SelectedColumn> selection) {
    Map<String, Accessor> accessors = new LinkedHashMap<>();
    selection.forEach(selected -> accessors.put(selected.name, selected.column().accessor()));
    Accessor containers =
        frame -> {
          Map<String, Boolean> found = new HashMap<>();
          accessors.forEach(
              (name, accessor) -> {
                Object value = accessor.get(frame);
                if (value instanceof Map || value instanceof List) {
                  found.put((value instanceof Map ? OBJECT : ARRAY) + name, true);
                }
              });
          return found;
        };
    return Set.copyOf(
        scope.sighted("containers in " + columns.prefix(), scope.keysInside(columns, containers)));
  }
}
