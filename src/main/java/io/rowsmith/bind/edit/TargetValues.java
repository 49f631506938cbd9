package io.rowsmith.bind.edit;

import io.rowsmith.bind.scope.Column;
import io.rowsmith.bind.scope.ColumnEdits;
import io.rowsmith.bind.scope.ColumnEdits.ColumnValues;
import io.rowsmith.bind.scope.ColumnResolver;
import io.rowsmith.bind.scope.Entrances;
import io.rowsmith.bind.scope.PathValues;
import io.rowsmith.bind.scope.RuleScope;
import io.rowsmith.bind.scope.SelectedColumn;
import io.rowsmith.error.BindFault;
import io.rowsmith.expression.ColumnPath;
import io.rowsmith.plan.Accessor;
import io.rowsmith.plan.Compute;
import io.rowsmith.rule.ColumnList;
import io.rowsmith.rule.Effect.Action;
import io.rowsmith.type.Type;
import io.rowsmith.type.Types;
import java.util.List;

/**
 * The values that are written to a target.
 *
 * @param isPerItem whether they are worked out in the frames of an array's items
 */
record TargetValues(RuleScope scope, ColumnValues values, boolean isPerItem) {
  /** Where a result goes; nowhere if this binds the key and the target is not part of it. */
  static List<SelectedColumn> selection(RuleScope scope, ColumnPath target, boolean repeatable) {
    ColumnResolver writing =
        new ColumnResolver(scope, new Entrances(scope, Entrances.Intent.WRITE, ColumnList.NONE));
    if (!scope.isKey()) {
      return writing.target(target);
    }
    List<SelectedColumn> selection = writing.find(target);
    // A target is written whether or not a key has it, so no record needs to be asked.
    selection.forEach(
        selected -> scope.checkKeyChange(new SelectedColumn(scope.columns(), selected.path())));
    if (!selection.isEmpty() && !repeatable) {
      throw new BindFault(
          "'"
              + target
              + "' is a key column, so even with key.changes=allow it must come out the same every time, and this rule may not");
    }
    return selection;
  }

  /** A row for which a skippable accessor gives no value keeps what it has in the target. */
  void writeTo(List<SelectedColumn> targets, boolean skippable) {
    SelectedColumn first = PathValues.innermost(targets).get(0);
    boolean existed =
        first.exists()
            && (scope.hasSchema()
                || values.reads().stream().anyMatch(read -> read.name().equals(first.path())));
    scope.effect(existed ? Action.CHANGE : Action.ADD, values.reads(), first.path());
    ColumnEdits edits = new ColumnEdits(scope);
    for (SelectedColumn selected : targets) {
      Column column =
          edits.changed(
              selected, selected.depth() > 0 && !isPerItem ? forItems(selected) : values, null);
      Column.Position position = column.position();
      Column written = column.at(new Column.Position(position.order(), position.keys(), true));
      boolean keepsOld = skippable && !selected.columns.storage().hasSchema();
      edits.replace(selected, keepsOld ? edits.orElseOld(written, selected) : written);
    }
  }

  /** Computes a result once for the row, and hands it to each item. */
  private ColumnValues forItems(SelectedColumn target) {
    Type type = values.type();
    Accessor slot =
        scope.compute(
            scope.columns(),
            scope.site(target.path(), values.reads()),
            values.accessor(),
            new Compute.Product(
                type,
                !scope.isKeyColumn(target),
                false,
                values.nullable() ? null : Types.zero(type)));
    return new ColumnValues(List.of(), type, values.nullable(), item -> slot.get(item.top()));
  }
}
