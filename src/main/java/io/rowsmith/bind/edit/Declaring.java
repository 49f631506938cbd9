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
    Columns columns = scope.columns();
    if (scope.isKey() && columns.names().isEmpty()) {
      return;
    }
    for (SelectedColumn selected : scope.everything(columns)) {
      if (!declared.containsKey(selected.name)) {
        unlisted(selected, dropsUnlisted);
      }
    }
    Map<String, ColumnReader> readers = new HashMap<>();
    Set<String> hashed = new HashSet<>();
    for (String name : declared.keySet()) {
      SelectedColumn selected = new SelectedColumn(columns, name);
      if (selected.exists()) {
        readers.put(name, scope.reader(selected));
        hashed.addAll(scope.isHashed(selected) ? Set.of(name) : Set.of());
      }
    }
    columns.restart(columns.storage().emptyStruct(schemaName(), !scope.isKey()));
    declared.forEach(
        (name, conversion) -> {
          ColumnReader reader = readers.get(name);
          if (reader == null && scope.isKey()) {
            return;
          }
          List<ColumnReader> reads = reader == null ? List.of() : List.of(reader);
          Accessor converted = reader == null ? frame -> null : conversion.over(reader);
          Accessor accessor =
              frame -> {
                Object value = converted.get(frame);
                return Frame.isAbsent(value) ? null : value;
              };
          Column column =
              new ColumnEdits(scope).added(columns, name, reads, conversion.type(), accessor);
          boolean isHash = hashed.contains(name) && conversion.type().isText();
          columns.put(name, column.in(column.storage().hashed(isHash)));
          scope.effect(reader == null ? Action.ADD : Action.CHANGE, reads, name);
        });
  }

  /** A plain row is not named as Debezium's are, since it would then count as unwrapped. */
  private String schemaName() {
    return scope.input().table().topic()
        + (scope.isKey() ? ".Key" : scope.draft().isEnvelope() ? ".Value" : ".Row");
  }

  private void unlisted(SelectedColumn selected, boolean drops) {
    String absent = "'schema' does not list the column '" + selected.name + "'.";
    if (scope.isKey()) {
      scope.refuse(selected, absent + " It is in the key, so add it");
    } else if (!drops) {
      refuse(
          selected,
          absent
              + Suggestions.didYouMean(selected.name, declared.keySet())
              + " Add it, or set unlisted.columns=drop");
    } else if (scope.belongsToConnector(selected.name)) {
      scope.refuse(
          selected,
          absent + " It tells of the change, so add it, or drop it by name in DropColumns");
    } else {
      declared.keySet().stream()
          .filter(name -> Suggestions.fold(name).equals(Suggestions.fold(selected.name)))
          .forEach(name -> refuseSlip(selected, name));
      new Dropping(scope).drop(selected);
    }
  }

  /** Dropping {@code Email} beside an empty {@code email} would lose the column in silence. */
  private void refuseSlip(SelectedColumn selected, String listed) {
    Column meant = selected.columns.get(listed);
    scope.refuse(
        selected.when(frame -> meant == null || Frame.isAbsent(meant.accessor().get(frame))),
        "there is no column '" + listed + "'. Did you mean '" + selected.name + "' in 'schema'?");
  }

  /** Where each row has its own columns, one too many is a fault of that row alone. */
  private void refuse(SelectedColumn selected, String reason) {
    if (selected.columns.isOpen()) {
      Accessor accessor = selected.column().accessor();
      scope.add(
          new RowCheck(
              scope.site(selected.name, List.of()),
              frame -> Frame.isAbsent(accessor.get(frame)),
              reason));
    } else {
      scope.refuse(selected, reason);
    }
  }
}
