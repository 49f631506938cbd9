package io.rowsmith.document;

import java.util.ArrayList;
import java.util.List;

/**
 * One line of the comparison of two texts.
 *
 * @param mark a space, a plus, a minus, or an at sign before the number of the next line
 */
public record ChangedLine(String mark, String text) {
  private static final int CONTEXT = 2;

  /** Past this many pairs of lines, all that differs is shown as removed and added. */
  private static final long MOST_PAIRS = 9_000_000;

  /** The lines that differ, with a few around them. */
  public static List<ChangedLine> between(List<String> from, List<String> to) {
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
