package io.rowsmith.bind.edit;

import static java.util.Objects.requireNonNull;

import io.rowsmith.bind.guard.HashedColumns;
import io.rowsmith.bind.guard.HexText;
import io.rowsmith.bind.scope.Column;
import io.rowsmith.bind.scope.ColumnResolver;
import io.rowsmith.bind.scope.Columns;
import io.rowsmith.bind.scope.RuleScope;
import io.rowsmith.bind.scope.SelectedColumn;
import io.rowsmith.bind.scope.StoredColumns;
import io.rowsmith.error.BindFault;
import io.rowsmith.expression.ColumnPath;
import io.rowsmith.expression.Expression;
import io.rowsmith.plan.Accessor;
import io.rowsmith.plan.ChangeFilter;
import io.rowsmith.plan.ColumnReader;
import io.rowsmith.plan.Condition;
import io.rowsmith.plan.KeyFilter;
import io.rowsmith.plan.KeyOnlyImage;
import io.rowsmith.plan.MarkerSearch;
import io.rowsmith.plan.Operation;
import io.rowsmith.plan.RowFilter;
import io.rowsmith.plan.StandIns;
import io.rowsmith.plan.TableInput;
import io.rowsmith.rule.ColumnHistory;
import io.rowsmith.rule.ConnectorFields;
import io.rowsmith.rule.Effect.Action;
import io.rowsmith.rule.Rule;
import io.rowsmith.rule.RuleTrait;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Binds the conditions that keep some of a table's records. */
public record Filtering(RuleScope scope) {
  public void keepRows(Expression expression, boolean fullBeforeImages) {
    start(expression);
    List<Expression> conjuncts = expression.conjuncts();
    List<Expression> onKey =
        scope.commonOptions().valueOnly()
            ? List.of()
            : conjuncts.stream().filter(this::readsOnlyKey).toList();
    boolean keyDecides = onKey.size() == conjuncts.size();
    if (scope.isKey()) {
      Condition condition = Inputs.condition(scope, onKey);
      if (condition != null) {
        boolean needsRaw =
            onKey.stream().anyMatch(part -> new HashedColumns(scope).needsRawValues(part.root()));
        List<ColumnReader> reads = needsRaw ? condition.site().reads() : List.of();
        scope.add(
            new KeyFilter(
                condition,
                keyDecides,
                key ->
                    reads.stream()
                        .anyMatch(
                            read ->
                                read.peek(key) instanceof String text && HexText.isHash(text))));
      }
    } else if (keyDecides) {
      new Inputs(scope).refuseQuotedNames(expression);
      List<String> columns = expression.columns().stream().map(ColumnPath::toString).toList();
      scope.note(Action.FILTER, columns, "");
    } else {
      Condition condition = Inputs.condition(scope, conjuncts);
      if (condition != null) {
        refuseUnwrapped(condition);
        KeyOnlyImage keyOnly = scope.input().key() == null ? null : keyOnlyImage();
        add(
            new RowFilter(
                scope.rule(),
                condition,
                (fullBeforeImages || scope.input().isDocument()) ? null : standIns(condition),
                keyOnly,
                markerSearch()),
            condition);
      }
    }
  }

  public void keepChanges(Expression expression) {
    start(expression);
    Condition condition = Inputs.condition(scope, expression.conjuncts());
    if (condition != null) {
      add(new ChangeFilter(condition, scope.draft().slotCount(false)), condition);
    }
  }

  private void start(Expression condition) {
    scope.nearMisses().markFilter();
    new HashedColumns(scope).check(condition.root());
  }

  private void add(Operation filter, Condition condition) {
    scope.add(filter);
    scope.effect(Action.FILTER, condition.site().reads(), "");
  }

  private boolean readsOnlyKey(Expression condition) {
    List<ColumnPath> columns = condition.columns();
    return !columns.isEmpty()
        && columns.stream().allMatch(path -> scope.keyNames().contains(path.toString()));
  }

