package io.rowsmith.bind.edit;

import io.rowsmith.bind.scope.Column;
import io.rowsmith.bind.scope.PathValues;
import io.rowsmith.bind.scope.RuleScope;
import io.rowsmith.bind.scope.SelectedColumn;
import io.rowsmith.plan.Accessor;
import io.rowsmith.plan.ColumnReader;
import io.rowsmith.plan.Compute;
import io.rowsmith.plan.ErrorSite;
import io.rowsmith.rule.Effect.Action;
import io.rowsmith.type.Type;
import io.rowsmith.type.Types;
import java.util.List;

/**
 * The values that are written to a target.
 *
 * @param isPerItem whether they are worked out in the frames of an array's items
 */
record TargetValues(
    List<ColumnReader> reads, Type type, boolean nullable, Accessor value, boolean isPerItem) {
  /** A row for which a skippable cell gives no value keeps what it has in the target. */
  void writeTo(RuleScope scope, List<SelectedColumn> targets, boolean skippable) {
    SelectedColumn first = PathValues.innermost(targets).get(0);
    boolean existed =
        first.shape.get(first.name) != null
            && (scope.hasSchema()
                || reads.stream().anyMatch(read -> read.name().equals(first.path())));
    scope.effect(existed ? Action.CHANGE : Action.ADD, reads, first.path());
    for (SelectedColumn place : targets) {
      TargetValues own = place.depth() > 0 && !isPerItem ? forItems(scope, place) : this;
      Column column =
          scope.computed(place, false, own.reads(), own.type(), own.nullable(), null, own.value());
      Column.Position position = column.position();
      Column written = column.at(new Column.Position(position.order(), position.keys(), true));
      scope.replace(
          place,
          skippable && !place.shape.format().hasSchema()
              ? scope.orElseOld(written, place)
              : written);
    }
  }

  /** Computes a result once for the row, and hands it to each item. */
  private TargetValues forItems(RuleScope scope, SelectedColumn target) {
    ErrorSite site = scope.site(target.path(), reads);
    Object standIn = nullable ? null : Types.zero(type);
    Compute.Product product = new Compute.Product(type, !scope.isKeyColumn(target), false, standIn);
    Accessor slot = scope.compute(scope.shape(), site, value, product);
    return new TargetValues(List.of(), type, nullable, item -> slot.get(item.top()), true);
  }
}
