package io.rowsmith.dev.manual;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Lines of cells between bars, as the manual shows records. */
record Grid(List<List<String>> lines) {
  static final String NULL = "NULL";

  static Grid parse(String text) {
    return new Grid(
        text.lines()
            .map(line -> Arrays.stream(line.split("\\|")).map(String::strip).toList())
            .toList());
  }

  /** A value as a cell: in quotes only if it is empty, or has space at either end. */
  static String show(String value) {
    if (value == null) {
      return NULL;
    }
    return value.isEmpty() || !value.strip().equals(value) ? '"' + value + '"' : value;
  }

  static String value(String cell) {
    return cell.equals(NULL) ? null : cell.replaceFirst("^\"(.*)\"$", "$1");
  }

  /** The lines in aligned columns. A line's last cell may run on, so a message widens nothing. */
  String format() {
    List<Integer> widths = new ArrayList<>();
    for (List<String> line : lines) {
      for (int i = 0; i < line.size() - 1; i++) {
        if (i == widths.size()) {
          widths.add(0);
        }
        widths.set(i, Math.max(widths.get(i), line.get(i).length()));
      }
    }
    StringBuilder text = new StringBuilder();
    for (List<String> line : lines) {
      int last = line.size() - 1;
      for (int i = 0; i < last; i++) {
        text.append(line.get(i)).append(" ".repeat(widths.get(i) - line.get(i).length()));
        text.append(" | ");
      }
      text.append(line.get(last)).append('\n');
    }
    return text.toString();
  }
}
