package io.rowsmith.bind;

import io.rowsmith.bind.guard.HashedColumns;
import io.rowsmith.bind.guard.HexText;
import io.rowsmith.bind.scope.Column;
import io.rowsmith.bind.scope.ColumnResolver;
import io.rowsmith.bind.scope.RuleScope;
import io.rowsmith.bind.scope.SelectedColumn;
import io.rowsmith.error.BindFault;
import io.rowsmith.expression.ColumnPath;
import io.rowsmith.expression.Expression;
import io.rowsmith.function.BoundExpression;
import io.rowsmith.function.Evaluator;
import io.rowsmith.plan.Accessor;
import io.rowsmith.plan.ChangeFilter;
import io.rowsmith.plan.ColumnReader;
import io.rowsmith.plan.Frame;
import io.rowsmith.plan.Plan;
import io.rowsmith.plan.RowCheck;
import io.rowsmith.plan.RowFilter;
import io.rowsmith.plan.TableListener;
import io.rowsmith.plan.schemaless.NullUnreachableBefore;
import io.rowsmith.plan.schemaless.SeenFields;
import io.rowsmith.rule.ColumnList;
import io.rowsmith.rule.CommonOptions;
import io.rowsmith.rule.Effect.Action;
import io.rowsmith.rule.Rule;
import io.rowsmith.rule.RuleFailure;
import io.rowsmith.type.Kind;
import io.rowsmith.type.Storable;
import io.rowsmith.type.Type;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What a step can do to a table. The same calls serve the rows and the key, with a schema and
 * without: the binder skips what does not concern the key, and refuses what would harm it.
 */
public final class TableEditor {
  public static final String FLATTENED = "flattened";

  private final RuleScope binding;
  private final ColumnResolver lookup;
  private final HashedColumns hashed;

  TableEditor(RuleScope binding) {
    this.binding = binding;
    this.lookup = new ColumnResolver(binding);
    this.hashed = new HashedColumns(binding);
  }

  /** Whether this binds the key rather than the rows. */
  public boolean isKey() {
    return binding.isKey();
  }

  public boolean hasSchema() {
    return binding.shape().format().hasSchema();
  }

  public CommonOptions policy() {
    return binding.policy();
  }

  /** The columns of a list, each once. */
  public List<SelectedColumn> select(ColumnList columns) {
    return lookup.select(columns, true);
  }

  /** As {@link #convert}, for a conversion that gives hashes. A hash is never hashed again. */
  public void hash(ColumnList columns, @Nullable ColumnPath target, Conversion hash) {
    hashed.refuse(columns, HashedColumns::hashedTwice);
    convert(columns, target, type -> hash, true);
  }

  /** Call it ahead of a rule that looks values up among these, which a hash may never be. */
  public void seek(ColumnList columns, Collection<String> values) {
    if (values.stream().noneMatch(HexText::isHash)) {
      hashed.refuse(columns, HashedColumns::neverMatches);
    }
  }

  /**
   * Converts each value of some columns, in place or, for a single column, into a target.
   *
   * @param rule gives the conversion for a column's type, which without a schema is {@link
   *     Type#ANY}, or throws a {@link BindFault}
   */
  public void convert(
      ColumnList columns, @Nullable ColumnPath target, Function<Type, Conversion> rule) {
    convert(columns, target, rule, false);
  }

  private void convert(
      ColumnList columns,
      @Nullable ColumnPath target,
      Function<Type, Conversion> rule,
      boolean hashes) {
    ColumnPath source = columns.single();
    if (target == null || source == null || target.equals(source)) {
      NullUnreachableBefore.bind(binding, columns, true);
      for (SelectedColumn place : select(columns)) {
        convert(place, rule);
        // A type selects a column without a schema in some rows only.
        if (hashes && (place.guard == null || place.path().contains("."))) {
          hashed.mark(place);
        }
      }
      return;
    }
    List<SelectedColumn> targets = writable(target, true);
    List<SelectedColumn> sources = targets.isEmpty() ? List.of() : lookup.required(source);
    if (sources.isEmpty()) {
      if (isKey() && !targets.isEmpty()) {
        throw RuleScope.notFromKey(source.toString());
      }
      return;
    }
    ColumnReader reader = binding.reader(source.toString(), binding.oneOf(sources));
    Conversion conversion = conversion(reader, rule);
    boolean nullable =
        conversion.nullable()
            || reader.column().format().isOptional()
            || !sources.get(0).shape.prefix().isEmpty();
    write(targets, List.of(reader), conversion.type(), nullable, conversion.over(reader), true);
    if (hashes) {
      targets.forEach(hashed::mark);
    }
  }

