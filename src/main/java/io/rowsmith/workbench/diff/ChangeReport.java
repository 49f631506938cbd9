package io.rowsmith.workbench.diff;

import java.util.List;

/**
 * What a change of configuration means for the sink.
 *
 * @param tables every table that was compared, whether or not it changes
 * @param notes what the comparison could not see
 */
public record ChangeReport(List<TableChanges> tables, List<String> notes) {
  /** Whether anything must be done besides deploying the new configuration. */
  public boolean needsAction() {
    return tables.stream().anyMatch(table -> !table.remedies().isEmpty());
  }
}
