package io.rowsmith.plan;

import io.rowsmith.rule.Rule;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What earlier rules know of a record that the record itself no longer shows. It is handed from one
 * Rowsmith transform of a task to the next, so that a chain does what a pipeline does.
 *
 * @param tableNames those that its table went by before it was routed or unwrapped
 * @param keySources the columns that a key of one value, or of text, was built from
 * @param onlyColumns the columns of a row that stands for a deleted one and lacks all others; null
 *     for a whole row
 * @param hashed the paths of the hashes that no schema tells of
 * @param missedRules those that would have given columns other names, had their globs not narrowly
 *     missed the table
 */
public record Provenance(
    List<String> tableNames,
    boolean isUnwrapped,
    List<String> keySources,
    @Nullable List<String> onlyColumns,
    Set<String> hashed,
    List<Rule> missedRules) {
  public static final Provenance NONE =
      new Provenance(List.of(), false, List.of(), null, Set.of(), List.of());

  /** As {@code equals}, but quick for the same object, which is nearly always the case. */
  @SuppressWarnings("ReferenceEquality")
  public boolean isSame(Provenance other) {
    return this == other || equals(other);
  }

  /** Itself, or {@link #NONE} if it tells nothing. */
  public Provenance orNone() {
    return isSame(NONE) ? NONE : this;
  }

  public Provenance withTableNames(List<String> names) {
    return new Provenance(names, isUnwrapped, keySources, onlyColumns, hashed, missedRules);
  }

  public Provenance unwrapped() {
    return new Provenance(tableNames, true, keySources, onlyColumns, hashed, missedRules);
  }

  public Provenance withKeySources(List<String> columns) {
    return new Provenance(tableNames, isUnwrapped, columns, onlyColumns, hashed, missedRules);
  }

  public Provenance withOnlyColumns(@Nullable List<String> columns) {
    return new Provenance(tableNames, isUnwrapped, keySources, columns, hashed, missedRules);
  }

  public Provenance withHashed(Set<String> others) {
    return new Provenance(tableNames, isUnwrapped, keySources, onlyColumns, others, missedRules);
  }

  public Provenance alsoMissedBy(List<Rule> rules) {
    List<Rule> all = Stream.concat(missedRules.stream(), rules.stream()).toList();
    return new Provenance(tableNames, isUnwrapped, keySources, onlyColumns, hashed, all);
  }
}
