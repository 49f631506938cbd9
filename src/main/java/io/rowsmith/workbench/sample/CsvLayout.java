package io.rowsmith.workbench.sample;

import static java.util.Objects.requireNonNull;

import io.rowsmith.document.Csv;
import io.rowsmith.error.ConfigFault;
import io.rowsmith.type.WhiteSpace;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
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

  /** How the first rows read with one separator. */
  private record Reading(char separator, List<CsvRows.Row> rows, int width, long agreeing) {}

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
    Matcher declared = Pattern.compile(Csv.SEPARATOR_LINE).matcher(first.text());
    String candidates =
        hints.separator() != null
            ? hints.separator().toString()
            : declared.matches() ? declared.group(1) : Csv.SEPARATORS;
    skipTo(lines, Math.max(hints.headerLine(), declared.matches() ? first.number() + 1 : 0));
    Reading reading = choose(candidates, lines);
    if (reading.rows().isEmpty()) {
      if (hints.headerLine() > 0) {
        throw new ConfigFault(
            "--header-line: " + lines.name() + " ends before line " + hints.headerLine());
      }
      return new CsvLayout(',', false, List.of());
    }
    CsvRows.Row header = hints.headerLine() > 0 ? reading.rows().get(0) : header(reading);
    int above = reading.rows().indexOf(header);
    if (above > 0 && header.cells().stream().anyMatch(cell -> NUMBER.matcher(cell).matches())) {
      throw new ConfigFault(
          lines.place(reading.rows().get(0).first())
              + " names too few columns to be the header, and line "
              + header.first().number()
              + " holds a number, so it may be data. Name every column, or give --header-line or --separator");
    }
    if (above > 0) {
      listener.note(
          lines.place(header.first())
              + " is taken as the header, and what stands above it as a title. If that is wrong, give --header-line");
    }
    skipTo(lines, header.first().number());
    boolean trim =
        header.cells().size() > 1
            && header.cells().stream().skip(1).allMatch(cell -> cell.startsWith(" "));
    CsvRows.Row exact = requireNonNull(CsvRows.next(lines, reading.separator(), trim));
    if (exact.problem() != null) {
      throw new ConfigFault(lines.place(exact.first()) + ", the header: " + exact.problem());
    }
    return new CsvLayout(
        reading.separator(),
        trim,
        names(exact, reading.rows().subList(above, reading.rows().size()), lines));
  }

  private static void skipTo(Lines lines, long number) {
    for (Lines.Line line = lines.next(); line != null; line = lines.next()) {
      if (line.number() >= number) {
        lines.unread(List.of(line));
        return;
      }
    }
  }

  /** The separator that splits the most rows into the same number of cells. */
  private static Reading choose(String candidates, Lines lines) {
    List<Reading> readings = new ArrayList<>();
    candidates
        .chars()
        .forEach(separator -> readings.add(lines.lookAhead(() -> sample((char) separator, lines))));
    Comparator<Reading> fit =
        Comparator.comparingLong(Reading::agreeing).thenComparingInt(Reading::width);
    List<Reading> splitting =
        readings.stream().filter(reading -> reading.width() > 1).sorted(fit.reversed()).toList();
    if (splitting.isEmpty()) {
      return readings.get(Math.max(0, candidates.indexOf(',')));
    }
    Reading best = splitting.get(0);
    if (splitting.size() > 1
        && best.separator() != '\t'
        && fit.compare(best, splitting.get(1)) == 0) {
      throw new ConfigFault(
          lines.name()
              + ": the separator could be '"
              + best.separator()
              + "' or '"
              + splitting.get(1).separator()
              + "'. Give --separator");
    }
    return best;
  }

  private static Reading sample(char separator, Lines lines) {
    List<CsvRows.Row> rows = new ArrayList<>();
    while (rows.size() < SAMPLED_ROWS) {

      CsvRows.Row row = CsvRows.next(lines, separator, false);
      if (row == null) {
        break;
      }
      rows.add(row);
    }
    Map<Integer, Long> widths =
        rows.stream()
            .filter(row -> row.problem() == null)
            .collect(Collectors.groupingBy(row -> row.cells().size(), Collectors.counting()));
    long split = rows.stream().filter(row -> row.cells().size() > 1).count();
    // In a file of one column, cells may hold the separator by chance, but the header does not.
    boolean single =
        rows.isEmpty()
            || (rows.get(0).cells().size() <= 1 && (split * 2 < rows.size() || split < 2));
    int width =
        widths.entrySet().stream()
            .filter(entry -> !single && entry.getKey() > 1)
            .max(
                Map.Entry.<Integer, Long>comparingByValue()
                    .thenComparing(Map.Entry.comparingByKey()))
            .map(Map.Entry::getKey)
            .orElse(1);
    return new Reading(separator, rows, width, widths.getOrDefault(width, 0L));
  }

  /**
   * The first row that names more than half of the columns that are in use, and reaches the last
   * one that most rows fill. A title that holds the separator seldom does.
   */
  private static CsvRows.Row header(Reading reading) {
    long used =
        IntStream.range(0, reading.width())
            .filter(i -> reading.rows().stream().anyMatch(row -> row.isFilled(i)))
            .count();
    int last =
        IntStream.range(0, reading.width())
            .filter(
                i ->
                    reading.rows().stream().filter(row -> row.isFilled(i)).count() * 2
                        > reading.rows().size())
            .max()
            .orElse(0);
    return reading.rows().stream()
        .filter(
            row -> row.problem() != null || (row.filled() * 2 > used && row.cells().size() > last))
        .findFirst()
        .orElse(reading.rows().get(0));
  }

  private static List<String> names(CsvRows.Row header, List<CsvRows.Row> rows, Lines lines) {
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
            lines.place(header.first())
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
