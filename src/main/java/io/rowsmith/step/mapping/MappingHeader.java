package io.rowsmith.step.mapping;

import io.rowsmith.document.Csv;
import io.rowsmith.error.ConfigFault;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The row of a CSV mapping that says which column is looked up and which is the result. */
record MappingHeader(Csv.Row row, int from, int to) {
  private static final int SEARCHED_ROWS = 20;
  private static final Set<String> FROM_WORDS =
      Set.of("from", "source", "src", "old", "original", "legacy", "input", "before", "raw");
  private static final Set<String> TO_WORDS =
      Set.of(
          "to",
          "destination",
          "dest",
          "dst",
          "target",
          "new",
          "mapped",
          "replacement",
          "output",
          "after");
  private static final Set<String> VALUE_WORDS = Set.of("value", "values", "code", "text");

  /** A heading such as {@code Old status}: its column, and its words apart from the side's. */
  private record ColumnHeading(int column, String subject) {
    boolean namesValues() {
      return subject.equals("value") || subject.equals("values");
    }

    boolean isGeneral() {
      return subject.isEmpty() || VALUE_WORDS.contains(subject);
    }
  }

  /** Null if there is none. Plain from and to win, so that any other words can be data. */
  static @Nullable MappingHeader find(List<Csv.Row> rows) {
    List<Csv.Row> first = rows.subList(0, Math.min(rows.size(), SEARCHED_ROWS));
    for (int row = 0; row < first.size(); row++) {
      List<String> cells =
          first.get(row).cells().stream()
              .map(cell -> cell.strip().toLowerCase(Locale.ROOT))
              .toList();
      if (cells.contains("from") && cells.contains("to")) {
        return new MappingHeader(first.get(row), cells.indexOf("from"), cells.indexOf("to"));
      }
    }
    boolean belowPair = false;
    for (int row = 0; row < first.size(); row++) {
      MappingHeader header = inOtherWords(first.get(row), belowPair);
      if (header != null) {
        return header;
      }
      belowPair |= first.get(row).cells().stream().filter(cell -> !cell.isEmpty()).count() > 1;
    }
    if (!first.isEmpty() && isBackwards(first.get(0))) {
      throw new ConfigFault(
          "line "
              + first.get(0).line()
              + " heads only one of the two columns. Head them with from and to");
    }
    return null;
  }

  /** Whether half a header shows that reading the first column as from would be wrong. */
  private static boolean isBackwards(Csv.Row row) {
    return headings(row, FROM_WORDS).stream()
            .anyMatch(from -> from.namesValues() && from.column() > 0)
        || headings(row, TO_WORDS).stream().anyMatch(to -> to.namesValues() && to.column() == 0);
  }

  /** Below a pair, two cells such as {@code old,new} are one more pair. */
  private static @Nullable MappingHeader inOtherWords(Csv.Row row, boolean belowPair) {
    List<MappingHeader> readings = new ArrayList<>();
    List<MappingHeader> ofValues = new ArrayList<>();
    boolean mayBePair =
        belowPair && row.cells().stream().filter(cell -> !cell.isEmpty()).count() == 2;
    List<ColumnHeading> results = headings(row, TO_WORDS);
    for (ColumnHeading from : headings(row, FROM_WORDS)) {
      for (ColumnHeading to : results) {
        boolean alike = from.subject().equals(to.subject()) || (from.isGeneral() && to.isGeneral());

        if (alike && from.column() != to.column() && (from.namesValues() || !mayBePair)) {
          MappingHeader reading = new MappingHeader(row, from.column(), to.column());
          readings.add(reading);
          if (from.namesValues() && to.subject().equals(from.subject())) {
            ofValues.add(reading);
          }
        }
      }
    }
    List<MappingHeader> best = ofValues.isEmpty() ? readings : ofValues;
    if (best.size() > 1) {
      throw new ConfigFault(
          "line "
              + row.line()
              + " names several columns that could be mapped. Head the right two with from and to");
    }
    return best.isEmpty() ? null : best.get(0);
  }

  /** The first few cells that start or end with one of the words. */
  private static List<ColumnHeading> headings(Csv.Row row, Set<String> side) {
    List<ColumnHeading> found = new ArrayList<>();
    for (int column = 0; column < row.cells().size() && found.size() < SEARCHED_ROWS; column++) {
      String spaced = row.cells().get(column).replaceAll("(?<=[a-z])(?=[A-Z])|[\\h_-]+", " ");
      List<String> words =
          new ArrayList<>(List.of(spaced.strip().toLowerCase(Locale.ROOT).split(" ", -1)));
      int at = side.contains(words.get(0)) ? 0 : words.size() - 1;
      if (side.contains(words.remove(at))) {
        found.add(new ColumnHeading(column, String.join(" ", words)));
      }
    }
    return found;
  }
}
