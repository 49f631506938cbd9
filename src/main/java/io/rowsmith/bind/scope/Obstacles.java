package io.rowsmith.bind.scope;

import io.rowsmith.error.BindFault;
import io.rowsmith.error.DataFault;
import io.rowsmith.error.Suggestions;
import io.rowsmith.expression.ColumnPath;
import io.rowsmith.plan.Frame;
import io.rowsmith.text.Wildcards;
import io.rowsmith.type.Json;
import io.rowsmith.type.Kind;
import io.rowsmith.type.Type;
import io.rowsmith.type.json.JsonText;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** Refuses a hiding path or glob at a column whose type keeps it from its value. */
record Obstacles(RuleScope scope, Descent step) {

  /** A logical type may hold the same value in another form. */
  void refuseLogicalType() {
    Column column = step.column();
    Wildcards member = Wildcards.glob(step.isExact() ? "*" : next());
    String reason =
        reaches("a logical type, whose other fields may hold the same value")
            + ". Name the whole column, '"
            + step.holder().path()
            + "'";
    if (column.storage().isLogicalStruct()
        && (step.isExact()
            || column.type().members().stream().anyMatch(field -> member.matches(field.name())))) {
      throw new BindFault(reason);
    }
    if (!column.storage().hasSchema()) {
      scope.refuse(
          step.holder().when(null),
          frame ->
              column.accessor().get(frame) instanceof Map<?, ?> map
                  && isLogical(map)
                  && map.keySet().stream().anyMatch(key -> member.matches(String.valueOf(key))),
          reason);
    }
  }

  /** Debezium's geometries and decimals of variable scale, known by their fields. */
  private static boolean isLogical(Map<?, ?> map) {
    return map.containsKey("wkb")
        || (map.containsKey("scale")
            && map.size() == 2
            && map.get("scale") instanceof Number
            && map.get("value") instanceof String);
  }

  /**
   * For a column that has no members or items. A wildcard meets every column, so it is refused only
   * for an array of objects.
   *
   * @param evenIfScalar false if the path may name a new column beside a single value
   */
  void refuseType(boolean evenIfScalar) {
    Type type = step.column().type();
    boolean isArray = type.kind() == Kind.ARRAY;
    boolean isRefused =
        step.isExact()
            ? evenIfScalar || !type.members().isEmpty()
            : isArray
                && (type.element().kind() == Kind.JSON || !type.element().members().isEmpty());
    // Whether the path names another column is for the row to tell, and not for its key.
    if (isRefused && !scope.isKey()) {
      String column = step.holder().path();
      scope.refuse(
          step.holder(),
          isArray
              ? reaches("a value that is not an object, but an array")
                  + ". Its items are '"
                  + column
                  + "[*]'"
              : reaches("a value that is not " + (step.byItems() ? "an array" : "an object"))
                  + ": '"
                  + column
                  + "' is "
                  + type
                  + ". Name the whole column");
    }
  }

  /** For a target that is written beside a plain string, and may have been meant to be inside. */
  void refuseDocuments() {
    refuseContainers(
        scope,
        step.holder(),
        frame -> true,
        reaches("a string that holds JSON, where it could also name a new column")
            + ". To write inside, first cast '"
            + step.holder().path()
            + "' to json. For a new column, put its name in backticks");
  }

  /** Fails the records in which a column holds an object or an array, in whatever form. */
  static void refuseContainers(
      RuleScope scope, SelectedColumn selected, Predicate<Frame> applies, String reason) {
    Column column = selected.column();
    if (column.storage().hasSchema() && column.type().kind() == Kind.ARRAY) {
      throw new BindFault(reason);
    }
    scope.refuse(
        selected,
        frame -> {
          Object value = column.accessor().get(frame);
          return (value instanceof List
                  || value instanceof Map
                  || (value instanceof String text && JsonText.opening(text) != 0))
              && applies.test(frame);
        },
        reason);
  }

  /**
   * Whether the column's default, which goes out in its schema, surely has nothing that the path
   * could select.
   *
   * @param selectsOnlyItsKey false if the rule also bears on the keys that it does not name
   */
  boolean sparesDefault(boolean selectsOnlyItsKey) {
    Object value = step.column().storage().defaultValue();
    try {
      value =
          value instanceof String text && JsonText.opening(text) != 0 ? Json.parse(text) : value;
    } catch (DataFault malformed) {
      return false;
    }
    if (value instanceof Map<?, ?> map) {
      return map.isEmpty()
          || (selectsOnlyItsKey
              && !step.isGlob()
              && !step.byItems()
              && map.entrySet().stream().allMatch(this::isUnrelated));
    }
    return !(value instanceof List<?> items) || items.isEmpty();
  }

  private boolean isUnrelated(Map.Entry<?, ?> member) {
    String key = ColumnPath.unquoted(String.valueOf(member.getKey())).join(0, 1);
    return !(member.getValue() instanceof Map || member.getValue() instanceof List)
        && !next().startsWith(key)
        && !Suggestions.isNearMiss(next(), key);
  }

  private String next() {
    return step.path().segments().get(step.next()).text();
  }

  private String reaches(String what) {
    return "'" + step.path() + "' reaches into " + what;
  }
}
