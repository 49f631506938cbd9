package io.rowsmith.workbench.sample;

import static java.util.Objects.requireNonNull;

import io.rowsmith.document.Csv;
import io.rowsmith.document.Csv.Row;
import io.rowsmith.error.ConfigFault;
import io.rowsmith.error.Location;
import io.rowsmith.type.WhiteSpace;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The separator and header of a CSV file, found from its first rows.
 *
 * @param trim whether cells are padded with spaces, as the header shows
 * @param names by position; empty for a column with neither a name nor values
 */
record CsvLayout(char separator, boolean trim, List<String> names) {
  private static final int SAMPLED_ROWS = 100;
  private static final Pattern NUMBER = Pattern.compile("\\s*-?\\d[\\d.,]*\\s*");

  /** Reads up to and including the header. */
  static CsvLayout read(Lines lines, TextInput.Hints hints, SampleListener listener) {
    List<Lines.Line> start = lines.peek(1, line -> true);
    if (start.isEmpty()) {
      return new CsvLayout(',', false, List.of());
    }
    Lines.Line first = start.get(0);
    if (first.problem() != null) {
      throw new ConfigFault(lines.place(first) + ": " + first.problem());
    }
    Character declared = Csv.declaredSeparator(first.text());
    skipTo(lines, Math.max(hints.headerLine(), declared != null ? first.number() + 1 : 0));
    char separator =
        hints.separator() != null ? hints.separator() : declared != null ? declared : guess(lines);
    List<Row> rows = lines.lookAhead(() -> sample(separator, lines));
    if (rows.isEmpty()) {
      if (hints.headerLine() > 0) {
        throw new ConfigFault(
            "--header-line: " + lines.name() + " ends before line " + hints.headerLine());
      }
      return new CsvLayout(',', false, List.of());
    }
    Row header = hints.headerLine() > 0 ? rows.get(0) : header(rows);
    int above = rows.indexOf(header);
    if (above > 0 && header.cells().stream().anyMatch(cell -> NUMBER.matcher(cell).matches())) {
      throw new ConfigFault(
          lines.place(rows.get(0).line())
              + " names too few columns to be the header, and line "
              + header.line()
              + " holds a number, so it may be data. Name every column, or give --header-line or --separator");
    }
    if (above > 0) {
      listener.note(
          lines.place(header.line())
              + " is taken as the header, and what stands above it as a title. If that is wrong, give --header-line");
    }
    skipTo(lines, header.line());
    boolean trim =
        header.cells().size() > 1
            && header.cells().stream().skip(1).allMatch(cell -> cell.startsWith(" "));
    Row exact = requireNonNull(CsvRows.next(lines, separator, trim));
    if (exact.problem() != null) {
      throw new ConfigFault(lines.place(exact.line()) + ", the header: " + exact.problem());
    }
    return new CsvLayout(separator, trim, names(exact, rows.subList(above, rows.size()), lines));
  }

  private static void skipTo(Lines lines, long number) {
    for (Lines.Line line = lines.next(); line != null; line = lines.next()) {
      if (line.number() >= number) {
        lines.unread(List.of(line));
        return;
      }
    }
  }

  /**
   * The separator that splits the most rows into the same number of cells, and then the most cells.
   */
  private static char guess(Lines lines) {
    try {
      return Csv.guessSeparator(
          separator -> lines.lookAhead(() -> sample(separator, lines)),
          rows -> {
            int width = width(rows);
            long agreeing = rows.stream().filter(row -> row.cells().size() == width).count();
            return width > 1 ? agreeing * Integer.MAX_VALUE + width : 0;
          },
          "Give --separator");
    } catch (ConfigFault ambiguous) {
      throw ambiguous.within(Location.inFile(lines.name()));
    }
  }

  private static List<Row> sample(char separator, Lines lines) {
    List<Row> rows = new ArrayList<>();
    while (rows.size() < SAMPLED_ROWS) {

      Row row = CsvRows.next(lines, separator, false);
      if (row == null) {
        break;
      }
      rows.add(row);
    }
    return rows;
  }

  /** How many cells most rows have. */
  private static int width(List<Row> rows) {
    Map<Integer, Long> widths =
        rows.stream()
            .filter(row -> row.problem() == null)
            .collect(Collectors.groupingBy(row -> row.cells().size(), Collectors.counting()));
    long split = rows.stream().filter(row -> row.cells().size() > 1).count();
    // In a file of one column, cells may hold the separator by chance, but the header does not.
    boolean single =
        rows.isEmpty()
            || (rows.get(0).cells().size() <= 1 && (split * 2 < rows.size() || split < 2));
    return widths.entrySet().stream()
        .filter(entry -> !single && entry.getKey() > 1)
        .max(Map.Entry.<Integer, Long>comparingByValue().thenComparing(Map.Entry.comparingByKey()))
        .map(Map.Entry::getKey)
        .orElse(1);
  }

  /**
   * The first row that names more than half of the columns that are in use, and reaches the last
   * one that most rows fill. A title that holds the separator seldom does.
   */
  private static Row header(List<Row> rows) {
    int width = width(rows);
    long used =
        IntStream.range(0, width)
            .filter(i -> rows.stream().anyMatch(row -> row.isFilled(i)))
            .count();
    int last =
        IntStream.range(0, width)
            .filter(i -> rows.stream().filter(row -> row.isFilled(i)).count() * 2 > rows.size())
            .max()
            .orElse(0);
    return rows.stream()
        .filter(
            row -> row.problem() != null || (row.filled() * 2 > used && row.cells().size() > last))
        .findFirst()
        .orElse(rows.get(0));
  }

  private static List<String> names(Row header, List<Row> rows, Lines lines) {
    List<String> names = new ArrayList<>();
    Set<String> taken = new HashSet<>();
    for (String cell : header.cells()) {
      int index = names.size();
      String name = WhiteSpace.trim(cell);
      if (name.isEmpty() && rows.stream().anyMatch(row -> row.isFilled(index))) {
        name = "column_" + (index + 1);
      }
      if (!name.isEmpty() && !taken.add(name)) {
        throw new ConfigFault(
            lines.place(header.line())
                + ": columns "
                + (names.indexOf(name) + 1)
                + " and "
                + (index + 1)
                + " have the same name. Rename one or, if this line is not the header, give --header-line");
      }
      names.add(name);
    }
    return names;
  }
}
