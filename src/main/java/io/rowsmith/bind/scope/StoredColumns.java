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
  public static Columns of(Storage storage) {
    return requireNonNull(members(storage, Accessor.ROW, "", null));
  }

  /** Those of a row or key that is a map of exactly these names. */
  public static Columns ofKeys(Storage storage, List<String> names) {
    Columns columns = new Columns(storage, Accessor.ROW, "", false, null);
    names.forEach(columns::entry);
    return columns;
  }

  /** A key that is a single value, as a column without a name. */
  static Columns ofValue(Storage storage) {
    Columns columns = ofKeys(storage, List.of());
    columns.input("", storage, Accessor.ROW);
    return columns;
  }

  /** Those of a struct, map, array or JSON text, or null if the column can be none of them. */
  static @Nullable Columns inside(Column column, String prefix, @Nullable ItemLoop loop) {
    Type type = column.type();
    Storage storage = column.storage();
    if (storage.hasSchema() && !type.isText()) {
      return type.kind() == Kind.ARRAY
          ? new Columns(storage, column.storedAccessor(), prefix, false, loop)
          : members(storage, column.storedAccessor(), prefix, loop);
    }
    return type.isText() || type.kind() == Kind.ANY || !type.members().isEmpty()
        ? members(
            requireNonNull(storage.contents()), new Contents(column.storedAccessor()), prefix, loop)
        : null;
  }

  private static @Nullable Columns members(
      Storage storage, Accessor container, String prefix, @Nullable ItemLoop loop) {
    List<Storage.StoredField> fields = storage.fields(container);
    if (fields == null) {
      return storage.entry() == null ? null : new Columns(storage, container, prefix, true, loop);
    }
    Columns columns = new Columns(storage, container, prefix, false, loop);
    fields.forEach(field -> columns.input(field.name(), field.storage(), field.accessor()));
    return columns;
  }
}
