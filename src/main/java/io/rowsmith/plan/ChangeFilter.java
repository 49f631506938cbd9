package io.rowsmith.plan;

import io.rowsmith.bind.Planner;
import io.rowsmith.bind.scope.RuleScope;
import io.rowsmith.expression.Expression;
import io.rowsmith.rule.Effect;

/** Drops the creates, updates and deletes that fail a condition. Tombstones and truncates pass. */
public record ChangeFilter(Condition condition, Planner.Slots slots) implements Operation {
  public static void bind(RuleScope binding, Expression expression) {
    Condition condition = Condition.bind(binding, expression.conjuncts());
    if (condition != null) {
      binding.add(new ChangeFilter(condition, binding.planner().rowSlots()));
      binding.effect(Effect.Action.FILTER, condition.site().reads(), "");
    }
  }

  @Override
  public void run(Event event) {
    if (!passes(event)) {
      event.drop(condition.site().rule());
    }
  }

  private boolean passes(Event event) {
    if (event.after != null) {
      return condition.holds(event.after);
    }
    if (!event.isDelete()) {
      return true;
    }
    Frame before =
        event.before != null
            ? event.before
            : new Frame(event, Frame.Image.BEFORE, null, slots.count());
    return !Boolean.FALSE.equals(condition.tryHolds(before));
  }
}
