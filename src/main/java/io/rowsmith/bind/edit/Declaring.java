package io.rowsmith.bind.edit;

import io.rowsmith.bind.scope.Column;
import io.rowsmith.bind.scope.ColumnEdits;
import io.rowsmith.bind.scope.Columns;
import io.rowsmith.bind.scope.RuleScope;
import io.rowsmith.bind.scope.SelectedColumn;
import io.rowsmith.error.Suggestions;
import io.rowsmith.plan.Accessor;
import io.rowsmith.plan.ColumnReader;
import io.rowsmith.plan.Frame;
import io.rowsmith.plan.RowCheck;
import io.rowsmith.rule.Effect.Action;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Turns a row or key into a struct of declared columns, whether or not it had a schema. Later rules
 * see that schema.
 *
 * @param declared the columns in order, each with the conversion to its type
 */
public record Declaring(RuleScope scope, Map<String, Conversion> declared) {
  public void bind(boolean dropsUnlisted) {
    Columns shape = scope.shape();
    if (scope.isKey() && shape.names().isEmpty()) {
      return;
    }
    for (SelectedColumn place : scope.everything(shape)) {
      if (!declared.containsKey(place.name)) {
        unlisted(place, dropsUnlisted);
      }
    }
    Map<String, ColumnReader> readers = new HashMap<>();
    Set<String> hashed = new HashSet<>();
    for (String name : declared.keySet()) {
      SelectedColumn place = new SelectedColumn(shape, name);
      if (place.exists()) {
        readers.put(name, scope.reader(place));
        hashed.addAll(scope.isHashed(place) ? Set.of(name) : Set.of());
      }
    }
    shape.restart(shape.format().emptyStruct(schemaName(), !scope.isKey()));
    declared.forEach(
        (name, conversion) -> {
          ColumnReader reader = readers.get(name);
          if (reader == null && scope.isKey()) {
            return;
          }
          List<ColumnReader> reads = reader == null ? List.of() : List.of(reader);
          Accessor converted = reader == null ? frame -> null : conversion.over(reader);
          Accessor cell =
              frame -> {
                Object value = converted.get(frame);
                return Frame.isAbsent(value) ? null : value;
              };
          Column column = new ColumnEdits(scope).added(shape, name, reads, conversion.type(), cell);
          boolean isHash = hashed.contains(name) && conversion.type().isText();
          shape.put(name, column.in(column.format().hashed(isHash)));
          scope.effect(reader == null ? Action.ADD : Action.CHANGE, reads, name);
        });
  }

  /** A plain row is not named as Debezium's are, since it would then count as unwrapped. */
  private String schemaName() {
    return scope.input().table().topic()
        + (scope.isKey() ? ".Key" : scope.draft().isEnvelope() ? ".Value" : ".Row");
  }

  private void unlisted(SelectedColumn place, boolean drops) {
    String absent = "'schema' does not list the column '" + place.name + "'.";
    if (scope.isKey()) {
      scope.refuse(place, absent + " It is in the key, so add it");
    } else if (!drops) {
      refuse(
          place,
          absent
              + Suggestions.didYouMean(place.name, declared.keySet())
              + " Add it, or set unlisted.columns=drop");
    } else if (scope.belongsToConnector(place.name)) {
      scope.refuse(
          place, absent + " It tells of the change, so add it, or drop it by name in DropColumns");
    } else {
      declared.keySet().stream()
          .filter(name -> Suggestions.fold(name).equals(Suggestions.fold(place.name)))
          .forEach(name -> refuseSlip(place, name));
      new Dropping(scope).drop(place);
    }
  }

  /** Dropping {@code Email} beside an empty {@code email} would lose the column in silence. */
  private void refuseSlip(SelectedColumn place, String listed) {
    Column meant = place.shape.get(listed);
    scope.refuse(
        place.when(frame -> meant == null || Frame.isAbsent(meant.cell().get(frame))),
        "there is no column '" + listed + "'. Did you mean '" + place.name + "' in 'schema'?");
  }

  /** Where each row has its own columns, one too many is a fault of that row alone. */
  private void refuse(SelectedColumn place, String reason) {
    if (place.shape.isOpen()) {
      Accessor cell = place.column().cell();
      scope.add(
          new RowCheck(
              scope.site(place.name, List.of()), frame -> Frame.isAbsent(cell.get(frame)), reason));
    } else {
      scope.refuse(place, reason);
    }
  }
}
