package io.rowsmith.workbench.edit;

import io.rowsmith.workbench.diff.ChainComparison;
import io.rowsmith.workbench.diff.ChangeReport;
import io.rowsmith.workbench.diff.TableChanges;
import java.util.ArrayList;
import java.util.List;

/**
 * What saving a text would change.
 *
 * @param lines those that differ, with a few around them
 * @param report what {@code rowsmith diff} says of the change
 * @param breaking whether anything must be done besides deploying it
 */
public record Changes(List<ChangedLine> lines, String report, boolean breaking) {
  private static final int CONTEXT = 2;

  /** Past this many pairs of lines, all that differs is shown as removed and added. */
  private static final long MOST_PAIRS = 9_000_000;

  /** The mark is a space, a plus, a minus, or an at sign before the number of the next line. */
  public record ChangedLine(String mark, String text) {}

  static Changes of(String saved, Trial old, Trial now) {
    List<ChangedLine> lines = lines(saved.lines().toList(), now.text().lines().toList());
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

  private static List<ChangedLine> lines(List<String> from, List<String> to) {
    int start = 0;
    int end = 0;
    int shorter = Math.min(from.size(), to.size());
    while (start < shorter && from.get(start).equals(to.get(start))) {
      start++;
    }
    while (start + end < shorter
        && from.get(from.size() - 1 - end).equals(to.get(to.size() - 1 - end))) {
      end++;
    }
    List<ChangedLine> all = new ArrayList<>();
    to.subList(0, start).forEach(line -> all.add(new ChangedLine(" ", line)));
    align(from.subList(start, from.size() - end), to.subList(start, to.size() - end), all);
    to.subList(to.size() - end, to.size()).forEach(line -> all.add(new ChangedLine(" ", line)));
    return aroundChanges(all);
  }

  /** Keeps the longest run of lines that both sides have in the same order. */
  private static void align(List<String> from, List<String> to, List<ChangedLine> lines) {
    boolean small = (long) from.size() * to.size() <= MOST_PAIRS;
    int[][] common = new int[small ? from.size() + 1 : 0][to.size() + 1];
    for (int i = common.length - 2; i >= 0; i--) {
      for (int j = to.size() - 1; j >= 0; j--) {
        common[i][j] =
            from.get(i).equals(to.get(j))
                ? common[i + 1][j + 1] + 1
                : Math.max(common[i + 1][j], common[i][j + 1]);
      }
    }
    int i = 0;
    int j = 0;
    while (i < from.size() || j < to.size()) {
      if (i < from.size() && j < to.size() && from.get(i).equals(to.get(j))) {
        lines.add(new ChangedLine(" ", from.get(i++)));
        j++;
      } else if (j == to.size()
          || (i < from.size() && (!small || common[i + 1][j] >= common[i][j + 1]))) {
        lines.add(new ChangedLine("-", from.get(i++)));
      } else {
        lines.add(new ChangedLine("+", to.get(j++)));
      }
    }
  }

  private static List<ChangedLine> aroundChanges(List<ChangedLine> all) {
    List<ChangedLine> shown = new ArrayList<>();
    boolean skipping = true;
    int number = 1;
    for (int i = 0; i < all.size(); i++) {
      boolean near =
          all.subList(Math.max(0, i - CONTEXT), Math.min(all.size(), i + CONTEXT + 1)).stream()
              .anyMatch(line -> !line.mark().equals(" "));
      if (near && skipping) {
        shown.add(new ChangedLine("@", "line " + number));
      }
      if (near) {
        shown.add(all.get(i));
      }
      skipping = !near;
      number += all.get(i).mark().equals("-") ? 0 : 1;
    }
    return shown;
  }
}
