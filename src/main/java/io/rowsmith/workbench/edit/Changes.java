package io.rowsmith.workbench.edit;

import io.rowsmith.document.ChangedLine;
import io.rowsmith.workbench.diff.ChainComparison;
import io.rowsmith.workbench.diff.ChangeReport;
import io.rowsmith.workbench.diff.TableChanges;
import java.util.ArrayList;
import java.util.List;

/**
 * What saving a text would change.
 *
 * @param report what {@code rowsmith diff} says of the change
 * @param breaking whether anything must be done besides deploying it
 */
public record Changes(List<ChangedLine> lines, String report, boolean breaking) {

  static Changes of(String saved, Trial old, Trial now) {
    List<ChangedLine> lines =
        ChangedLine.between(saved.lines().toList(), now.text().lines().toList());
    if (!old.isValid() || !now.isValid()) {
      String which = now.isValid() ? "The file on disk" : "The new text";
      return new Changes(
          lines, which + " has errors, so the rules cannot be compared.", !now.isValid());
    }
    ChainComparison comparison = new ChainComparison(old.chain(), now.chain());
    for (SampledTable table : now.samples().tables()) {
      old.results(table).stream().limit(now.results(table).size()).forEach(comparison::add);
    }
    ChangeReport report = comparison.report();
    List<String> words = new ArrayList<>();
    for (TableChanges table : report.changed()) {
      words.add(report.heading(table));
      table.changes().forEach(change -> words.add("  - " + change.text()));
      words.add("  " + table.toDo() + "\n");
    }
    words.add(report.verdict());
    report.notes().forEach(note -> words.add("Note: " + note + "."));
    return new Changes(lines, String.join("\n", words), report.needsAction());
  }
}
