package io.rowsmith.dev.demo;

import java.util.List;
import java.util.Map;

/** Prints each source row beside the warehouse row that came from it, in 100 columns. */
final class SideBySide {
  private static final String LINE = "%-43s| %s";
  private static final int LONGEST_VALUE = 32;

  private SideBySide() {}

  static String render(
      List<Map<String, String>> originRows, List<Map<String, String>> warehouseRows) {
    String rule = "-".repeat(43) + "+" + "-".repeat(49) + "\n";
    StringBuilder text =
        new StringBuilder(line("SOURCE customers", "WAREHOUSE customers")).append(rule);
    for (Map<String, String> originRow : originRows) {
      List<String> left = cells(originRow, 9);
      List<String> right =
          warehouseRows.stream()
              .filter(row -> row.get("customer_id").equals(originRow.get("id")))
              .findFirst()
              .map(row -> cells(row, 15))
              .orElse(List.of("(filtered out)"));
      for (int i = 0; i < Math.max(left.size(), right.size()); i++) {
        text.append(line(i < left.size() ? left.get(i) : "", i < right.size() ? right.get(i) : ""));
      }
      text.append(rule);
    }
    return text.toString();
  }

  private static String line(String left, String right) {
    return LINE.formatted(left, right).stripTrailing() + "\n";
  }

  private static List<String> cells(Map<String, String> row, int nameWidth) {
    return row.entrySet().stream()
        .map(cell -> ("%-" + nameWidth + "s %s").formatted(cell.getKey(), shown(cell.getValue())))
        .toList();
  }

  private static String shown(String value) {
    if (value == null) {
      return "NULL";
    }
    return value.length() > LONGEST_VALUE ? value.substring(0, LONGEST_VALUE - 3) + "..." : value;
  }
}
