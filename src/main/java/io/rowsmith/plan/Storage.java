package io.rowsmith.plan;

import io.rowsmith.type.Type;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * How a column is stored in a record. A stored value is what the record holds; a decoded one is of
 * the class that its {@link Kind} names.
 */
public interface Storage {
  /** A named part of a struct, with the accessor that gives its stored value. */
  record StoredField(String name, Storage storage, Accessor accessor) {}

  /** A storage and the accessor that gives values stored in it. */
  record Stored(Storage storage, Accessor accessor) {}

  Type type();

  boolean hasSchema();

  boolean isOptional();

  /** Whether no logical type says what the column means. */
  boolean isPlain();

  /** Whether it is a struct whose fields together are one value of a logical type. */
  boolean isLogicalStruct();

  /** Whether a rule, of this transform or an earlier one, made its values hashes. */
  boolean isHashed();

  Storage hashed(boolean is);

  /** The storage that its values had before a rule encrypted them, or null if none did. */
  @Nullable Storage plaintext();

  /** This storage for ciphertexts, which remembers the type of their plaintexts. */
  Storage encrypted(Storage plaintext, boolean isRandomised);

  /** Whether its values are ciphertexts that differ each time that a value is encrypted. */
  boolean isRandomised();

  /** This column with the type of another, as that one stores it. */
  Storage as(Storage other);

  Object decode(Object stored);

  Object encode(Object decoded);

  /** The stored default, or null. */
  @Nullable Object defaultValue();

  /** This storage under another column name. */
  Storage renamed();

  Storage optional();

  /** As {@link #optional}, but a default stays, for the rows that the sink already has. */
  default Storage omissible() {
    return optional();
  }

  /**
   * This column, or this row, in a key: required and without a default, since a key's schema is
   * among the bytes that choose its partition and must never change.
   */
  default Storage inKey() {
    return hashed(false);
  }

  /** What this column becomes when a rule changes its values. The default is a decoded value. */
  Storage changed(Type type, boolean optional, @Nullable Object defaultValue);

  /** The storage of a new, optional column in the same record. */
  Storage added(Type type);

  /** A row or key with a schema and no fields. It takes the name unless this is a named struct. */
  Stored emptyStruct(String name, boolean optional);

  /** The fields of the struct that an accessor gives, or null if this is no struct. */
  @Nullable List<StoredField> fields(Accessor struct);

  /** The storage of the values if this is, or may be, a map with text keys; otherwise null. */
  @Nullable Storage entry();

  /** The storage of what an array or JSON text holds, or null if this can be neither. */
  default @Nullable Storage contents() {
    return entry();
  }

  /** This array with its items in another storage. JSON text stays what it is. */
  default Storage withItems(Storage item) {
    return this;
  }

  default Storage withoutDefault() {
    return this;
  }

  /** This text once an edit may have made it longer than its column in the database allows. */
  default Storage withAnyLength() {
    return this;
  }

  /** This struct with other members. Its accessor gives null or absent where the original does. */
  Stored withFields(Accessor original, List<StoredField> members);

  /** A new struct of these members. It has this storage's name, if this is a struct. */
  default Stored structOf(List<StoredField> members) {
    return withFields(Accessor.ROW, members);
  }

  /**
   * Of the fields of this struct after a rule, those that must be stored in another storage because
   * two different structs would share a name.
   *
   * @param earlier the fields before that rule
   */
  default List<StoredField> withDistinctNames(List<StoredField> earlier, List<StoredField> fields) {
    return List.of();
  }

  /** This map once entries have changed. */
  Storage withEntries(boolean nullable);

  /**
   * A copy of a struct or map in which all but the named members are null or, if required, zero.
   */
  Object blank(Object stored, Predicate<String> kept);
}
