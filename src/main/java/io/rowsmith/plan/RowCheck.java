package io.rowsmith.plan;

import io.rowsmith.bind.scope.ColumnResolver;
import io.rowsmith.bind.scope.RuleScope;
import io.rowsmith.bind.scope.SelectedColumn;
import io.rowsmith.error.DataFault;
import io.rowsmith.expression.Expression;
import io.rowsmith.rule.ColumnList;
import io.rowsmith.rule.Effect;
import java.util.List;
import java.util.function.Predicate;

/**
 * Makes a row that breaks a rule a data error. Only {@code after} images and plain rows are judged.
 */
public record RowCheck(ErrorSite site, Predicate<Frame> test, String complaint)
    implements Operation {
  public static void notNull(RuleScope binding, ColumnList columns) {
    ColumnResolver lookup = new ColumnResolver(binding);
    for (ColumnList.Selector selector : columns.selectors()) {
      List<SelectedColumn> places = lookup.select(new ColumnList(List.of(selector)), true);
      if (selector instanceof ColumnList.Named named && !places.isEmpty()) {
        notNull(binding, binding.reader(named.path().toString(), binding.oneOf(places)), false);
      } else {
        places.forEach(place -> notNull(binding, binding.reader(place), true));
      }
    }
  }

  private static void notNull(RuleScope binding, ColumnReader reader, boolean mayBeAbsent) {
    boolean ignoresMissing = binding.policy().ignoreMissing() && binding.shape().isOpen();
    Accessor cell = reader.column().cell();
    // The marker passes: it stands for a value that is there.
    Predicate<Frame> test =
        frame -> {
          Object value = cell.get(frame);
          return Frame.isAbsent(value)
              ? mayBeAbsent || (ignoresMissing && frame.event.envelopeOp() != null)
              : value != null;
        };
    binding.add(
        new RowCheck(
            binding.site(reader.name(), List.of(reader)),
            test,
            "a value is required, but it is null. Correct the row at the source"));
    binding.effect(Effect.Action.CHECK, List.of(reader), "");
  }

  public static void holds(RuleScope binding, Expression expression) {
    Condition condition = Condition.bind(binding, expression.conjuncts());
    if (condition != null) {
      binding.add(
          new RowCheck(
              condition.site(),
              condition::holds,
              "the row does not meet the check ("
                  + expression.text()
                  + "). Correct it at the source"));
      binding.effect(Effect.Action.CHECK, condition.site().reads(), "");
    }
  }

  @Override
  public void run(Event event) {
    Frame after = event.after;
    if (after != null && !test.test(after)) {
      throw site.failure(new DataFault(complaint), after);
    }
  }
}
