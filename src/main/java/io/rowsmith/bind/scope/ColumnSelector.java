package io.rowsmith.bind.scope;

import io.rowsmith.expression.ColumnPath;
import io.rowsmith.plan.Accessor;
import io.rowsmith.plan.ColumnReader;
import io.rowsmith.plan.Frame;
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
    Map<List<Object>, SelectedColumn> selection = new LinkedHashMap<>();
    for (Selector selector : list.selectors()) {
      for (SelectedColumn selected : select(selector, mustExist)) {
        selection.merge(List.of(selected.columns, selected.name), selected, SelectedColumn::or);
      }
    }
    return List.copyOf(selection.values());
  }

  private List<SelectedColumn> select(Selector selector, boolean mustExist) {
    if (selector instanceof Named named) {
      refuseOddBrackets(named.path());
      ColumnResolver resolver = new ColumnResolver(scope, entrances);
      List<SelectedColumn> selection = new ArrayList<>(withSubscriptsInName(named.path()));
      selection.addAll(
          mustExist && selection.isEmpty()
              ? resolver.required(named.path())
              : resolver.find(named.path()));
      return selection;
    }
    List<SelectedColumn> selection = new ArrayList<>();
    if (selector instanceof Glob glob) {
      refuseOddBrackets(glob.pattern());
      selection.addAll(new GlobSearch(scope, entrances, glob.pattern()).find());
      if (mustExist) {
        new Leftovers(scope).globSelected(glob, selection);
      }
      return selection;
    }
    for (SelectedColumn selected : scope.all(scope.columns())) {
      ColumnReader reader = scope.reader(selected);
      boolean eligible =
          selector instanceof OfType || (reader.isPlain() && !scope.isKeyColumn(selected));
      OfType wanted = selector instanceof OfType ofType ? ofType : new OfType(Type.STRING);
      if (eligible && reader.type().kind() == Kind.ANY) {
        boolean takesTagged = selector instanceof OfType;
        selection.add(
            selected.when(
                frame ->
                    wanted.matches(Types.of(reader.peek(frame)))
                        && (takesTagged || !reader.isTagged(frame))));
      } else if (eligible && wanted.matches(reader.type())) {
        selection.add(selected);
      }
    }
    return selection;
  }

  /** For {@code a[*]}, the top-level columns that are really named {@code a[0]} and so on. */
  private List<SelectedColumn> withSubscriptsInName(ColumnPath path) {
    Columns row = scope.columns();
    if (!path.isPlural()) {
      return List.of();
    }
    if (row.isOpen()) {
      Accessor container = row.container();
      scope.learn(
          row,
          "names with brackets",
          frame -> container.get(frame) instanceof Map<?, ?> map ? withBrackets(map) : null);
    }
    Wildcards glob = Wildcards.glob(path.toString());
    return row.names().stream()
        .filter(name -> !name.equals(glob.pattern()) && glob.matches(name))
        .map(name -> new SelectedColumn(row, name))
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

  /**
   * Refuses a hiding path such as {@code a[].b} or {@code a[-1]}, unless a column has that name.
   */
  private void refuseOddBrackets(ColumnPath path) {
    List<ColumnPath.PathSegment> before =
        path.segments().stream().takeWhile(segment -> segment.text().indexOf('[') <= 0).toList();
    if (before.size() == path.size() || !entrances.hides(path)) {
      return;
    }
    Column flat = scope.columns().get(path.toString());
    if (flat != null && !scope.columns().isOpen()) {
      return;
    }
    String name = path.segments().get(before.size()).text();
    ColumnPath array =
        new ColumnPath(before)
            .child(ColumnPath.PathSegment.name(name.substring(0, name.indexOf('['))));
    for (SelectedColumn selected : new ColumnResolver(scope).find(array)) {
      Obstacles.refuseContainers(
          scope,
          selected,
          frame -> flat == null || Frame.isAbsent(flat.accessor().get(frame.top())),
          "'%s' has brackets that are no subscript. Write '%s[*]' for all items, or [0] for the first"
              .formatted(path, array));
    }
  }
}
