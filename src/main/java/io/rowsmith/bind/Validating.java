package io.rowsmith.bind;

import io.rowsmith.bind.scope.Column;
import io.rowsmith.bind.scope.ColumnSelector;
import io.rowsmith.bind.scope.RuleScope;
import io.rowsmith.bind.scope.SelectedColumn;
import io.rowsmith.expression.Expression;
import io.rowsmith.plan.Accessor;
import io.rowsmith.plan.ColumnReader;
import io.rowsmith.plan.Condition;
import io.rowsmith.plan.Frame;
import io.rowsmith.plan.RowCheck;
import io.rowsmith.rule.ColumnList;
import io.rowsmith.rule.Effect;
import java.util.List;
import java.util.function.Predicate;

/** Binds the checks that make a row a data error. */
record Validating(RuleScope scope) {
  private static final String REQUIRED =
      "a value is required, but it is null. Correct the row at the source";

  void notNull(ColumnList columns) {

    for (ColumnList.Selector selector : columns.selectors()) {
      List<SelectedColumn> places =
          new ColumnSelector(scope).select(new ColumnList(List.of(selector)), true);
      if (selector instanceof ColumnList.Named named && !places.isEmpty()) {
        notNull(named.path().toString(), scope.oneOf(places), false);
      } else if (selector instanceof ColumnList.Named named && scope.readsMissingAsNull()) {
        scope.add(
            new RowCheck(scope.site(named.path().toString(), List.of()), frame -> false, REQUIRED));
      } else {
        places.forEach(place -> notNull(place.path(), place.column(), true));
      }
    }
  }

  private void notNull(String name, Column column, boolean mayBeAbsent) {
    ColumnReader reader = scope.reader(name, column);
    boolean ignoresMissing = scope.policy().ignoreMissing() && scope.shape().isOpen();
    Accessor cell = column.cell();
    // The marker passes: it stands for a value that is there.
    Predicate<Frame> test =
        frame -> {
          Object value = cell.get(frame);
          return Frame.isAbsent(value)
              ? mayBeAbsent || (ignoresMissing && frame.event.envelopeOp() != null)
              : value != null;
        };
    scope.add(new RowCheck(scope.site(reader.name(), List.of(reader)), test, REQUIRED));
    scope.effect(Effect.Action.CHECK, List.of(reader), "");
  }

  void holds(Expression expression) {
    Condition condition = Inputs.condition(scope, expression.conjuncts());
    if (condition != null) {
      scope.add(
          new RowCheck(
              condition.site(),
              condition::holds,
              "the row does not meet the check ("
                  + expression.text()
                  + "). Correct it at the source"));
      scope.effect(Effect.Action.CHECK, condition.site().reads(), "");
    }
  }
}
