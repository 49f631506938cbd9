package io.rowsmith.workbench.diff;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Set;

/**
 * What changes for the sink of one table.
 *
 * @param table its topic or, if no sample showed it, the glob that rules give it. {@code *} stands
 *     for every table that has no entry of its own here.
 * @param sampled whether its key and types are known from a sample
 */
public record TableChanges(String table, boolean sampled, List<SinkChange> changes) {
  private static final Set<Remedy> REPAIRS =
      Set.of(Remedy.DELETE_ROWS, Remedy.DROP_COLUMN, Remedy.RENAME_COLUMN, Remedy.RETYPE_COLUMN);

  /** The remedies as a sentence. */
  public String toDo() {
    return "To do: "
        + (remedies().isEmpty()
            ? "nothing"
            : remedies().stream().map(Remedy::words).collect(joining("; ")))
        + ".";
  }

  /** Each thing that must be done, in order. A table that starts empty needs no other repair. */
  public List<Remedy> remedies() {
    List<Remedy> all =
        changes.stream().flatMap(change -> change.remedies().stream()).distinct().sorted().toList();
    boolean startsAnew = all.contains(Remedy.NEW_TOPIC) || all.contains(Remedy.RECREATE_TABLE);
    return all.stream().filter(remedy -> !(startsAnew && REPAIRS.contains(remedy))).toList();
  }
}
