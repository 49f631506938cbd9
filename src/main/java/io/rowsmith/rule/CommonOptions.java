package io.rowsmith.rule;

import io.rowsmith.function.Environment;
import io.rowsmith.type.DeclaredType;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The options that every transform has.
 *
 * @param columnTypes by column name, with dots for nested ones
 * @param typesNameInput whether those names are a pipeline's input columns, not this step's
 */
public record CommonOptions(
    TableGlobs tables,
    OnMissing onMissing,
    boolean valueOnly,
    @Nullable String keyColumn,
    boolean allowKeyChanges,
    Map<String, DeclaredType> columnTypes,
    boolean typesNameInput,
    OnError onError,
    @Nullable String rejectTopic,
    boolean rawRejects,
    boolean showValues,
    ColumnDefaults columnDefaults,
    UnavailableValues unavailableValues,
    UnavailableValue marker,
    Environment environment) {
  /** What a column that a table lacks leads to. */
  public enum OnMissing {
    /** As {@link #NULL} for MongoDB's documents, and as {@link #FAIL} for any other row. */
    UNSET,
    FAIL,
    IGNORE,
    NULL
  }

  public boolean ignoreMissing() {
    return onMissing == OnMissing.IGNORE;
  }

  /** What a bad value leads to. */
  public enum OnError {
    FAIL,
    NULL,
    REJECT
  }

  /**
   * Whether the output's schema keeps the defaults that converters would write in place of NULL.
   */
  public enum ColumnDefaults {
    AUTO,
    KEEP,
    DROP
  }

  /** What happens when a rule's result would be Debezium's marker for an unchanged value. */
  public enum UnavailableValues {
    FAIL,
    KEEP,
    OMIT
  }

  /** For a rule that Rowsmith itself applies to the value of a record that this one rejected. */
  CommonOptions forRejectedRecords() {
    return new CommonOptions(
        TableGlobs.ALL,
        OnMissing.IGNORE,
        true,
        null,
        false,
        Map.of(),
        false,
        OnError.FAIL,
        null,
        false,
        false,
        ColumnDefaults.DROP,
        UnavailableValues.KEEP,
        marker,
        environment);
  }

  /** The same with other values of {@code tables} and {@code missing.column}. */
  CommonOptions with(TableGlobs others, OnMissing missing) {
    return new CommonOptions(
        others,
        missing,
        valueOnly,
        keyColumn,
        allowKeyChanges,
        columnTypes,
        typesNameInput,
        onError,
        rejectTopic,
        rawRejects,
        showValues,
        columnDefaults,
        unavailableValues,
        marker,
        environment);
  }
}
