package io.rowsmith.bind.scope;

import io.rowsmith.expression.ColumnPath;
import io.rowsmith.plan.Accessor;
import io.rowsmith.plan.ColumnReader;
import io.rowsmith.plan.nested.KeysInside;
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

/** Finds the columns that a list selects by name, by glob or by type. */
public record ColumnSelector(RuleScope scope, Entrances entrances) {
  /** For columns that are only read. */
  public ColumnSelector(RuleScope scope) {
    this(scope, Entrances.reading(scope));
  }

  /** The columns of a list, for a rule that changes or drops them. */
  public static List<SelectedColumn> toEdit(RuleScope scope, ColumnList list) {
    return new ColumnSelector(scope, new Entrances(scope, Entrances.Intent.EDIT, list))
        .select(list, true);
  }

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
      entrances.refuseOddBrackets(named.path());
      ColumnResolver resolver = new ColumnResolver(scope, entrances);
      List<SelectedColumn> places = new ArrayList<>(withSubscriptsInName(named.path()));
      places.addAll(
          mustExist && places.isEmpty()
              ? resolver.required(named.path())
              : resolver.find(named.path()));
      return places;
    }
    List<SelectedColumn> places = new ArrayList<>();
    if (selector instanceof Glob glob) {
      entrances.refuseOddBrackets(glob.pattern());
      places.addAll(new GlobSearch(scope, entrances, glob.pattern()).find());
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
        boolean takesTagged = selector instanceof OfType;
        places.add(
            new SelectedColumn(
                scope.shape(),
                place.name,
                frame ->
                    wanted.matches(Types.of(reader.peek(frame)))
                        && (takesTagged || !reader.isTagged(frame))));
      } else if (eligible && wanted.matches(reader.type())) {
        places.add(place);
      }
    }
    return places;
  }

  /** For {@code a[*]}, the top-level columns that are really named {@code a[0]} and so on. */
  private List<SelectedColumn> withSubscriptsInName(ColumnPath path) {
    Columns row = scope.shape();
    if (!path.isPlural()) {
      return List.of();
    }
    if (row.isOpen()) {
      Accessor container = row.container();
      scope.sighted(
          "names with brackets",
          frame -> container.get(frame) instanceof Map<?, ?> map ? withBrackets(map) : null,
          known -> {
            known.forEach(row::get);
            return row.inputNames();
          });
    }
    Wildcards glob = Wildcards.glob(path.toString());
    return row.names().stream()
        .filter(name -> !name.equals(glob.pattern()) && glob.matches(name))
        .map(name -> new SelectedColumn(row, name, null))
        .toList();
  }

  private static Map<Object, Boolean> withBrackets(Map<?, ?> row) {
    Map<Object, Boolean> names = new LinkedHashMap<>();
    for (Object key : row.keySet()) {
      if (key instanceof String name && name.indexOf('[') >= 0) {
        names.put(name, true);
      }
    }
    return names;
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
      Accessor container =
          shape.prefix().isEmpty()
              ? shape.container()
              : new KeysInside(
                  shape.container(), shape.loop(), scope.site(shape.prefix() + "*", List.of()));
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
