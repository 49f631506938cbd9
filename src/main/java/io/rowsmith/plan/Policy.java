package io.rowsmith.plan;

import io.rowsmith.function.Environment;
import io.rowsmith.function.Wildcards;
import io.rowsmith.type.DeclaredType;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The options that every transform has.
 *
 * @param tables empty for all of them
 * @param columnTypes by column name, with dots for nested ones
 * @param typesNameInput whether those names are a pipeline's input columns, not this step's
 */
public record Policy(
    List<Wildcards> tables,
    boolean ignoreMissing,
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
    Marker marker,
    Environment environment) {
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

  /** Why a table that some globs pass over must fail instead, or null. */
  public @Nullable String nearMiss(TableName table, List<Wildcards> globs) {
    return ignoreMissing ? null : table.nearMiss(globs);
  }

  public boolean appliesTo(TableName table) {
    return tables.isEmpty() || tables.stream().anyMatch(table::matches);
  }
}
