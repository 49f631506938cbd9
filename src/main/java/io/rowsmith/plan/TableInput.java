package io.rowsmith.plan;

import io.rowsmith.rule.TableName;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a plan is bound to.
 *
 * @param row the storage of a row image, or null for a tombstone without a schema
 * @param key null if the records have no key
 * @param keyNames the names in a key that is a map, and otherwise null
 * @param isDocument whether the rows are MongoDB's, each of which has fields of its own
 */
public record TableInput(
    TableName table,
    Wrapping kind,
    @Nullable Storage row,
    @Nullable Storage key,
    @Nullable List<String> keyNames,
    boolean isDocument,
    Provenance provenance) {
  /** For rows that are no documents. */
  public TableInput(
      TableName table,
      Wrapping kind,
      @Nullable Storage row,
      @Nullable Storage key,
      @Nullable List<String> keyNames) {
    this(table, kind, row, key, keyNames, false, Provenance.NONE);
  }

  public TableInput withRow(Storage storage) {
    return new TableInput(table, kind, storage, key, keyNames, isDocument, provenance);
  }

  public TableInput withKey(Storage storage, @Nullable List<String> names) {
    return new TableInput(table, kind, row, storage, names, isDocument, provenance);
  }

  public TableInput with(Provenance known) {
    return new TableInput(
        table,
        known.isUnwrapped() ? Wrapping.UNWRAPPED : kind,
        row,
        key,
        keyNames,
        isDocument,
        known);
  }

  /** Whether the row stands for a deleted one, of which little but the key is known. */
  public boolean isPartial() {
    return provenance.onlyColumns() != null;
  }

  public boolean hasSchema() {
    return row != null && row.hasSchema();
  }

  /** What holds the row. */
  public enum Wrapping {
    /** A change event, whose images hold nothing but the table's columns. */
    ENVELOPE,
    /** What Debezium's or Iceberg's transform left of a change event. */
    UNWRAPPED,
    /** Any other row, and a tombstone. */
    PLAIN
  }
}
