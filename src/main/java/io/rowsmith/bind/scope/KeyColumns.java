package io.rowsmith.bind.scope;

import io.rowsmith.error.BindFault;
import io.rowsmith.plan.Storage;
import io.rowsmith.type.Kind;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A table's key while rules are bound to it: a struct, a map, or one value that only {@code
 * key.column} can name.
 */
public final class KeyColumns {
  private final Columns columns;
  private final boolean isValue;
  private final boolean isRebuilt;
  private @Nullable String valueName;

  /** The names are those of a key that is a map, and otherwise null. */
  public KeyColumns(Storage storage, @Nullable List<String> names, boolean isRebuilt) {
    this.isRebuilt = isRebuilt;
    isValue = (names == null || storage.entry() == null) && storage.type().kind() != Kind.STRUCT;
    columns =
        isValue
            ? StoredColumns.ofValue(storage)
            : names == null ? StoredColumns.of(storage) : StoredColumns.ofKeys(storage, names);
  }

  /**
   * The key as a rule sees it, or null if it is a value that the rule has no name for. Rules that
   * share a {@code key.column} follow that column through their renames.
   */
  public @Nullable Columns reach(@Nullable String name) {
    if (isValue && name != null && !name.equals(valueName)) {
      // Another name for the value is no edit of the key.
      String old = columns.names().get(0);
      Column column = columns.existing(old);
      columns.set(old, null);
      columns.set(name, column.origin() == null ? column : column.knownAs(name));
      valueName = name;
    }
    return isValue && name == null ? null : columns;
  }

  /** The key as it is now, for a rule that has {@linkplain #reach reached} it or failed to. */
  public KeyView view(boolean isReached) {
    return new KeyView(columns.copy(), isValue, isReached ? columns.names() : List.of());
  }

  /** The key for a rule that is to leave it alone. */
  public Columns none() {
    return StoredColumns.ofKeys(columns.storage(), List.of());
  }

  /** The output's key, or null if it is the input's. */
  public Storage.@Nullable Stored assemble() {
    if (isValue && columns.names().size() != 1) {
      throw new BindFault("the key is a single value, so it must stay one column");
    }
    if (!columns.isEdited() && !isRebuilt) {
      return null;
    }
    Column whole = view(true).whole();
    return new Storage.Stored(whole.storage(), whole.storedAccessor());
  }
}
