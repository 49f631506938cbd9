package io.rowsmith.step.mapping;

import io.rowsmith.document.Csv;
import io.rowsmith.document.Csv.Row;
import io.rowsmith.document.Document;
import io.rowsmith.error.ConfigFault;
import io.rowsmith.step.mapping.Mapping.Entry;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** Reads from/to pairs from JSON, or from CSV as spreadsheets save it. */
public final class MappingFile {
  private static final List<String> HEADER = List.of("from", "to");

  private MappingFile() {}

  public static List<Entry> read(String text, String fileName) {
    boolean csv = fileName.toLowerCase(Locale.ROOT).matches(".*\\.[ct]sv");
    String start = text.stripLeading();
    return !csv
            && (start.startsWith("{")
                || start.startsWith("[")
                || fileName.toLowerCase(Locale.ROOT).endsWith(".json"))
        ? json(text)
        : csv(text);
  }

  /** An object, or a list of objects with {@code from} and {@code to} or of pairs. */
  public static List<Entry> json(String text) {
    Document document = Document.json(text);
    List<Entry> entries = new ArrayList<>();
    if (!document.isList()) {
      document.entries().forEach((from, to) -> entries.add(entry(from, to)));
      return entries;
    }
    for (Document item : document.items()) {
      if (item.isList() && item.items().size() == 2) {
        entries.add(entry(item.items().get(0).text(), item.items().get(1)));
      } else {
        Document to = item.entries(HEADER).get("to");
        entries.add(entry(item.required("from").text(), to == null ? item.required("to") : to));
      }
    }
    return entries;
  }

  private static Entry entry(String from, Document to) {
    return new Entry(from, to.isList() || to.isObject() ? to.toJson() : to.textOrNull(), to.line());
  }

  /** The separator is the one that gives a header or, failing that, two cells in every row. */
  private static List<Entry> csv(String text) {
    Map<Character, List<Entry>> readings = new LinkedHashMap<>();
    ConfigFault likeliest =
        new ConfigFault(
            "each row needs two cells, from and to, separated by a comma, semicolon or tab");
    long mostUses = 0;
    for (char separator : Csv.SEPARATORS.toCharArray()) {
      long uses = text.lines().filter(line -> line.indexOf(separator) >= 0).count();
      try {
        List<Row> rows = uses == 0 ? List.of() : rows(text, separator);
        long ordinary = uses;
        // A fault of a header, or below one, is no sign of another separator.
        uses = Long.MAX_VALUE;
        MappingHeader header = MappingHeader.find(rows);
        if (header != null) {
          return entries(
              rows.subList(header.row() + 1, rows.size()),
              rows.get(header.row()),
              header.from(),
              header.to());
        }
        uses = ordinary;
        if (uses > 0) {
          readings.put(separator, entries(rows, new Row(HEADER, 0), 0, 1));
        }
      } catch (ConfigFault fault) {
        if (uses == Long.MAX_VALUE) {
          throw fault;
        }
        likeliest = uses > mostUses ? fault : likeliest;
        mostUses = Math.max(uses, mostUses);
      }
    }
    if (readings.isEmpty()) {
      throw likeliest;
    }
    if (readings.size() > 1 && !readings.containsKey('\t')) {
      throw new ConfigFault(
          "the separator could be any of "
              + readings.keySet().stream()
                  .map(c -> "'" + c + "'")
                  .collect(Collectors.joining(" and "))
              + ". Add a header row of from and to with the right one");
    }
    return readings.values().iterator().next();
  }

  private static List<Entry> entries(List<Row> rows, Row header, int from, int to) {
    List<Entry> entries = new ArrayList<>();
    for (Row row : rows) {
      List<String> cells = row.cells();
      if (cells.size() <= Math.max(from, to)) {
        throw new ConfigFault(
            "line "
                + row.line()
                + " has no 'to' cell. Add one or, if the line is a title, put a header row of from and to below it");
      }
      if (cells.stream().skip(header.cells().size()).anyMatch(cell -> !cell.isEmpty())) {
        throw new ConfigFault(
            "line "
                + row.line()
                + " has more than "
                + header.cells().size()
                + " cells. Put a value that holds the separator in quotes, or add a header row that names from, to and the other columns");
      }
      if (!row.cells().equals(header.cells())) {
        entries.add(new Entry(cells.get(from), cells.get(to), row.line()));
      }
    }
    return entries;
  }

  /** The rows that are not empty, without a spreadsheet's {@code sep=} line. */
  private static List<Row> rows(String text, char separator) {
    return Csv.rows(text.replaceFirst("\\A" + Csv.SEPARATOR_LINE + "(?=\\R)", ""), separator, true);
  }
}
