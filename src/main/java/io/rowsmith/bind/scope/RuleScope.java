package io.rowsmith.bind.scope;

import io.rowsmith.error.BindFault;
import io.rowsmith.error.Fault;
import io.rowsmith.expression.ColumnPath;
import io.rowsmith.plan.Accessor;
import io.rowsmith.plan.ColumnReader;
import io.rowsmith.plan.Compute;
import io.rowsmith.plan.ErrorSite;
import io.rowsmith.plan.Event;
import io.rowsmith.plan.Frame;
import io.rowsmith.plan.Operation;
import io.rowsmith.plan.TableInput;
import io.rowsmith.plan.nested.EachItem;
import io.rowsmith.plan.nested.ItemLoop;
import io.rowsmith.plan.nested.KeysInside;
import io.rowsmith.plan.schemaless.SeenFields;
import io.rowsmith.rule.CommonOptions;
import io.rowsmith.rule.ConnectorFields;
import io.rowsmith.rule.Effect;
import io.rowsmith.rule.Effect.Action;
import io.rowsmith.rule.Rule;
import io.rowsmith.rule.RuleFailure;
import io.rowsmith.type.Type;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One rule being bound to a table's rows or to its key: what it may know, and how it adds to the
 * plan.
 *
 * @param keyNames the key's columns as the rule finds them
 */
