package io.rowsmith.workbench.sample;

import io.rowsmith.document.Csv;
import io.rowsmith.document.Csv.Row;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Puts lines together into CSV rows, where a cell in quotes may hold line breaks. */
final class CsvRows {
  private static final int MAX_LINES_IN_ROW = 10_000;

  private CsvRows() {}

  /** Null at the end. A stray quote costs only the line that it is on. */
  static @Nullable Row next(Lines lines, char separator, boolean trim) {
    for (Lines.Line line = lines.next(); line != null; line = lines.next()) {
      Row row =
          line.problem() != null
              ? new Row(List.of(), line.number(), line.problem())
              : row(line, lines, separator, trim);

      if (row.problem() != null || row.filled() > 0) {
        return row;
      }
    }
    return null;
  }

  private static Row row(Lines.Line first, Lines lines, char separator, boolean trim) {
    Row alone = split(first.text(), first.number(), separator, trim);
    if (alone.problem() == null) {
      return alone;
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
    Row joined = open ? alone : split(text.toString(), first.number(), separator, trim);
    if (joined.problem() != null) {
      lines.unread(taken.subList(1, taken.size()));
      return alone;
    }
    return taken.stream().anyMatch(line -> line.problem() != null)
        ? new Row(joined.cells(), first.number(), Lines.NOT_UTF8)
        : joined;
  }

  private static boolean hasOddQuotes(Lines.Line line) {
    return line.text().chars().filter(character -> character == '"').count() % 2 == 1;
  }

  private static Row split(String text, long line, char separator, boolean trim) {
    List<Row> rows = Csv.firstRows(text, separator, trim, 2);
    return rows.size() == 1
        ? new Row(rows.get(0).cells(), line, rows.get(0).problem())
        : new Row(List.of(), line, rows.isEmpty() ? null : Csv.MISPLACED_QUOTE);
  }
}
