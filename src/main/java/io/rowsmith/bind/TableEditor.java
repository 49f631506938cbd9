package io.rowsmith.bind;

import io.rowsmith.bind.delivery.KeyLayout;
import io.rowsmith.bind.delivery.Rekeying;
import io.rowsmith.bind.delivery.Routing;
import io.rowsmith.bind.delivery.SoftDeleting;
import io.rowsmith.bind.delivery.TopicTemplate;
import io.rowsmith.bind.delivery.Unwrapping;
import io.rowsmith.bind.edit.AllowList;
import io.rowsmith.bind.edit.Conversion;
import io.rowsmith.bind.edit.Converting;
import io.rowsmith.bind.edit.Declaring;
import io.rowsmith.bind.edit.Defining;
import io.rowsmith.bind.edit.Dropping;
import io.rowsmith.bind.edit.Expansion;
import io.rowsmith.bind.edit.Filtering;
import io.rowsmith.bind.edit.Formula;
import io.rowsmith.bind.edit.NameConvention;
import io.rowsmith.bind.edit.Projection;
import io.rowsmith.bind.edit.Renaming;
import io.rowsmith.bind.edit.Validating;
import io.rowsmith.bind.guard.HashedColumns;
import io.rowsmith.bind.guard.HexText;
import io.rowsmith.bind.scope.ColumnSelector;
import io.rowsmith.bind.scope.RuleScope;
import io.rowsmith.bind.scope.SelectedColumn;
import io.rowsmith.error.BindFault;
import io.rowsmith.expression.ColumnPath;
import io.rowsmith.expression.Expression;
import io.rowsmith.plan.ColumnReader;
import io.rowsmith.plan.TableInput;
import io.rowsmith.rule.ColumnList;
import io.rowsmith.rule.CommonOptions;
import io.rowsmith.rule.Effect.Action;
import io.rowsmith.rule.Rule;
import io.rowsmith.type.Type;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What a step can do to a table. The same calls serve the rows and the key, with a schema and
 * without: the editor skips what does not concern the key, and refuses what would harm it.
 */
public final class TableEditor {
  private final RuleScope scope;

  private final Converting converting;
  private final HashedColumns hashed;

  private TableEditor(RuleScope scope) {
    this.scope = scope;

    this.converting = new Converting(scope);
    this.hashed = new HashedColumns(scope);
  }

  /** Has the step of a scope's rule edit the scope's columns. */
  static void bind(RuleScope scope) {
    Step.of(scope.rule()).bind(new TableEditor(scope));
  }

  /** Whether this binds the key rather than the rows. */
  public boolean isKey() {
    return scope.isKey();
  }

  public boolean hasSchema() {
    return scope.hasSchema();
  }

  public CommonOptions commonOptions() {
    return scope.commonOptions();
  }

  /** The columns of a list, each once, for the rule to edit. */
  public List<SelectedColumn> select(ColumnList columns) {
    return ColumnSelector.toEdit(scope, columns);
  }

  /** As {@link #convert}, for a conversion that gives hashes. A hash is never hashed again. */
  public void hash(ColumnList columns, @Nullable ColumnPath target, Conversion hash) {
    hashed.refuse(columns, HashedColumns::hashedTwice);
    converting.convert(columns, target, source -> hash, true);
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
    recode(columns, target, source -> rule.apply(source.type()));
  }

  /** As {@link #convert}, for a rule that also looks at how each column is stored. */
  public void recode(
      ColumnList columns, @Nullable ColumnPath target, Function<ColumnReader, Conversion> rule) {
    converting.convert(columns, target, rule, false);
  }

  /** Converts each value of a selected column in place. */
  public void convert(SelectedColumn selected, Function<Type, Conversion> rule) {
    converting.convert(selected, source -> rule.apply(source.type()));
  }

  /** Adds a column with an expression's value, or replaces the one of that name. */
  public void define(ColumnPath target, Expression expression) {
    new Defining(scope).define(target, expression);
  }

  /** The same, and the key gains the column too if a tombstone can give its value. */
  public void defineForKey(ColumnPath target, Expression expression) {
    new Defining(scope).extendKey(target, expression);
  }

  /** Adds a column, or replaces the one of that name. */
  public void define(ColumnPath target, Formula formula) {
    new Defining(scope).define(target, formula);
  }

