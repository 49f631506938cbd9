package io.rowsmith.bind.edit;

import static java.util.Objects.requireNonNull;

import io.rowsmith.bind.scope.Column;
import io.rowsmith.bind.scope.ColumnResolver;
import io.rowsmith.bind.scope.ColumnSelector;
import io.rowsmith.bind.scope.PathValues;
import io.rowsmith.bind.scope.RuleScope;
import io.rowsmith.bind.scope.SelectedColumn;
import io.rowsmith.error.BindFault;
import io.rowsmith.error.DataFault;
import io.rowsmith.expression.ColumnPath;
import io.rowsmith.expression.Expression;
import io.rowsmith.plan.Accessor;
import io.rowsmith.plan.ColumnReader;
import io.rowsmith.plan.Condition;
import io.rowsmith.plan.DueCheck;
import io.rowsmith.plan.ErrorSite;
import io.rowsmith.plan.Frame;
import io.rowsmith.plan.RowCheck;
import io.rowsmith.rule.ColumnList;
import io.rowsmith.rule.Effect;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Binds the checks that make a row a data error. */
public record Validating(RuleScope scope) {
  private static final String NULL_VALUE =
      "a value is required, but it is null. Correct the row at the source";

  public void notNull(ColumnList columns) {
    for (ColumnList item : columns.items()) {
      List<SelectedColumn> selection = new ColumnSelector(scope).select(item, true);
      ColumnPath named = item.single();
      boolean isInItems = selection.stream().anyMatch(selected -> selected.depth() > 0);
      if (named == null && isInItems) {
        selection.forEach(selected -> notNullInItems(List.of(selected), true));
      } else if (named == null) {
        selection.forEach(selected -> notNull(selected.path(), selected.column(), true));
      } else if (isInItems && named.isPlural()) {
        notNullInItems(selection, false);
      } else if (!selection.isEmpty()) {
        notNull(named.toString(), new PathValues(scope).one(selection), false);
      } else if (scope.readsMissingAsNull()) {
        scope.add(
            new RowCheck(scope.site(named.toString(), List.of()), frame -> false, NULL_VALUE));
      }
    }
  }

  private static boolean isValue(@Nullable Object given) {
    if (given instanceof DataFault obstacle) {
      throw obstacle;
    }
    return given != null;
  }

  private void notNullInItems(List<SelectedColumn> selection, boolean mayBeAbsent) {
    String path = PathValues.innermost(selection).get(0).path();
    ErrorSite site = scope.site(path, List.of());
    Accessor values = new PathValues(scope).all(selection, item -> DueCheck.isDue(site, item));
    Predicate<Frame> test =
        frame ->
            ((List<?>) requireNonNull(values.get(frame)))
                .stream().allMatch(value -> Frame.isAbsent(value) ? mayBeAbsent : isValue(value));
    scope.add(new RowCheck(site, test, NULL_VALUE));
    scope.note(Effect.Action.CHECK, List.of(path), "");
  }

  private void notNull(String name, Column column, boolean mayBeAbsent) {
    ColumnReader reader = scope.reader(name, column);
    boolean ignoresMissing = scope.commonOptions().ignoreMissing() && scope.columns().isOpen();
    Accessor accessor = column.accessor();
    // The marker passes: it stands for a value that is there.
    Predicate<Frame> test =
        frame -> {
          Object value = accessor.get(frame);
          return Frame.isAbsent(value)
              ? mayBeAbsent || (ignoresMissing && frame.event.envelopeOp() != null)
              : isValue(value);
        };
    scope.add(new RowCheck(scope.site(reader.name(), List.of(reader)), test, NULL_VALUE));
    scope.effect(Effect.Action.CHECK, List.of(reader), "");
  }

  public void holds(Expression expression) {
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

  public void oneOf(List<ColumnPath> names) {
    List<ColumnReader> found =
        names.stream().map(new ColumnResolver(scope)::reader).filter(Objects::nonNull).toList();
    String all = names.stream().map(name -> "'" + name + "'").collect(Collectors.joining(", "));
    BindFault none =
        new BindFault(
            "there is no column by any of the names " + all + ". Add its new name to 'source'");
    BindFault several =
        new BindFault(
            "'source' gives "
                + all
                + " as names of one column, but more than one of them exists. Give each an entry of its own");
    boolean mayLack = scope.commonOptions().ignoreMissing();
    if (!scope.columns().isOpen() && (found.size() > 1 || (found.isEmpty() && !mayLack))) {
      throw found.isEmpty() ? none : several;
    }
    if (scope.columns().isOpen()) {
      ErrorSite site = scope.site();
      scope.add(
          event -> {
            Frame after = event.after;
            if (after != null) {
              int present = 0;
              for (ColumnReader column : found) {
                present += column.isAbsent(after) ? 0 : 1;
              }
              if (present > 1 || (present == 0 && !mayLack)) {
                throw site.failure(present == 0 ? none : several, after);
              }
            }
          });
    }
    scope.effect(Effect.Action.CHECK, found, "");
  }
}
