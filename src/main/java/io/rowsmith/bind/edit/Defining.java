package io.rowsmith.bind.edit;

import io.rowsmith.bind.guard.HashedColumns;
import io.rowsmith.bind.scope.Column;
import io.rowsmith.bind.scope.ColumnEdits.ColumnValues;
import io.rowsmith.bind.scope.ColumnResolver;
import io.rowsmith.bind.scope.KeyView;
import io.rowsmith.bind.scope.Leftovers;
import io.rowsmith.bind.scope.RuleScope;
import io.rowsmith.bind.scope.SelectedColumn;
import io.rowsmith.error.BindFault;
import io.rowsmith.error.Suggestions;
import io.rowsmith.expression.ColumnPath;
import io.rowsmith.expression.Expression;
import io.rowsmith.function.BoundExpression;
import io.rowsmith.function.Evaluator;
import io.rowsmith.plan.Accessor;
import io.rowsmith.plan.Frame;
import io.rowsmith.plan.MissingColumn;
import io.rowsmith.rule.Effect.Action;
import io.rowsmith.rule.RuleFailure;
import io.rowsmith.type.Kind;
import io.rowsmith.type.Storable;
import io.rowsmith.type.Text;
import io.rowsmith.type.Type;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Gives a column its values from a formula. */
public record Defining(RuleScope scope) {
  /** Gives the key a new column, if its value follows from the table's name and the old key. */
  public void extendKey(ColumnPath target, Expression expression) {
    KeyView key = scope.draft().key();
    if (scope.isKey()
        && key != null
        && !key.isValue()
        && target.size() == 1
        && new ColumnResolver(scope).find(target).isEmpty()
        && Dependence.of(expression.root(), scope.keyNames()) != Dependence.EVENT) {
      write(target, new ColumnResolver(scope).target(target), Formula.of(expression));
    } else {
      define(target, expression);
    }
  }

  public void define(ColumnPath target, Expression expression) {
    HashedColumns hashed = new HashedColumns(scope);
    hashed.check(expression.root());
    boolean givesHash = hashed.givesHash(expression.root());
    scope
        .draft()
        .effectsOf(() -> define(target, Formula.of(expression)))
        .forEach(effect -> scope.draft().note(effect.by(expression)));
    if (givesHash) {
      new ColumnResolver(scope)
          .find(target).stream()
              .filter(selected -> selected.column().type().isText())
              .forEach(hashed::mark);
    }
  }

  public void define(ColumnPath target, Formula formula) {
    write(target, TargetValues.selection(scope, target, formula.isRepeatable()), formula);
  }

  private void write(ColumnPath target, List<SelectedColumn> targets, Formula formula) {
    if (targets.isEmpty()) {
      return;
    }
    Inputs inputs = new Inputs(scope);
    BoundExpression expression;
    try {
      expression = formula.binding().apply(inputs);
    } catch (BindFault fault) {
      throw new RuleFailure(scope.rule(), target.toString(), fault);
    }
    Predicate<Frame> skipped = inputs.allMissingInRow();
    if (!scope.isKey() && (inputs.allMissing() || skipped != null)) {
      refuseSlips(target, skipped);
    }
    if (inputs.allMissing()) {
      return;
    }
    SelectedColumn first = targets.get(0);
    Column old = first.columns.get(first.name);
    Column whole = inputs.wholeColumn(expression);
    // To overwrite a column with itself would hide nothing, so such a copy is meant as one.
    if (whole == null
        || !Suggestions.fold(inputs.reads().get(0).name()).equals(Suggestions.fold(first.path()))) {
      new Leftovers(scope).mayAdd(target, targets);
    }
    boolean needsType = first.columns.storage().hasSchema();
    if (whole != null && needsType && !whole.storage().hasSchema()) {
      // A value from JSON text has no type, but it has a text.
      expression = expression.map(Type.STRING, Text::of);
    } else if (whole != null && old == null && needsType && first.depth() == 0) {
      first.columns.put(
          first.name, scope.inSlot(whole).renamed().optional().at(first.columns.end()));
      scope.effect(Action.ADD, inputs.reads(), first.path());
      return;
    }
    Type type =
        expression.type().kind() == Kind.NULL && old != null
            ? old.closed().type()
            : storedType(expression.type(), needsType);
    Evaluator evaluator =
        Storable.isChecked(type)
            ? expression.map(type, value -> Storable.check(value, type)).evaluator()
            : expression.evaluator();
    Accessor accessor =
        skipped == null
            ? evaluator::evaluate
            : frame -> skipped.test(frame) ? Frame.ABSENT : evaluator.evaluate(frame);
    new TargetValues(
            scope, new ColumnValues(inputs.reads(), type, expression.nullable(), accessor), false)
        .writeTo(targets, skipped != null);
  }

  /** A column of nothing but nulls still needs a type. */
  private static Type storedType(Type type, boolean needsType) {
    if (type.kind() == Kind.ANY && needsType) {
      throw new BindFault("the result's type cannot be known from the schema. Cast it");
    }
    return type.kind() == Kind.ARRAY
        ? Type.array(storedType(type.element(), needsType))
        : type.kind() == Kind.NULL ? Type.STRING : type;
  }

  /**
   * Refuses to skip an overwrite, which would leave the column raw, for want of a column that is a
   * near miss of it.
   *
   * @param skipped tells the rows that lack all that the formula reads; null if the table does
   */
  private void refuseSlips(ColumnPath target, @Nullable Predicate<Frame> skipped) {
    for (String slip : scope.nearMisses().slipsFor(target.toString())) {
      String reason =
          MissingColumn.misspelt(ColumnPath.exactly(slip), target.toString()).getMessage();
      new ColumnResolver(scope)
          .find(target)
          .forEach(
              selected ->
                  scope.refuse(
                      selected.when(skipped == null ? null : frame -> skipped.test(frame.top())),
                      reason));
    }
  }
}