public record RuleScope(
    PlanDraft draft,
    Rule rule,
    Columns columns,
    boolean isKey,
    Set<String> keyNames,
    NearMisses nearMisses) {

  /** A scope in which a rule, or a part of it, edits other columns. */
  public RuleScope over(Rule part, Columns columns, Set<String> otherKeyNames) {
    return new RuleScope(draft, part, columns, isKey, otherKeyNames, nearMisses);
  }

  /** A scope in which the rule reads the key. */
  public RuleScope onKey(KeyView key) {
    return new RuleScope(draft, rule, key.columns(), true, keyNames, nearMisses);
  }

  public CommonOptions commonOptions() {
    return rule.commonOptions();
  }

  /** Whether {@code missing.column} has the rule read a column that a row lacks as NULL. */
  public boolean readsMissingAsNull() {
    return commonOptions().onMissing() == CommonOptions.OnMissing.NULL
        || (commonOptions().onMissing() == CommonOptions.OnMissing.UNSET
            && draft.input().isDocument());
  }

  /** Whether a missing source still gives a result. What a deleted row lacks is only unknown. */
  public boolean fillsMissing() {
    return readsMissingAsNull() && !isKey && !draft.input().isPartial();
  }

  /** Whether {@code missing.column} makes it an error that a column is missing. */
  boolean needsColumns() {
    return !commonOptions().ignoreMissing() && !readsMissingAsNull();
  }

  /** Whether {@code on.error} has a bad value become null. */
  boolean nullsBadValues() {
    return commonOptions().onError() == CommonOptions.OnError.NULL;
  }

  /** The records as they reach the rule. */
  public TableInput input() {
    return draft.input();
  }

  public boolean hasSchema() {
    return columns.storage().hasSchema();
  }

  public void add(Operation operation) {
    draft.add(operation);
  }

  /** Adds an operation on the frames in which the accessors of a level are read. */
  void add(Columns where, Operation.PerImage operation) {
    ItemLoop loop = where.loop();
    add(loop == null ? operation : new EachItem(loop, List.of(), operation));
  }

  public ErrorSite site(String column, List<ColumnReader> reads) {
    return new ErrorSite(rule, column, reads);
  }

  /** The site of what concerns no one column. */
  public ErrorSite site() {
    return site("", List.of());
  }

  /** The site of a judgement on some columns. */
  public ErrorSite site(List<ColumnReader> reads) {
    return site(String.join(", ", names(reads)), reads);
  }

  public void effect(Action action, List<ColumnReader> reads, String target) {
    note(action, names(reads), target);
  }

  /** As {@link #effect}, by the names of the columns. What is done to the key is not noted. */
  public void note(Action action, List<String> sources, String target) {
    if (!isKey) {
      draft.note(new Effect(rule, action, sources, target));
    }
  }

  private static List<String> names(List<ColumnReader> reads) {
    return reads.stream().map(ColumnReader::name).distinct().toList();
  }

  /** Whether a rule, of this transform or an earlier one, has made the column's values hashes. */
  public boolean isHashed(SelectedColumn selected) {
    Column column = selected.columns.get(selected.name);
    return column != null
        && (column.storage().isHashed() || (!isKey && draft.hashedPaths().includes(selected)));
  }

  public boolean isKeyColumn(SelectedColumn selected) {
    String prefix = selected.columns.prefix();
    return isKey
        || (prefix.isEmpty()
            ? keyNames.contains(selected.name)
            : keyNames.stream().anyMatch(name -> ColumnPath.isWithin(prefix, name)));
  }

  /**
   * Whether a top-level field was added by a connector or a transform, which never put one into an
   * envelope's images. A tombstone does not show what its table's events are, so for a key only the
   * name can tell.
   */
  public boolean belongsToConnector(String name) {
    return isKey ? name.startsWith("__dbz") : !draft.isEnvelope() && ConnectorFields.includes(name);
  }

  public ColumnReader reader(SelectedColumn selected) {
    return reader(selected.path(), selected.column());
  }

  public ColumnReader reader(String name, Column column) {
    boolean isInText = hasSchema() && !column.storage().hasSchema();
    return (isInText ? column.untyped() : column)
        .reader(name, commonOptions(), columns.wasVacated(name));
  }

  /** Evaluates an accessor once for each image. A bad value gives null where that is allowed. */
  public Accessor.Slot compute(
      ErrorSite site, Accessor value, Type type, boolean mayBeNulled, @Nullable Object standIn) {
    return compute(columns, site, value, new Compute.Product(type, mayBeNulled, true, standIn));
  }

  /** Evaluates an accessor once in each of the frames of a level. */
  public Accessor.Slot compute(
      Columns where, ErrorSite site, Accessor value, Compute.Product result) {
    Accessor.Slot slot = draft.newSlot(isKey, where.loop());
    add(where, new Compute(isKey, site, value, slot, result));
    return slot;
  }

  /** The column with its values copied into a slot, where a filter can blank them. */
  public Column inSlot(Column column) {
    return inSlot(columns, column);
  }

  Column inSlot(Columns where, Column column) {
    Compute.Product copy = new Compute.Product(column.type(), false, true, null);
    return column.from(compute(where, site(), column.accessor(), copy));
  }

  /** Every column of a level but the connector's own fields, and the marker in a map. */
  public List<SelectedColumn> all(Columns columns) {
    return everything(columns).stream()
        .filter(
            selected ->
                columns.isTop()
                    ? !belongsToConnector(selected.name)
                    : !commonOptions().marker().matches(selected.name))
        .toList();
  }

  public List<SelectedColumn> everything(Columns columns) {
    if (columns.isOpen()) {
      Accessor container = columns.container();
      learn(
          columns,
          SeenFields.mapScope(columns.prefix()),
          columns.isTop() ? container : keysInside(columns, container));
    }
    return columns.names().stream().map(name -> new SelectedColumn(columns, name)).toList();
  }

  /**
   * Gives, for a whole row, the keys of the maps that an accessor gives in the frames of a level.
   */
  public Accessor keysInside(Columns columns, Accessor map) {
    return new KeysInside(map, columns.loop(), site(columns.prefix() + "*", List.of()));
  }

  /** The keys that a map has shown so far. A row with another has the plan bound again. */
  public List<String> sighted(String name, Accessor map) {
    String watched = SeenFields.scope(rule, isKey, name);
    List<String> keys = draft.seenFields().keys(watched);
    draft.watch(isKey, watched, map, Set.copyOf(keys));
    return keys;
  }

  /** As {@link #sighted}, for keys that an open level is to have as its columns. */
  void learn(Columns columns, String name, Accessor map) {
    String watched = SeenFields.scope(rule, isKey, name);
    draft.seenFields().keys(watched).forEach(columns::get);
    draft.watch(isKey, watched, map, columns.inputNames());
  }

  /** Refuses a change that could give two rows one key, unless the user allows it. */
  public void checkKeyChange(SelectedColumn selected) {
    if (isKey && !commonOptions().allowKeyChanges()) {
      refuse(
          selected,
          "'"
              + selected.path()
              + "' is a key column, and this change could give two rows the same key."
              + " Write the result to another column, or set key.changes=allow if that cannot happen");
    }
  }

  /**
   * Fails at once or, if only a record can tell whether the rule means this column, when it does.
   */
  public void refuse(SelectedColumn selected, String reason) {
    if (selected.guard == null && !selected.columns.isOpen()) {
      throw new BindFault(reason);
    }
    refuse(selected, frame -> true, reason);
  }

  /** Fails the records that have the column, in a frame that passes a test. */
  void refuse(SelectedColumn selectedColumn, Predicate<Frame> when, String reason) {
    Accessor selected = selectedColumn.column().accessor();
    refuseFrames(
        selectedColumn.columns,
        site(),
        reason,
        frame -> when.test(frame) && !Frame.isAbsent(selected.get(frame)));
  }

  /** Fails the records in which a frame of a level passes a test. */
  void refuseFrames(Columns where, ErrorSite site, String reason, Predicate<Frame> test) {
    Accessor check =
        frame -> {
          if (test.test(frame)) {
            throw new BindFault(reason);
          }
          return null;
        };
    compute(where, site, check, new Compute.Product(Type.NULL, false, true, null));
  }

  /** Fails the records that pass a test. The column may be empty. */
  public void refuseRecords(String column, Fault fault, Predicate<Event> test) {
    RuleFailure failure = new RuleFailure(rule, column, fault);
    add(
        event -> {
          if (test.test(event)) {
            throw failure;
          }
        });
  }
}
