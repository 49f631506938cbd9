package io.rowsmith.bind.scope;

import io.rowsmith.error.BindFault;
import io.rowsmith.expression.ColumnPath;
import io.rowsmith.plan.Accessor;
import io.rowsmith.plan.ColumnReader;
import io.rowsmith.plan.Compute;
import io.rowsmith.plan.ErrorSite;
import io.rowsmith.plan.Frame;
import io.rowsmith.plan.Operation;
import io.rowsmith.plan.Storage;
import io.rowsmith.plan.nested.EachItem;
import io.rowsmith.plan.nested.ItemLoop;
import io.rowsmith.plan.schemaless.SeenFields;
import io.rowsmith.rule.CommonOptions;
import io.rowsmith.rule.ConnectorFields;
import io.rowsmith.rule.Effect;
import io.rowsmith.rule.Rule;
import io.rowsmith.type.Type;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One rule being bound to a table's rows or to its key: the edits that every step is made of.
 *
 * @param keyNames the key's columns as the rule finds them
 */
public record RuleScope(
    PlanDraft draft,
    Rule rule,
    Columns shape,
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

  public CommonOptions policy() {
    return rule.policy();
  }

  /** Whether {@code missing.column} has the rule read a column that a row lacks as NULL. */
  public boolean readsMissingAsNull() {
    return policy().onMissing() == CommonOptions.OnMissing.NULL
        || (policy().onMissing() == CommonOptions.OnMissing.UNSET && draft.input().isDocument());
  }

  /** Whether a missing source still gives a result. What a deleted row lacks is only unknown. */
  public boolean fillsMissing() {
    return readsMissingAsNull() && !isKey && !draft.input().isPartial();
  }

  /** Whether {@code missing.column} makes it an error that a column is missing. */
  boolean needsColumns() {
    return !policy().ignoreMissing() && !readsMissingAsNull();
  }

  public boolean hasSchema() {
    return shape.format().hasSchema();
  }

  public void add(Operation operation) {
    draft.add(operation);
  }

  /** Adds an operation on the frames in which the cells of a shape are read. */
  void add(Columns where, Operation.PerImage operation) {
    ItemLoop loop = where.loop();
    add(loop == null ? operation : new EachItem(loop, List.of(), operation));
  }

  public ErrorSite site(String column, List<ColumnReader> reads) {
    return new ErrorSite(rule, column, reads);
  }

  public void effect(Effect.Action action, List<ColumnReader> reads, String target) {
    if (!isKey) {
      draft.note(
          new Effect(
              rule, action, reads.stream().map(ColumnReader::name).distinct().toList(), target));
    }
  }

  /** Whether a rule, of this transform or an earlier one, has made the column's values hashes. */
  public boolean isHashed(SelectedColumn place) {
    Column column = place.shape.get(place.name);
    return column != null
        && (column.format().isHashed() || (!isKey && draft.hashedPaths().includes(place)));
  }

  public boolean isKeyColumn(SelectedColumn place) {
    String prefix = place.shape.prefix();
    return isKey
        || (prefix.isEmpty()
            ? keyNames.contains(place.name)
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

  public ColumnReader reader(SelectedColumn place) {
    return reader(place.path(), place.column());
  }

  public ColumnReader reader(String name, Column column) {
    boolean isInText = hasSchema() && !column.format().hasSchema();
    return (isInText ? PathValues.untyped(column) : column)
        .reader(name, policy(), shape.wasVacated(name));
  }

  /** The column of whichever place a row picks. The places must be those of one value. */
  public Column oneOf(List<SelectedColumn> places) {
    return new PathValues(this).one(places);
  }

  /** Evaluates a cell once for each image. A bad value gives null where that is allowed. */
  public Accessor.Slot compute(
      ErrorSite site, Accessor value, Type type, boolean mayBeNulled, @Nullable Object standIn) {
    return compute(shape, site, value, new Compute.Product(type, mayBeNulled, true, standIn));
  }

  /** Evaluates a cell once in each of the frames of a shape. */
  public Accessor.Slot compute(
      Columns where, ErrorSite site, Accessor value, Compute.Product result) {
    Accessor.Slot slot = draft.newSlot(isKey, where.loop());
    add(where, new Compute(isKey, site, value, slot, result));
    return slot;
  }

  /** The column with its values copied into a slot, where a filter can blank them. */
  public Column inSlot(Column column) {
    return inSlot(shape, column);
  }

  Column inSlot(Columns where, Column column) {
    Compute.Product copy = new Compute.Product(column.type(), false, true, null);
    return column.from(compute(where, site("", List.of()), column.cell(), copy));
  }

  /** Computes a column for a place, as a change of the one that is there or as a new one. */
  public Column computed(
      SelectedColumn place,
      boolean isNew,
      List<ColumnReader> reads,
      Type type,
      boolean nullable,
      @Nullable Object defaultValue,
      Accessor value) {
    Column old = isNew ? null : place.shape.get(place.name);
    boolean nullsBadValues = policy().onError() == CommonOptions.OnError.NULL;
    boolean mayBeNulled = nullsBadValues && (isNew || !isKeyColumn(place)) && !isKey;
    // A required column with no default cannot be added to a table that has rows, or to an Avro
    // schema.
    boolean losesDefault =
        old != null && old.format().defaultValue() != null && defaultValue == null;
    // A truncate has no key, so the row's schema must not depend on which columns are in it.
    boolean mayBeNull = nullable || (!isKey && (nullsBadValues || losesDefault));
    Storage format =
        old == null
            ? place.shape.format().added(type)
            : old.format().changed(type, old.format().isOptional() || mayBeNull, defaultValue);
    Column column =
        new Column(
            format.hashed(false),
            type,
            value,
            true,
            null,
            old == null ? place.shape.end() : old.position(),
            null);
    Predicate<Frame> guard = place.guard;
    Accessor guarded =
        guard == null ? value : frame -> guard.test(frame) ? value.get(frame) : Frame.ABSENT;
    Compute.Product result =
        new Compute.Product(type, mayBeNulled, place.shape.prefix().isEmpty(), column.standIn());
    return column.from(compute(place.shape, site(place.path(), reads), guarded, result));
  }

  /** Puts a column in a place. Rows that the place's guard excludes keep what they had. */
  public void replace(SelectedColumn place, Column column) {
    Column old = place.shape.get(place.name);
    if (old == null || place.guard == null) {
      place.shape.put(place.name, column);
      return;
    }
    // At the top a guard selects by type, and what it excludes must not be decoded and re-encoded.
    Column changed = place.shape.prefix().isEmpty() && !old.decoded() ? column.stored() : column;
    Column others = old.closed();
    if (place.depth() > 0 && others.format().hasSchema()) {
      if (!others.type().equals(changed.type())) {
        throw sharedByItems(place, "become " + changed.type());
      }
      changed =
          changed.in(changed.format().isOptional() ? others.format().optional() : others.format());
    }
    place.shape.put(place.name, inSlot(place.shape, Column.either(changed, others, () -> {})));
  }

  /** The column in the rows that have it, and what the place holds now in the others. */
  public Column orElseOld(Column column, SelectedColumn place) {
    Column old = place.shape.get(place.name);
    return old == null || place.guard != null
        ? column
        : inSlot(place.shape, Column.either(column, old.closed(), () -> {}));
  }

  /** Puts a column under a name that must be free. */
  public void insert(Columns into, String name, Column column, String source) {
    Column old = into.get(name);
    if (old == null) {
      into.put(name, column);
      return;
    }
    String other = old.origin() == null ? into.prefix() + name : old.origin();
    String clash =
        "'"
            + source
            + "' and '"
            + other
            + "' would both be named '"
            + into.prefix()
            + name
            + "'. Rename or drop one of them first";
    if (!into.isOpen()) {
      throw new BindFault(clash);
    }
    into.put(
        name,
        inSlot(
            into,
            Column.either(
                column,
                old.closed(),
                () -> {
                  throw new BindFault(clash);
                })));
  }

  /** Takes a column out, and remembers why for the rules that still ask for it. */
  public void remove(SelectedColumn place, String fate) {
    Column old = place.shape.get(place.name);
    Predicate<Frame> guard = place.guard;
    if (place.shape.isItems()) {
      place.shape.thinnedBy = rule;
    }
    if (old == null || guard == null) {
      place.shape.remove(place.name, fate + " by " + rule.label());
    } else {
      Column whole = old.closed();
      Column rest = whole.from(frame -> guard.test(frame) ? Frame.ABSENT : whole.cell().get(frame));
      // A field of only some of an array's structs cannot go, and becomes null.
      boolean isField = !place.shape.isOpen() && !place.shape.isItems();
      place.shape.put(
          place.name, inSlot(place.shape, isField ? rest.in(rest.format().optional()) : rest));
    }
  }

  /**
   * Has the plan bound again when a map holds a key that it does not know.
   *
   * @param known given the keys seen so far, returns all that the plan now knows
   */
  public void sighted(String name, Accessor map, Function<List<String>, Set<String>> known) {
    String watched = SeenFields.scope(rule, isKey, name);
    Set<String> keys = known.apply(draft.sightings().keys(watched));
    draft.watch(isKey, watched, map, keys);
  }

  /** Refuses a change that could give two rows one key, unless the user allows it. */
  public void checkKeyChange(SelectedColumn place) {
    if (isKey && !policy().allowKeyChanges()) {
      refuse(
          place,
          "'"
              + place.path()
              + "' is a key column, and this change could give two rows the same key."
              + " Write the result to another column, or set key.changes=allow if that cannot happen");
    }
  }

  /**
   * Fails at once or, if only a record can tell whether the rule means this column, when it does.
   */
  public void refuse(SelectedColumn place, String reason) {
    if (place.guard == null && !place.shape.isOpen()) {
      throw new BindFault(reason);
    }
    refuse(place, frame -> true, reason);
  }

  /** Fails the records that have the column, in a frame that passes a test. */
  void refuse(SelectedColumn place, Predicate<Frame> when, String reason) {
    Accessor selected = place.column().cell();
    compute(
        place.shape,
        site("", List.of()),
        frame -> {
          if (!when.test(frame) || Frame.isAbsent(selected.get(frame))) {
            return null;
          }
          throw new BindFault(reason);
        },
        new Compute.Product(Type.NULL, false, true, null));
  }

  /** The fault of a change to the schema of only some items of an array. */
  public static BindFault sharedByItems(SelectedColumn place, String change) {
    return new BindFault(
        "'"
            + place.path()
            + "' cannot "
            + change
            + " by itself, because the items of an array share one schema. Write [*] for all of them, or write the result to another column");
  }

  public static BindFault notFromKey(String source) {
    return new BindFault(
        "a key column can be computed from key columns alone, even with key.changes=allow, because a tombstone holds nothing else. This reads '"
            + source
            + "'");
  }
}