  /** Renames columns all at once, the others by any convention. A nested one keeps its parent. */
  public void rename(Map<ColumnPath, ColumnPath> renames, @Nullable NameConvention others) {
    new Renaming(scope, renames, others).bind();
  }

  public void drop(ColumnList columns) {
    select(columns).forEach(new Dropping(scope)::drop);
  }

  /** Drops every column but these, their parents and the connector's own fields. */
  public void keepOnly(ColumnList columns) {
    new Dropping(scope).keepOnly(columns);
  }

  /** Makes the row or key a struct of just these columns, each converted to its declared type. */
  public void declare(Map<String, Conversion> columns, boolean dropsUnlisted) {
    new Declaring(scope, columns).bind(dropsUnlisted);
  }

  /** Keeps the rows that match, so that a copy fed from the output equals the filtered table. */
  public void keepRows(Expression condition, boolean fullBeforeImages) {
    new Filtering(scope).keepRows(condition, fullBeforeImages);
  }

  /** Drops the changes that do not match, whatever that does to a copy. */
  public void keepChanges(Expression condition) {
    if (!isKey()) {
      new Filtering(scope).keepChanges(condition);
    }
  }

  /**
   * Drops or refuses the source's columns that neither list has by their names in the input.
   *
   * @param required those that must exist
   */
  public void allowOnly(ColumnList required, ColumnList others, boolean drops) {
    new AllowList(scope, required, others, drops).bind();
  }

  /** Fails the rows that have none of these columns, or more than one. */
  public void requireOneOf(List<ColumnPath> names) {
    if (!isKey() && !scope.input().isPartial()) {
      new Validating(scope).oneOf(names);
    }
  }

  public void route(TopicTemplate topic, boolean fullBeforeImages) {
    if (bindsRecord()) {
      new Routing(scope, topic, fullBeforeImages).bind();
    }
  }

  public void rekey(KeyLayout layout, boolean fullBeforeImages) {
    if (bindsRecord()) {
      new Rekeying(scope, layout, fullBeforeImages).bind();
    }
  }

  /** Turns deletes into updates that set a flag and, if it is named, a time. */
  public void softenDeletes(String flag, @Nullable String time, boolean fullBeforeImages) {
    if (bindsRecord()) {
      new SoftDeleting(scope, fullBeforeImages).bind(flag, time);
    }
  }

  /** Takes the rows out of their change events. */
  public void unwrap(boolean dropsTruncates) {
    if (bindsRecord()) {
      new Unwrapping(scope, dropsTruncates).bind();
    }
  }

  /** What concerns the whole record is bound once: with the row or, for a tombstone, the key. */
  private boolean bindsRecord() {
    return !isKey() || scope.input().row() == null;
  }

  /** The table as it came in, before any rule. */
  TableInput input() {
    return scope.draft().firstInput();
  }

  /**
   * Fails the records that have a top-level column whose name passes a test, unless it is hashed.
   */
  void refuseRaw(Predicate<String> names, String reason) {
    scope.all(scope.columns()).stream()
        .filter(selected -> names.test(selected.name))
        .forEach(selected -> hashed.refuseRaw(selected, reason));
  }

  /** Drops every record of the table. */
  public void dropTable() {
    Rule rule = scope.rule();
    scope.effect(Action.FILTER, List.of(), "");
    scope.add(event -> event.drop(rule));
  }

  /** Makes a null in any of these columns a data error, except in a {@code before} image. */
  public void requireValues(ColumnList columns) {
    if (!isKey()) {
      new Validating(scope).notNull(columns);
    }
  }

  /**
   * Makes a row that does not meet the condition a data error, except in a {@code before} image.
   */
  public void require(Expression condition) {
    if (!isKey()) {
      hashed.checkRequirement(condition.root());
      new Validating(scope).holds(condition);
    }
  }

  /** Starts to spread a column's contents over new columns beside it. */
  public Expansion expand(SelectedColumn source) {
    if (source.depth() > 0) {
      throw new BindFault(
          "'"
              + source.path()
              + "' lies in an array, which has no place for new columns. Copy one item to a column first, with ComputeColumns");
    }
    if (!isKey()) {
      scope.draft().hidden().flattened(source.path());
    }
    return new Expansion(scope, source);
  }

  /** Starts to build a new row, each column from the row as it is now. */
  public Projection project() {
    return new Projection(scope, TableEditor::bind);
  }
}
