package io.rowsmith.bind.scope;

import io.rowsmith.expression.ColumnPath;
import io.rowsmith.plan.Accessor;
import io.rowsmith.plan.ColumnReader;
import io.rowsmith.plan.schemaless.SeenFields;
import io.rowsmith.rule.ColumnList;
import io.rowsmith.rule.ColumnList.Glob;
import io.rowsmith.rule.ColumnList.Named;
import io.rowsmith.rule.ColumnList.OfType;
import io.rowsmith.rule.ColumnList.Selector;
import io.rowsmith.text.Wildcards;
import io.rowsmith.type.Kind;
import io.rowsmith.type.Type;
import io.rowsmith.type.Types;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Finds the columns that a list selects by name, by glob or by type. */
public record ColumnSelector(RuleScope scope) {
  public List<SelectedColumn> select(ColumnList list, boolean mustExist) {
    Map<List<Object>, SelectedColumn> places = new LinkedHashMap<>();
    for (Selector selector : list.selectors()) {
      for (SelectedColumn place : select(selector, mustExist)) {
        places.merge(List.of(place.shape, place.name), place, SelectedColumn::or);
      }
    }
    return List.copyOf(places.values());
  }

  private List<SelectedColumn> select(Selector selector, boolean mustExist) {
    if (selector instanceof Named named) {
      ColumnResolver resolver = new ColumnResolver(scope);
      return mustExist ? resolver.required(named.path()) : resolver.find(named.path());
    }
    List<SelectedColumn> places = new ArrayList<>();
    if (selector instanceof Glob glob) {
      match(scope.shape(), glob.pattern(), 0, places);
      if (mustExist) {
        scope.draft().leftovers().globSelected(scope, glob, places);
      }
      return places;
    }
    for (SelectedColumn place : all(scope.shape())) {
      ColumnReader reader = scope.reader(place);
      boolean eligible =
          selector instanceof OfType || (reader.isPlain() && !scope.isKeyColumn(place));
      OfType wanted = selector instanceof OfType ofType ? ofType : new OfType(Type.STRING);
      if (eligible && reader.type().kind() == Kind.ANY) {
        places.add(
            new SelectedColumn(
                scope.shape(), place.name, frame -> wanted.matches(Types.of(reader.peek(frame)))));
      } else if (eligible && wanted.matches(reader.type())) {
        places.add(place);
      }
    }
    return places;
  }

  private void match(Columns shape, ColumnPath pattern, int from, List<SelectedColumn> places) {
    int end = pattern.parts().size();
    List<Wildcards> heads =
        IntStream.rangeClosed(from + 1, end)
            .mapToObj(next -> Wildcards.glob(pattern.join(from, next)))
            .toList();
    List<SelectedColumn> passedOver = new ArrayList<>();
    for (SelectedColumn place : all(shape)) {
      // The longest head that fits the name wins, as a name with dots does in a path.
      int next = end;
      while (next > from && !heads.get(next - from - 1).matches(place.name)) {
        next--;
      }
      Columns members = next > from && next < end ? shape.members(place.name) : null;
      boolean isInSight =
          !scope.globs().onlyFlattened() || scope.draft().trail().isFlattenedAndRaw(place.path());
      if (next == end && isInSight) {
        places.add(place);
      } else if (members != null) {
        match(members, pattern, next, places);
      } else if (next == from && isInSight) {
        passedOver.add(place);
      }
    }
    for (int i = 0; i < heads.size() && !scope.isKey(); i++) {
      boolean isWhole = i == heads.size() - 1;
      // A leading part that is no whole name could only be meant for a column that has members.
      refuseNearMisses(
          pattern,
          heads.get(i),
          passedOver.stream()
              .filter(place -> isWhole || shape.members(place.name) != null)
              .toList());
    }
  }

  private void refuseNearMisses(ColumnPath glob, Wildcards part, List<SelectedColumn> passedOver) {
    passedOver.stream()
        .filter(scope.nearMisses().looselyMatching(glob, part.pattern()))
        .forEach(
            place ->
                scope.refuse(
                    place,
                    "'"
                        + glob
                        + "' misses the column '"
                        + place.path()
                        + "' only by letter case or underscores. List that column too or, if it is to stay as it is, list the others by name"));
  }

  /** Every column of a shape but the connector's own fields, and the marker in a map. */
  public List<SelectedColumn> all(Columns shape) {
    return everything(shape).stream()
        .filter(
            place ->
                shape.prefix().isEmpty()
                    ? !scope.belongsToConnector(place.name)
                    : !scope.policy().marker().matches(place.name))
        .toList();
  }

  public List<SelectedColumn> everything(Columns shape) {
    if (shape.isOpen()) {
      Accessor container = shape.container();
      scope.sighted(
          SeenFields.mapScope(shape.prefix()),
          container,
          known -> {
            known.forEach(shape::get);
            return shape.inputNames();
          });
    }
    return shape.names().stream().map(name -> new SelectedColumn(shape, name, null)).toList();
  }
}
