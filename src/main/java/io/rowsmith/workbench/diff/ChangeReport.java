package io.rowsmith.workbench.diff;

import io.rowsmith.workbench.run.Wording;
import java.util.List;

/**
 * What a change of configuration means for the sink.
 *
 * @param tables every table that was compared, whether or not it changes
 * @param notes what the comparison could not see
 */
public record ChangeReport(List<TableChanges> tables, List<String> notes) {
  public List<TableChanges> changed() {
    return tables.stream().filter(table -> !table.changes().isEmpty()).toList();
  }

  public String heading(TableChanges table) {
    return !table.table().equals("*")
        ? table.table()
        : tables.size() == 1 ? "Every table" : "Any other table";
  }

  /** One sentence about all tables. */
  public String verdict() {
    long needy = tables.stream().filter(table -> !table.remedies().isEmpty()).count();
    if (needy == 0) {
      return changed().isEmpty() ? "Nothing changes for the sink." : "Nothing must be done.";
    }
    return "Something must be done for "
        + needy
        + " of "
        + Wording.count(tables.size(), "table")
        + ".";
  }

  /** Whether anything must be done besides deploying the new configuration. */
  public boolean needsAction() {
    return tables.stream().anyMatch(table -> !table.remedies().isEmpty());
  }
}
