package io.rowsmith.bind.scope;

import static java.util.Objects.requireNonNull;

import io.rowsmith.plan.Accessor;
import io.rowsmith.plan.Storage;
import io.rowsmith.plan.TableInput;
import io.rowsmith.plan.nested.Contents;
import io.rowsmith.plan.nested.ItemLoop;
import io.rowsmith.type.Kind;
import io.rowsmith.type.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the columns of what a record stores, before any rule has edited them. */
public final class StoredColumns {
  private StoredColumns() {}

  /** Those of the input's rows, or null if it has none. */
  public static @Nullable Columns ofRow(TableInput input) {
    Storage row = input.row();
    if (row == null) {
      return null;
    }
    List<String> only = input.provenance().onlyColumns();
    return only != null && row.entry() != null
        ? ofKeys(row, only)
        : members(row, Accessor.ROW, "", null);
  }

  /** Those of a row or key that is a struct or a map. */
  public static Columns of(Storage format) {
    return requireNonNull(members(format, Accessor.ROW, "", null));
  }

  /** Those of a row or key that is a map of exactly these names. */
  public static Columns ofKeys(Storage format, List<String> names) {
    Columns shape = new Columns(format, Accessor.ROW, "", false, null);
    names.forEach(shape::entry);
    return shape;
  }

  /** A key that is a single value, as a column without a name. */
  static Columns ofValue(Storage format) {
    Columns shape = ofKeys(format, List.of());
    shape.input("", format, Accessor.ROW);
    return shape;
  }

  /** Those of a struct, map, array or JSON text, or null if the column can be none of them. */
  static @Nullable Columns inside(Column column, String prefix, @Nullable ItemLoop loop) {
    Type type = column.type();
    Storage format = column.format();
    if (format.hasSchema() && !type.isText()) {
      return type.kind() == Kind.ARRAY
          ? new Columns(format, column.storedCell(), prefix, false, loop)
          : members(format, column.storedCell(), prefix, loop);
    }
    return type.isText() || type.kind() == Kind.ANY || !type.members().isEmpty()
        ? members(
            requireNonNull(format.contents()), new Contents(column.storedCell()), prefix, loop)
        : null;
  }

  private static @Nullable Columns members(
      Storage format, Accessor container, String prefix, @Nullable ItemLoop loop) {
    List<Storage.StoredField> fields = format.fields(container);
    if (fields == null) {
      return format.entry() == null ? null : new Columns(format, container, prefix, true, loop);
    }
    Columns shape = new Columns(format, container, prefix, false, loop);
    fields.forEach(field -> shape.input(field.name(), field.format(), field.cell()));
    return shape;
  }
}
