package io.rowsmith.workbench.diff;

import java.util.List;

/**
 * One thing that a sink will notice.
 *
 * @param column the output column that it concerns, or empty if it concerns the table
 * @param text one or more sentences, which hold no row value and no secret
 * @param remedies none if nothing must be done
 */
public record SinkChange(String column, String text, List<Remedy> remedies) {
  static SinkChange ofTable(String text, Remedy... remedies) {
    return new SinkChange("", text, List.of(remedies));
  }
}