  private void refuseUnwrapped(Condition condition) {
    if (condition.site().reads().stream()
        .allMatch(read -> scope.keyNames().contains(read.name()))) {
      return;
    }
    BindFault unwrapped =
        new BindFault(
            "these rows were unwrapped from change events, so a row that stops matching could not be deleted and would stay in the sink."
                + " Put the filter before ExtractNewRecordState or whatever unwraps them or, if no copy of the table is kept, write the condition in event.where");
    TableInput.Wrapping kind = scope.input().kind();
    if (kind == TableInput.Wrapping.UNWRAPPED) {
      throw unwrapped;
    }
    if (kind == TableInput.Wrapping.PLAIN && !scope.columns().storage().hasSchema()) {
      // With no schema names, a header may be the only sign.
      scope.refuseRecords("", unwrapped, event -> event.header("__op") != null);
    }
  }

  /** Moves each computed column into a slot, where it can be blanked. */
  private KeyOnlyImage keyOnlyImage() {
    Columns columns = scope.columns();
    Set<String> known = columns.inputNames();
    Set<String> kept = new HashSet<>();
    Map<Accessor.Slot, Accessor> standIns = new HashMap<>();
    for (String name : columns.names()) {
      Column column = columns.existing(name);
      if (!columns.isInput(column)
          && (column.hasEditedMembers() || !(column.accessor() instanceof Accessor.Slot))) {
        column = scope.inSlot(column.closed());
        columns.put(name, column);
      }
      if (scope.keyNames().contains(name) || scope.belongsToConnector(name)) {
        kept.addAll(columns.isInput(column) ? List.of(requireNonNull(column.origin())) : List.of());
      } else if (column.accessor() instanceof Accessor.Slot slot) {
        Column blanked = column;
        standIns.put(slot, frame -> blanked.standIn());
      }
    }
    Set<String> keyNames = scope.keyNames();
    boolean hasAddedFields = !scope.draft().isEnvelope();
    return new KeyOnlyImage(
        columns.storage(),
        name ->
            known.contains(name)
                ? kept.contains(name)
                : keyNames.contains(name) || (hasAddedFields && ConnectorFields.includes(name)),
        standIns);
  }

  /** An earlier rule may have turned a stand-in into any value, so its sources are watched too. */
  private StandIns standIns(Condition condition) {

    ColumnHistory history = scope.draft().history();
    RuleScope source =
        scope.over(scope.rule(), StoredColumns.of(requireNonNull(scope.input().row())), Set.of());
    List<ColumnReader> keyColumns = new ArrayList<>();
    List<ColumnReader> others = new ArrayList<>();
    List<String> inputs = new ArrayList<>();
    for (ColumnReader read : condition.site().reads()) {
      boolean isKey = scope.keyNames().contains(read.name());
      (isKey ? keyColumns : others).add(read);
      inputs.addAll(isKey ? List.of() : history.inputsOf(read.name()));
      if (isKey || isInput(read.name())) {
        continue;
      }
      for (String name : history.inputsOf(read.name())) {
        ColumnReader input = new ColumnResolver(source).reader(ColumnPath.unquoted(name));
        String current = history.outputName(name);
        if (input != null) {
          (current != null && scope.keyNames().contains(current) ? keyColumns : others).add(input);
        }
      }
    }
    return new StandIns(keyColumns, others, inputs);
  }

  /** Whether a column still has the values of the input's column of the same name. */
  private boolean isInput(String path) {
    return new ColumnResolver(scope)
        .find(ColumnPath.unquoted(path)).stream()
            .allMatch(selected -> path.equals(selected.column().origin()));
  }

  private MarkerSearch markerSearch() {
    Columns columns = scope.columns();
    // The sink never sees what is dropped before any rule can compute something from it.
    List<Rule> drops =
        scope.draft().laterRules().stream()
            .takeWhile(rule -> rule.is(RuleTrait.FILTERS) || rule.is(RuleTrait.ONLY_DROPS))
            .filter(rule -> rule.is(RuleTrait.ONLY_DROPS))
            .toList();
    return new MarkerSearch(
        scope.commonOptions().marker(),
        columns.names().stream()
            .map(name -> scope.reader(new SelectedColumn(columns, name)))
            .toList(),
        columns.inputNames(),
        (name, type) ->
            drops.stream().anyMatch(rule -> rule.step().hides().takesWhole(name, type)));
  }
}