  /** Converts each value of a selected column in place. */
  public void convert(SelectedColumn place, Function<Type, Conversion> rule) {
    ColumnReader reader = binding.reader(place);
    Conversion conversion = conversion(reader, rule);
    if (!conversion.oneToOne()) {
      binding.checkKeyChange(place);
    }
    binding.replace(
        place,
        binding.computed(
            place,
            false,
            List.of(reader),
            conversion.type(),
            conversion.nullable(),
            conversion.convertDefault(reader),
            conversion.over(reader)));
    binding.effect(Action.CHANGE, List.of(reader), place.path());
  }

  private Conversion conversion(ColumnReader reader, Function<Type, Conversion> rule) {
    try {
      return rule.apply(reader.type());
    } catch (BindFault fault) {
      throw new RuleFailure(binding.rule(), reader.name(), fault);
    }
  }

  /** Adds a column with an expression's value, or replaces the one of that name. */
  public void define(ColumnPath target, Expression expression) {
    hashed.check(expression.root());
    boolean givesHash = hashed.givesHash(expression.root());
    define(target, Formula.of(expression));
    if (givesHash) {
      lookup.find(target).stream()
          .filter(place -> place.column().type().isText())
          .forEach(hashed::mark);
    }
  }

  /** Adds a column, or replaces the one of that name. */
  public void define(ColumnPath target, Formula formula) {
    NullUnreachableBefore.bind(binding, ColumnList.of(List.of(target)), false);
    List<SelectedColumn> targets = writable(target, formula.isRepeatable());
    if (targets.isEmpty()) {
      return;
    }
    Inputs inputs = new Inputs(binding);
    BoundExpression term;
    try {
      term = formula.bind(inputs);
    } catch (BindFault fault) {
      throw new RuleFailure(binding.rule(), target.toString(), fault);
    }
    Predicate<Frame> skipped = inputs.allMissingInRow();
    if (!isKey() && (inputs.allMissing() || skipped != null)) {
      binding.planner().nearMisses().checkSkipped(binding, target, skipped);
    }
    if (inputs.allMissing()) {
      return;
    }
    SelectedColumn first = targets.get(0);
    Column old = first.shape.get(first.name);
    if (term.node() instanceof ColumnReader reader
        && !reader.isDeclared()
        && old == null
        && hasSchema()) {
      Column copy = binding.inSlot(reader.column());
      first.shape.put(
          first.name, copy.in(copy.format().renamed().optional()).at(first.shape.end()));
      binding.effect(Action.ADD, inputs.reads(), first.path());
      return;
    }
    Type type =
        term.type().kind() == Kind.NULL && old != null
            ? old.closed().type()
            : storedType(term.type());
    Evaluator node =
        Storable.isChecked(type)
            ? term.map(type, value -> Storable.check(value, type)).node()
            : term.node();
    write(
        targets,
        inputs.reads(),
        type,
        term.nullable(),
        skipped == null
            ? node::evaluate
            : frame -> skipped.test(frame) ? Frame.ABSENT : node.evaluate(frame),
        skipped != null);
  }

  /** A column of nothing but nulls still needs a type. */
  private Type storedType(Type type) {
    if (type.kind() == Kind.ANY && hasSchema()) {
      throw new BindFault("the result's type cannot be known from the schema. Cast it");
    }
    return type.kind() == Kind.ARRAY
        ? Type.array(storedType(type.element()))
        : type.kind() == Kind.NULL ? Type.STRING : type;
  }

