package io.rowsmith.bind.guard;

import io.rowsmith.bind.scope.Column;
import io.rowsmith.bind.scope.ColumnResolver;
import io.rowsmith.bind.scope.ColumnSelector;
import io.rowsmith.bind.scope.Columns;
import io.rowsmith.bind.scope.RuleScope;
import io.rowsmith.bind.scope.SelectedColumn;
import io.rowsmith.error.BindFault;
import io.rowsmith.expression.ColumnPath;
import io.rowsmith.plan.Accessor;
import io.rowsmith.plan.Frame;
import io.rowsmith.plan.schemaless.NullUnreachableBefore;
import io.rowsmith.rule.ColumnList;
import io.rowsmith.text.Wildcards;
import io.rowsmith.type.Kind;
import io.rowsmith.type.Type;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Refuses a hiding path or glob that leads where no rule can follow: into an array or JSON text, or
 * into a logical type, which may hold the same value in another form.
 *
 * @param written the path as the rule has it
 * @param parts the same, with an index such as {@code [0]} as a part of its own
 * @param applies tells the row images for which the path can mean nothing else
 */
public record HiddenPaths(
    RuleScope scope,
    ColumnPath written,
    ColumnPath parts,
    boolean isGlob,
    Predicate<Frame> applies) {
  public static void check(RuleScope scope) {
    for (ColumnList.Selector selector : scope.rule().step().hides().selectors()) {
      if (selector instanceof ColumnList.Named named) {
        check(scope, named.path(), false);
      } else if (selector instanceof ColumnList.Glob glob) {
        check(scope, glob.pattern(), true);
      }
    }
  }

  private static void check(RuleScope scope, ColumnPath path, boolean isGlob) {
    ColumnPath parts =
        new ColumnPath(
            path.parts().stream()
                .flatMap(part -> Arrays.stream(part.split("(?=\\[)", -1)))
                .toList());
    if (parts.parts().size() == 1) {
      return;
    }
    Columns row = scope.shape();
    Column flat = isGlob ? null : row.get(path.toString());
    if (flat != null && !row.isOpen()) {
      return;
    }
    boolean concealsBefore = !isGlob && parts.equals(path) && concealsBefore(scope);
    new HiddenPaths(
            scope,
            path,
            parts,
            isGlob,
            frame ->
                (flat == null || Frame.isAbsent(flat.cell().get(frame)))
                    && !(concealsBefore && frame.image == Frame.Image.BEFORE))
        .walk(row, 0);
  }

  private void walk(Columns shape, int from) {
    for (int next = from + 1; next < parts.parts().size(); next++) {
      String head = parts.join(from, next);
      boolean isExact = !isGlob || !(head.contains("*") || head.contains("?"));
      Wildcards glob = Wildcards.glob(head);
      List<SelectedColumn> places =
          !isExact
              ? new ColumnSelector(scope)
                  .all(shape).stream().filter(place -> glob.matches(place.name)).toList()
              : shape.get(head) == null
                  ? List.of()
                  : List.of(new SelectedColumn(shape, head, null));
      for (SelectedColumn place : places) {
        if (!scope.nearMisses().hidden().selectsWhole(place.path())) {
          Wildcards member = Wildcards.glob(isExact ? "*" : parts.parts().get(next));
          checkLogicalType(place, member, isExact);
          if (!(isGlob
              && parts.equals(written)
              && scope.globs().leftForLater().contains(place.path()))) {
            checkContents(place, isExact);
          }
          Columns members = next + 1 < parts.parts().size() ? shape.members(place.name) : null;
          if (members != null) {
            walk(members, next);
          }
        }
      }
    }
  }

  private void checkLogicalType(SelectedColumn place, Wildcards member, boolean isExact) {
    Column column = place.column();
    String reason =
        "'"
            + written
            + "' reaches into a logical type, whose other fields may hold the same value. Name the whole column, '"
            + place.path()
            + "'";
    if (column.format().isLogicalStruct()
        && (isExact
            || column.type().members().stream().anyMatch(field -> member.matches(field.name())))) {
      throw new BindFault(reason);
    }
    if (!column.format().hasSchema()) {
      refuse(
          place,
          frame ->
              column.cell().get(frame) instanceof Map<?, ?> map
                  && isLogical(map)
                  && map.keySet().stream().anyMatch(key -> member.matches(String.valueOf(key))),
          reason);
    }
  }

  /** Debezium's geometries and decimals of variable scale, known by their fields. */
  private static boolean isLogical(Map<?, ?> map) {
    return map.containsKey("wkb")
        || (map.size() == 2
            && map.get("scale") instanceof Number
            && map.get("value") instanceof String);
  }

  /** A wildcard meets every column, so it is refused only for those that hold objects. */
  private void checkContents(SelectedColumn place, boolean isExact) {
    Column column = place.column();
    Type type = column.type();
    String reason =
        "'"
            + written
            + "' reaches into a value that is not an object, but an array or JSON text. Name the whole column, '"
            + place.path()
            + "', or use FlattenJson first";
    boolean isArray = type.kind() == Kind.ARRAY;
    if (column.format().hasSchema()
        && (isExact
            ? isArray || type.kind() == Kind.JSON
            : isArray
                && (type.element().kind() == Kind.JSON || !type.element().members().isEmpty()))) {
      throw new BindFault(reason);
    }
    if (isArray || type.isText() || type.kind() == Kind.ANY) {
      refuse(
          place,
          frame -> {
            Object value = column.cell().get(frame);
            return (isExact ? NullUnreachableBefore.isOpaque(value) : holdsObjects(value))
                && applies.test(frame)
                && !scope.policy().marker().matches(value);
          },
          reason);
    }
  }

  private void refuse(SelectedColumn place, Predicate<Frame> when, String reason) {
    scope.refuse(new SelectedColumn(place.shape, place.name, when), reason);
  }

  private static boolean holdsObjects(@Nullable Object value) {
    return value instanceof List<?> items
        ? items.stream().anyMatch(item -> item instanceof Map || holdsObjects(item))
        : NullUnreachableBefore.isOpaque(value)
            && value instanceof String text
            && text.contains("{");
  }

  private static boolean concealsBefore(RuleScope scope) {
    return !scope.isKey() && !scope.shape().format().hasSchema() && !scope.policy().ignoreMissing();
  }

  /**
   * Without a schema, has a {@code before} image give null where one of these paths cannot be
   * followed. Call it ahead of a rule that changes or drops them.
   *
   * @param anyText false if the rule may write beside text that is no JSON
   */
  public static void concealBefore(RuleScope scope, ColumnList columns, boolean anyText) {
    if (!concealsBefore(scope)) {
      return;
    }
    for (ColumnList.Selector selector : columns.selectors()) {
      if (selector instanceof ColumnList.Named named && named.path().parts().size() > 1) {
        concealBefore(scope, named.path(), anyText);
      }
    }
  }

  private static void concealBefore(RuleScope scope, ColumnPath path, boolean anyText) {
    List<SelectedColumn> places = new ColumnResolver(scope).find(path);
    for (int end = 1; end < path.parts().size(); end++) {
      String top = path.join(0, end);
      Column column = scope.shape().get(top);
      List<Accessor> parents =
          SelectedColumn.parents(
              places.stream().filter(place -> place.shape.prefix().startsWith(top + ".")).toList());
      if (column != null && !parents.isEmpty()) {
        Column whole = column.closed();
        Accessor concealed =
            new NullUnreachableBefore(whole.cell(), scope.oneOf(places).cell(), parents, anyText);
        scope.shape().put(top, scope.inSlot(whole.from(concealed)));
      }
    }
  }
}
