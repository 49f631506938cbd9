package io.rowsmith.step.mapping;

import io.rowsmith.document.Csv;
import io.rowsmith.document.Csv.Row;
import io.rowsmith.document.Document;
import io.rowsmith.error.ConfigFault;
import io.rowsmith.error.Location;
import io.rowsmith.step.mapping.Mapping.Entries;
import io.rowsmith.step.mapping.Mapping.WrittenPair;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads from/to pairs from JSON, or from CSV as spreadsheets save it. */
public final class MappingFile {
  private static final List<String> HEADER = List.of("from", "to");
  private static final MappingHeader NO_HEADER = new MappingHeader(new Row(HEADER, 0, null), 0, 1);
  private static final int SAMPLED_ROWS = 10_000;

  private MappingFile() {}

  public static Entries read(String text, String fileName) {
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
  public static Entries json(String text) {
    return reader ->
        Document.forEachInJson(
            text, (key, value) -> reader.accept(key != null ? entry(key, value) : listed(value)));
  }

  /** The same, where the mapping is part of a document. */
  public static Entries json(Document mapping) {
    return reader -> {
      if (mapping.isList()) {
        mapping.items().forEach(item -> reader.accept(listed(item)));
      } else {
        mapping.entries().forEach((from, to) -> reader.accept(entry(from, to)));
      }
    };
  }

  private static WrittenPair listed(Document item) {
    if (item.isList() && item.items().size() == 2) {
      return entry(item.items().get(0).text(), item.items().get(1));
    }
    Document to = item.entries(HEADER).get("to");
    return entry(item.required("from").text(), to == null ? item.required("to") : to);
  }

  private static WrittenPair entry(String from, Document to) {
    return new WrittenPair(
        from, to.isList() || to.isObject() ? to.toJson() : to.textOrNull(), to.line());
  }

  private static Entries csv(String text) {
    Character declared = Csv.declaredSeparator(text);
    long firstLine = declared == null ? 1 : 2;
    Function<Character, List<Row>> sample =
        separator ->
            Csv.firstRows(text, separator, true, SAMPLED_ROWS).stream()
                .filter(row -> row.line() >= firstLine)
                .toList();
    char separator =
        declared != null
            ? declared
            : Csv.guessSeparator(
                sample, MappingFile::fit, "Add a header row of from and to with the right one");
    List<Row> rows = sample.apply(separator);
    if (rows.stream().allMatch(row -> row.problem() == null && row.cells().size() < 2)) {
      throw new ConfigFault(
          "each row needs two cells, from and to, separated by a comma, semicolon or tab");
    }
    MappingHeader header = Objects.requireNonNullElse(MappingHeader.find(rows), NO_HEADER);
    return reader ->
        Csv.read(
            text,
            separator,
            true,
            Integer.MAX_VALUE,
            row -> {
              if (row.line() >= firstLine
                  && row.line() > header.row().line()
                  && !row.cells().equals(header.row().cells())) {
                String problem = problem(row, header);
                if (problem != null) {
                  throw new ConfigFault(Location.inDocument((int) row.line(), 0, ""), problem);
                }
                reader.accept(
                    new WrittenPair(
                        row.cells().get(header.from()),
                        row.cells().get(header.to()),
                        (int) row.line()));
              }
            });
  }

  /** A header settles the separator. Without one, the fewer rows that are no pair, the better. */
  private static long fit(List<Row> rows) {
    if (rows.stream().allMatch(row -> row.cells().size() < 2)) {
      return 0;
    }
    if (MappingHeader.find(rows) != null) {
      return Long.MAX_VALUE;
    }
    long misfits = rows.stream().filter(row -> problem(row, NO_HEADER) != null).count();
    return misfits == 0 ? SAMPLED_ROWS + 1 : rows.size() - misfits + 1;
  }

  private static @Nullable String problem(Row row, MappingHeader header) {
    int width = header.row().cells().size();
    if (row.problem() != null) {
      return row.problem();
    }
    if (row.cells().size() <= Math.max(header.from(), header.to())) {
      return "it has no 'to' cell. Add one or, if the line is a title, put a header row of from and to below it";
    }
    return row.cells().stream().skip(width).allMatch(String::isEmpty)
        ? null
        : "it has more than "
            + width
            + " cells. Put a value that holds the separator in quotes, or add a header row that names from, to and the other columns";
  }
}
