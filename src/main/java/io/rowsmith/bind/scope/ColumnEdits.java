package io.rowsmith.bind.scope;

import io.rowsmith.error.BindFault;
import io.rowsmith.plan.Accessor;
import io.rowsmith.plan.ColumnReader;
import io.rowsmith.plan.Compute;
import io.rowsmith.plan.ErrorSite;
import io.rowsmith.plan.Frame;
import io.rowsmith.plan.Storage;
import io.rowsmith.type.Type;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The changes to a level's columns that every step is made of. */
public record ColumnEdits(RuleScope scope) {
  /** What a column is computed from, and the accessor that gives its decoded values. */
  public record ColumnValues(
      List<ColumnReader> reads, Type type, boolean nullable, Accessor accessor) {}

  /** Computes an optional column, which the caller puts under a name of the level. */
  public Column added(
      Columns columns, String name, List<ColumnReader> reads, Type type, Accessor value) {
    return computed(
        new SelectedColumn(columns, name), true, new ColumnValues(reads, type, true, value), null);
  }

  /** Computes new values for a selected column, as a change of the old ones if it has any. */
  public Column changed(
      SelectedColumn selected, ColumnValues values, @Nullable Object defaultValue) {
    return computed(selected, false, values, defaultValue);
  }

  private Column computed(
      SelectedColumn selected, boolean isNew, ColumnValues values, @Nullable Object defaultValue) {
    Column old = isNew ? null : selected.columns.get(selected.name);
    Type type = values.type();
    boolean nullsBadValues = scope.nullsBadValues() && !scope.isKey();
    // A required column with no default cannot be added to a table that has rows, or to an Avro
    // schema.
    boolean losesDefault =
        old != null && old.storage().defaultValue() != null && defaultValue == null;
    // A truncate has no key, so the row's schema must not depend on which columns are in it.
    boolean mayBeNull = values.nullable() || nullsBadValues || (losesDefault && !scope.isKey());
    Storage storage =
        old == null
            ? selected.columns.storage().added(type)
            : old.storage().changed(type, old.storage().isOptional() || mayBeNull, defaultValue);
    Column.Position position = old == null ? selected.columns.end() : old.position();
    Column column =
        new Column(storage.hashed(false), type, values.accessor(), true, null, position, null);
    boolean mayBeNulled = nullsBadValues && (isNew || !scope.isKeyColumn(selected));
    Compute.Product result =
        new Compute.Product(type, mayBeNulled, selected.columns.isTop(), column.standIn());
    ErrorSite site = scope.site(selected.path(), values.reads());
    return column.from(
        scope.compute(selected.columns, site, selected.guarded(values.accessor()), result));
  }

  /** Puts new values in a selected column. Rows that its guard excludes keep what they had. */
  public void replace(SelectedColumn selected, Column column) {
    Column old = selected.columns.get(selected.name);
    if (old == null || selected.guard == null) {
      selected.columns.put(selected.name, column);
      return;
    }
    // At the top a guard selects by type, and what it excludes must not be decoded and re-encoded.
    Column changed = selected.columns.isTop() && !old.decoded() ? column.stored() : column;
    Column others = old.closed();
    if (selected.depth() > 0 && others.storage().hasSchema()) {
      if (!others.type().equals(changed.type())) {
        throw sharedByItems(selected, "become " + changed.type());
      }
      changed =
          changed.in(
              changed.storage().isOptional() ? others.storage().optional() : others.storage());
    }
    selected.columns.put(
        selected.name, scope.inSlot(selected.columns, Column.either(changed, others, () -> {})));
  }

  /** The column in the rows that have it, and what the selected column holds now in the others. */
  public Column orElseOld(Column column, SelectedColumn selected) {
    Column old = selected.columns.get(selected.name);
    return old == null || selected.guard != null
        ? column
        : scope.inSlot(selected.columns, Column.either(column, old.closed(), () -> {}));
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
        scope.inSlot(
            into,
            Column.either(
                column,
                old.closed(),
                () -> {
                  throw new BindFault(clash);
                })));
  }

  /** Takes a column out, and remembers why for the rules that still ask for it. */
  public void remove(SelectedColumn selected, String fate) {
    Column old = selected.columns.get(selected.name);
    Predicate<Frame> guard = selected.guard;
    if (selected.columns.isItems()) {
      selected.columns.thinnedBy = scope.rule();
    }
    if (old == null || guard == null) {
      selected.columns.remove(selected.name, fate + " by " + scope.rule().label());
    } else {
      Column whole = old.closed();
      Column rest = whole.from(selected.when(guard.negate()).guarded(whole.accessor()));
      // A field of only some of an array's structs cannot go, and becomes null.
      boolean isField = !selected.columns.isOpen() && !selected.columns.isItems();
      selected.columns.put(
          selected.name, scope.inSlot(selected.columns, isField ? rest.optional() : rest));
    }
  }

  /** The fault of a change to the schema of only some items of an array. */
  public static BindFault sharedByItems(SelectedColumn selected, String change) {
    return new BindFault(
        "'"
            + selected.path()
            + "' cannot "
            + change
            + " by itself, because the items of an array share one schema. Write [*] for all of them, or write the result to another column");
  }
}
