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
record NestedShapes(RuleScope scope, Columns shape) {
  private static final String OBJECT = "{";
  private static final String ARRAY = "[";

  List<Columns> inside(List<SelectedColumn> places) {
    Set<String> seen = shape.format().hasSchema() ? Set.of() : seenContainers(places);
    List<Columns> shapes = new ArrayList<>();
    for (SelectedColumn place : places) {
      Storage format = place.column().format();
      Kind kind = format.hasSchema() ? format.type().kind() : Kind.ANY;
      if (seen.contains(OBJECT + place.name)
          || (kind == Kind.STRUCT && !format.isLogicalStruct())) {
        Optional.ofNullable(place.contents()).ifPresent(shapes::add);
      }
      if (seen.contains(ARRAY + place.name) || kind == Kind.ARRAY) {
        Optional.ofNullable(place.items()).ifPresent(shapes::add);
      }
    }
    return shapes;
  }

  /** Without a schema, only records show which columns hold an object or an array. */
  private Set<String> seenContainers(List<SelectedColumn> places) {
    Map<String, Accessor> cells = new LinkedHashMap<>();
    places.forEach(place -> cells.put(place.name, place.column().cell()));
    Accessor containers =
        frame -> {
          Map<String, Boolean> found = new HashMap<>();
          cells.forEach(
              (name, cell) -> {
                Object value = cell.get(frame);
                if (value instanceof Map || value instanceof List) {
                  found.put((value instanceof Map ? OBJECT : ARRAY) + name, true);
                }
              });
          return found;
        };
    return Set.copyOf(
        scope.sighted("containers in " + shape.prefix(), scope.keysInside(shape, containers)));
  }
}
