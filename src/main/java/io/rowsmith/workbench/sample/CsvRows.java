package io.rowsmith.workbench.sample;

import io.rowsmith.document.Csv;
import io.rowsmith.error.ConfigFault;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Puts lines together into CSV rows, where a cell in quotes may hold line breaks. */
final class CsvRows {
  private static final int MAX_LINES_IN_ROW = 10_000;

  private CsvRows() {}

  /**
   * A row that is not empty.
   *
   * @param problem why it has no cells, or null
   */
  record Row(List<Lines.Line> lines, List<String> cells, @Nullable String problem) {
    Lines.Line first() {
      return lines.get(0);
    }

    boolean isFilled(int index) {
      return index < cells.size() && !cells.get(index).isBlank();
    }

    long filled() {
      return cells.stream().filter(cell -> !cell.isBlank()).count();
    }
  }

  /** Null at the end. A stray quote costs only the line that it is on. */
  static @Nullable Row next(Lines lines, char separator, boolean trim) {
    for (Lines.Line line = lines.next(); line != null; line = lines.next()) {
      Row row =
          line.problem() != null
              ? new Row(List.of(line), List.of(), line.problem())
              : row(line, lines, separator, trim);

      if (row.problem() != null || row.filled() > 0) {
        return row;
      }
    }
    return null;
  }

  private static Row row(Lines.Line first, Lines lines, char separator, boolean trim) {
    List<String> cells = cells(first.text(), separator, trim);
    if (cells != null) {
      return new Row(List.of(first), cells, null);
    }
    List<Lines.Line> taken = new ArrayList<>(List.of(first));
    StringBuilder text = new StringBuilder(first.text());
    boolean open = hasOddQuotes(first);
    while (open && taken.size() < MAX_LINES_IN_ROW && text.length() < Lines.MAX_BYTES) {
      Lines.Line line = lines.next();
      if (line == null) {
        break;
      }
      taken.add(line);
      text.append('\n').append(line.text());
      open = !hasOddQuotes(line);
    }
    cells = open ? null : cells(text.toString(), separator, trim);
    if (cells != null) {
      return new Row(
          taken,
          cells,
          taken.stream().anyMatch(line -> line.problem() != null) ? Lines.NOT_UTF8 : null);
    }
    lines.unread(taken.subList(1, taken.size()));
    return new Row(
        List.of(first),
        List.of(),
        "a quote is not closed, or text follows it. Inside quotes, write a quote twice");
  }

  private static boolean hasOddQuotes(Lines.Line line) {
    return line.text().chars().filter(character -> character == '"').count() % 2 == 1;
  }

  private static @Nullable List<String> cells(String text, char separator, boolean trim) {
    try {
      List<Csv.Row> rows = Csv.rows(text, separator, trim);
      return rows.size() > 1 ? null : rows.isEmpty() ? List.of() : rows.get(0).cells();
    } catch (ConfigFault misplacedQuote) {
      return null;
    }
  }
}