  /** Where a result goes; nowhere if this binds the key and the target is not part of it. */
  private List<SelectedColumn> writable(ColumnPath target, boolean repeatable) {
    if (!isKey()) {
      return lookup.target(target);
    }
    List<SelectedColumn> places = lookup.find(target);
    // A target is written whether or not a key has it, so no record needs to be asked.
    places.forEach(
        place -> binding.checkKeyChange(new SelectedColumn(binding.shape(), place.path(), null)));
    if (!places.isEmpty() && !repeatable) {
      throw new BindFault(
          "'"
              + target
              + "' is a key column, so even with key.changes=allow it must come out the same every time, and this rule may not");
    }
    return places;
  }

  /** A row for which a skippable cell gives no value keeps what it has in the target. */
  private void write(
      List<SelectedColumn> targets,
      List<ColumnReader> reads,
      Type type,
      boolean nullable,
      Accessor value,
      boolean skippable) {
    SelectedColumn first = targets.get(0);
    boolean existed =
        first.shape.get(first.name) != null
            && (hasSchema() || reads.stream().anyMatch(read -> read.name().equals(first.path())));
    binding.effect(existed ? Action.CHANGE : Action.ADD, reads, first.path());
    for (SelectedColumn place : targets) {
      Column column = binding.computed(place, false, reads, type, nullable, null, value);
      Column.Position position = column.position();
      Column written = column.at(new Column.Position(position.order(), position.keys(), true));
      binding.replace(
          place, skippable && !hasSchema() ? binding.orElseOld(written, place) : written);
    }
  }

  /** Renames columns all at once. A nested column keeps its parent. */
  public void rename(Map<ColumnPath, ColumnPath> renames) {
    new Renaming(binding, renames).bind();
  }

  public void drop(ColumnList columns) {
    NullUnreachableBefore.bind(binding, columns, true);
    select(columns).forEach(new Dropping(binding)::drop);
  }

  /** Drops every column but these, their parents and the connector's own fields. */
  public void keepOnly(ColumnList columns) {
    new Dropping(binding).keepOnly(binding.shape(), select(columns));
  }

  /** Keeps the rows that match, so that a copy fed from the output equals the filtered table. */
  public void keepRows(Expression condition, boolean fullBeforeImages) {
    startFilter(condition);
    RowFilter.bind(binding, condition, fullBeforeImages);
  }

  /** Drops the changes that do not match, whatever that does to a copy. */
  public void keepChanges(Expression condition) {
    if (!isKey()) {
      startFilter(condition);
      ChangeFilter.bind(binding, condition);
    }
  }

  /** What some other rules would do to the table's input. */
  Plan.Summary trial(List<Rule> rules) {
    return Planner.plan(rules, binding.planner().layout(), SeenFields.NONE, TableListener.UNHEARD)
        .summary();
  }

  /** Fails the records that have a top-level column whose name passes a test. */
  void refuseAny(Predicate<String> names, String reason) {
    lookup.all(binding.shape()).stream()
        .filter(place -> names.test(place.name))
        .forEach(place -> binding.refuse(place, reason));
  }

  private void startFilter(Expression condition) {
    binding.planner().nearMisses().markFilter();
    hashed.check(condition.root());
  }

  /** Drops every record of the table. */
  public void dropTable() {
    Rule rule = binding.rule();
    binding.effect(Action.FILTER, List.of(), "");
    binding.add(event -> event.drop(rule));
  }

  /** Makes a null in any of these columns a data error, except in a {@code before} image. */
  public void requireValues(ColumnList columns) {
    if (!isKey()) {
      RowCheck.notNull(binding, columns);
    }
  }

  /**
   * Makes a row that does not meet the condition a data error, except in a {@code before} image.
   */
  public void require(Expression condition) {
    if (!isKey()) {
      hashed.check(condition.root());
      RowCheck.holds(binding, condition);
    }
  }

  /** Starts to spread a column's contents over new columns beside it. */
  public Expansion expand(SelectedColumn source) {
    if (!isKey()) {
      binding.planner().trail().flattened(source.path());
    }
    return new Expansion(binding, source);
  }

  /** Starts to build a new row, each column from the row as it is now. */
  public Projection project() {
    return new Projection(binding);
  }
}
