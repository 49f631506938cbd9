package io.rowsmith.bind.edit;

import static java.util.Objects.requireNonNull;

import io.rowsmith.bind.guard.HashedColumns;
import io.rowsmith.bind.scope.Column;
import io.rowsmith.bind.scope.ColumnResolver;
import io.rowsmith.bind.scope.ColumnSelector;
import io.rowsmith.bind.scope.Entrances;
import io.rowsmith.bind.scope.KeyView;
import io.rowsmith.bind.scope.PathValues;
import io.rowsmith.bind.scope.RuleScope;
import io.rowsmith.bind.scope.SelectedColumn;
import io.rowsmith.error.BindFault;
import io.rowsmith.error.Suggestions;
import io.rowsmith.expression.ColumnPath;
import io.rowsmith.expression.Expression;
import io.rowsmith.function.BoundExpression;
import io.rowsmith.function.Evaluator;
import io.rowsmith.plan.Accessor;
import io.rowsmith.plan.ColumnReader;
import io.rowsmith.plan.Frame;
import io.rowsmith.plan.MissingColumn;
import io.rowsmith.rule.ColumnList;
import io.rowsmith.rule.Effect;
import io.rowsmith.rule.Effect.Action;
import io.rowsmith.rule.RuleFailure;
import io.rowsmith.type.Kind;
import io.rowsmith.type.Storable;
import io.rowsmith.type.Text;
import io.rowsmith.type.Type;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Gives columns new values: by converting each value of a column, or from a formula. */
public final class ValueWriting {
  private final RuleScope scope;
  private final ColumnResolver resolver;
  private final HashedColumns hashed;
  private final Set<String> convertedPaths = new HashSet<>();

  public ValueWriting(RuleScope scope) {
    this.scope = scope;
    this.resolver = new ColumnResolver(scope);
    this.hashed = new HashedColumns(scope);
  }

  public void convert(
      ColumnList columns,
      @Nullable ColumnPath target,
      Function<ColumnReader, Conversion> rule,
      boolean hashes) {
    ColumnPath source = columns.single();
    if (target == null || source == null || target.equals(source)) {
      for (SelectedColumn place : ColumnSelector.toEdit(scope, columns)) {
        convert(place, rule);
        // A type selects a column without a schema in some rows only.
        if (hashes
            && (place.guard == null
                || !place.shape.prefix().isEmpty()
                || place.name.contains("."))) {
          hashed.mark(place);
        }
      }
      return;
    }
    List<SelectedColumn> targets = writable(target, true);
    List<SelectedColumn> sources = targets.isEmpty() ? List.of() : resolver.required(source);
    if (sources.isEmpty()) {
      if (scope.isKey() && !targets.isEmpty()) {
        throw RuleScope.notFromKey(source.toString());
      }
      if (!scope.fillsMissing()) {
        return;
      }
    }
    boolean isPerItem = !sources.isEmpty() && source.isPlural() && target.isPlural();
    if (isPerItem) {
      sources = PathValues.innermost(sources);
      targets = PathValues.innermost(targets);
      if (!sources.get(0).isInSameFrames(targets.get(0))) {
        throw new BindFault("'" + target + "' must lie in the same array as '" + source + "'");
      }
    }
    Column column =
        isPerItem
            ? PathValues.either(sources.stream().map(SelectedColumn::column).toList())
            : sources.isEmpty() ? new PathValues(scope).nulls() : scope.oneOf(sources);
    ColumnReader reader = scope.reader(source.toString(), column);
    Conversion conversion = conversion(reader, rule);
    if (sources.isEmpty() && conversion.type().kind() == Kind.ANY) {
      define(target, Expression.parse("null"));
      return;
    }
    boolean nullable =
        conversion.nullable()
            || sources.isEmpty()
            || column.format().isOptional()
            || !sources.get(0).shape.prefix().isEmpty();
    if (scope
        .rule()
        .step()
        .conceals(
            new Effect(scope.rule(), Action.ADD, List.of(reader.name()), target.toString()))) {
      scope.draft().leftovers().mayAdd(scope, target, targets);
    }
    Accessor converted = conversion.over(reader);
    boolean skipsAbsent = !scope.readsMissingAsNull();
    new TargetValues(
            List.of(reader),
            conversion.type(),
            nullable,
            skipsAbsent
                ? converted
                : frame -> reader.isAbsent(frame) ? conversion.ifNull() : converted.get(frame),
            isPerItem)
        .writeTo(scope, targets, skipsAbsent);
    for (SelectedColumn place : scope.hasSchema() ? targets : List.<SelectedColumn>of()) {
      if (place.guard == null) {
        place.shape.put(
            place.name, conversion.inItsFormat(requireNonNull(place.shape.get(place.name))));
      }
    }
    if (hashes) {
      targets.forEach(hashed::mark);
    }
  }

