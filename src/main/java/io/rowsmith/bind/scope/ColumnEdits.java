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

/** The changes to a shape's columns that every step is made of. */
public record ColumnEdits(RuleScope scope) {
  /** What a column is computed from, and the cell that gives its decoded values. */
  public record ColumnValues(
      List<ColumnReader> reads, Type type, boolean nullable, Accessor cell) {}

  /** Computes an optional column, which the caller puts under a name of the shape. */
  public Column added(
      Columns shape, String name, List<ColumnReader> reads, Type type, Accessor value) {
    return computed(
        new SelectedColumn(shape, name), true, new ColumnValues(reads, type, true, value), null);
  }

  /** Computes a column for a place, as a change of the one that is there, if one is. */
  public Column changed(SelectedColumn place, ColumnValues values, @Nullable Object defaultValue) {
    return computed(place, false, values, defaultValue);
  }

  private Column computed(
      SelectedColumn place, boolean isNew, ColumnValues values, @Nullable Object defaultValue) {
    Column old = isNew ? null : place.shape.get(place.name);
    Type type = values.type();
    boolean nullsBadValues = scope.nullsBadValues() && !scope.isKey();
    // A required column with no default cannot be added to a table that has rows, or to an Avro
    // schema.
    boolean losesDefault =
        old != null && old.format().defaultValue() != null && defaultValue == null;
    // A truncate has no key, so the row's schema must not depend on which columns are in it.
    boolean mayBeNull = values.nullable() || nullsBadValues || (losesDefault && !scope.isKey());
    Storage format =
        old == null
            ? place.shape.format().added(type)
            : old.format().changed(type, old.format().isOptional() || mayBeNull, defaultValue);
    Column.Position position = old == null ? place.shape.end() : old.position();
    Column column =
        new Column(format.hashed(false), type, values.cell(), true, null, position, null);
    boolean mayBeNulled = nullsBadValues && (isNew || !scope.isKeyColumn(place));
    Compute.Product result =
        new Compute.Product(type, mayBeNulled, place.shape.isTop(), column.standIn());
    ErrorSite site = scope.site(place.path(), values.reads());
    return column.from(scope.compute(place.shape, site, place.guarded(values.cell()), result));
  }

  /** Puts a column in a place. Rows that the place's guard excludes keep what they had. */
  public void replace(SelectedColumn place, Column column) {
    Column old = place.shape.get(place.name);
    if (old == null || place.guard == null) {
      place.shape.put(place.name, column);
      return;
    }
    // At the top a guard selects by type, and what it excludes must not be decoded and re-encoded.
    Column changed = place.shape.isTop() && !old.decoded() ? column.stored() : column;
    Column others = old.closed();
    if (place.depth() > 0 && others.format().hasSchema()) {
      if (!others.type().equals(changed.type())) {
        throw sharedByItems(place, "become " + changed.type());
      }
      changed =
          changed.in(changed.format().isOptional() ? others.format().optional() : others.format());
    }
    place.shape.put(
        place.name, scope.inSlot(place.shape, Column.either(changed, others, () -> {})));
  }

  /** The column in the rows that have it, and what the place holds now in the others. */
  public Column orElseOld(Column column, SelectedColumn place) {
    Column old = place.shape.get(place.name);
    return old == null || place.guard != null
        ? column
        : scope.inSlot(place.shape, Column.either(column, old.closed(), () -> {}));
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
  public void remove(SelectedColumn place, String fate) {
    Column old = place.shape.get(place.name);
    Predicate<Frame> guard = place.guard;
    if (place.shape.isItems()) {
      place.shape.thinnedBy = scope.rule();
    }
    if (old == null || guard == null) {
      place.shape.remove(place.name, fate + " by " + scope.rule().label());
    } else {
      Column whole = old.closed();
      Column rest = whole.from(place.when(guard.negate()).guarded(whole.cell()));
      // A field of only some of an array's structs cannot go, and becomes null.
      boolean isField = !place.shape.isOpen() && !place.shape.isItems();
      place.shape.put(place.name, scope.inSlot(place.shape, isField ? rest.optional() : rest));
    }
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
}
