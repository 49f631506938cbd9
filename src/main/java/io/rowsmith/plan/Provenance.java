package io.rowsmith.plan;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What earlier rules know of a record that the record itself no longer shows. It is handed from one
 * Rowsmith transform of a task to the next, so that a chain does what a pipeline does.
 *
 * @param tableNames those that its table went by before it was routed or unwrapped
 * @param keySources the columns that a key of one value, or of text, was built from
 * @param onlyColumns the columns of a row that stands for a deleted one and lacks all others; null
 *     for a whole row
 */
public record Provenance(
    List<String> tableNames,
    boolean isUnwrapped,
    List<String> keySources,
    @Nullable List<String> onlyColumns) {
  public static final Provenance NONE = new Provenance(List.of(), false, List.of(), null);

  /** Whether it tells anything. */
  public boolean isKnown() {
    return !tableNames.isEmpty() || isUnwrapped || !keySources.isEmpty() || onlyColumns != null;
  }

  public Provenance withTableNames(List<String> names) {
    return new Provenance(names, isUnwrapped, keySources, onlyColumns);
  }

  public Provenance unwrapped() {
    return new Provenance(tableNames, true, keySources, onlyColumns);
  }

  public Provenance withKeySources(List<String> columns) {
    return new Provenance(tableNames, isUnwrapped, columns, onlyColumns);
  }

  public Provenance withOnlyColumns(@Nullable List<String> columns) {
    return new Provenance(tableNames, isUnwrapped, keySources, columns);
  }
}