  public void convert(SelectedColumn place, Function<ColumnReader, Conversion> rule) {
    ColumnReader reader = scope.reader(place);
    Conversion conversion = conversion(reader, rule);
    boolean staysHashed = scope.isHashed(place) && conversion.keepsHashes();
    if (!conversion.oneToOne()) {
      scope.checkKeyChange(place);
    }
    Column results =
        scope.computed(
            place,
            false,
            List.of(reader),
            conversion.type(),
            conversion.nullable(),
            conversion.convertDefault(reader),
            conversion.over(reader));
    // Without a schema, a type selects a column in some rows only, so nothing holds for all.
    scope.replace(
        place,
        place.guard == null || scope.hasSchema() ? conversion.inItsFormat(results) : results);
    if (staysHashed) {
      hashed.mark(place);
    }
    // Without a schema one path has several readings, of which a row meets only one.
    if (convertedPaths.add(place.path())) {
      scope.effect(Action.CHANGE, List.of(reader), place.path());
    }
  }

  private Conversion conversion(ColumnReader reader, Function<ColumnReader, Conversion> rule) {
    try {
      return rule.apply(reader);
    } catch (BindFault fault) {
      throw new RuleFailure(scope.rule(), reader.name(), fault);
    }
  }

  /** Gives the key a new column, if its value follows from the table's name and the old key. */
  public void extendKey(ColumnPath target, Expression expression) {
    KeyView key = scope.draft().key();
    if (scope.isKey()
        && key != null
        && !key.isValue()
        && target.size() == 1
        && resolver.find(target).isEmpty()
        && Dependence.of(expression.root(), scope.keyNames()) != Dependence.EVENT) {
      write(target, resolver.target(target), Formula.of(expression));
    } else {
      define(target, expression);
    }
  }

  public void define(ColumnPath target, Expression expression) {
    hashed.check(expression.root());
    boolean givesHash = hashed.givesHash(expression.root());
    scope
        .draft()
        .effectsOf(() -> define(target, Formula.of(expression)))
        .forEach(effect -> scope.draft().note(effect.by(expression)));
    if (givesHash) {
      resolver.find(target).stream()
          .filter(place -> place.column().type().isText())
          .forEach(hashed::mark);
    }
  }

  public void define(ColumnPath target, Formula formula) {
    write(target, writable(target, formula.isRepeatable()), formula);
  }

  private void write(ColumnPath target, List<SelectedColumn> targets, Formula formula) {
    if (targets.isEmpty()) {
      return;
    }
    Inputs inputs = new Inputs(scope);
    BoundExpression term;
    try {
      term = formula.bind(inputs);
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
    Column old = first.shape.get(first.name);
    Column whole = inputs.wholeColumn(term);
    // To overwrite a column with itself would hide nothing, so such a copy is meant as one.
    if (whole == null
        || !Suggestions.fold(inputs.reads().get(0).name()).equals(Suggestions.fold(first.path()))) {
      scope.draft().leftovers().mayAdd(scope, target, targets);
    }
    boolean needsType = first.shape.format().hasSchema();
    if (whole != null && needsType && !whole.format().hasSchema()) {
      // A value from JSON text has no type, but it has a text.
      term = term.map(Type.STRING, Text::of);
    } else if (whole != null && old == null && needsType && first.depth() == 0) {
      Column copy = scope.inSlot(whole);
      first.shape.put(
          first.name, copy.in(copy.format().renamed().optional()).at(first.shape.end()));
      scope.effect(Action.ADD, inputs.reads(), first.path());
      return;
    }
    Type type =
        term.type().kind() == Kind.NULL && old != null
            ? old.closed().type()
            : storedType(term.type(), needsType);
    Evaluator node =
        Storable.isChecked(type)
            ? term.map(type, value -> Storable.check(value, type)).node()
            : term.node();
    new TargetValues(
            inputs.reads(),
            type,
            term.nullable(),
            skipped == null
                ? node::evaluate
                : frame -> skipped.test(frame) ? Frame.ABSENT : node.evaluate(frame),
            false)
        .writeTo(scope, targets, skipped != null);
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

  /** Where a result goes; nowhere if this binds the key and the target is not part of it. */
  private List<SelectedColumn> writable(ColumnPath target, boolean repeatable) {
    ColumnResolver writing =
        new ColumnResolver(scope, new Entrances(scope, Entrances.Intent.WRITE, ColumnList.NONE));
    if (!scope.isKey()) {
      return writing.target(target);
    }
    List<SelectedColumn> places = writing.find(target);
    // A target is written whether or not a key has it, so no record needs to be asked.
    places.forEach(
        place -> scope.checkKeyChange(new SelectedColumn(scope.shape(), place.path(), null)));
    if (!places.isEmpty() && !repeatable) {
      throw new BindFault(
          "'"
              + target
              + "' is a key column, so even with key.changes=allow it must come out the same every time, and this rule may not");
    }
    return places;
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
      resolver
          .find(target)
          .forEach(
              place ->
                  scope.refuse(
                      place.when(skipped == null ? null : frame -> skipped.test(frame.top())),
                      reason));
    }
  }
}
