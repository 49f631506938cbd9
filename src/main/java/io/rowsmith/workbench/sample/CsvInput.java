package io.rowsmith.workbench.sample;

import io.rowsmith.document.Csv.Row;
import io.rowsmith.error.ConfigFault;
import io.rowsmith.error.Suggestions;
import io.rowsmith.workbench.run.Wording;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaAndValue;
import org.apache.kafka.connect.data.SchemaBuilder;
import org.apache.kafka.connect.data.Struct;
import org.jspecify.annotations.Nullable;

/** Reads CSV rows as records whose columns are all optional text. An empty cell is null. */
final class CsvInput implements Input {
  private final Lines lines;
  private final CsvLayout layout;
  private final Origin origin;
  private final Schema schema;

  /** How many cells a row needs, leaving out empty columns at the end. */
  private final int width;

  CsvInput(Lines lines, CsvLayout layout, Origin origin) {
    this.lines = lines;
    this.layout = layout;
    this.origin = origin;
    List<String> names = layout.names();
    SchemaBuilder builder = SchemaBuilder.struct();
    names.stream()
        .filter(name -> !name.isEmpty())
        .forEach(name -> builder.field(name, Schema.OPTIONAL_STRING_SCHEMA));
    this.schema = builder.build();
    this.width =
        IntStream.range(0, names.size()).filter(i -> !names.get(i).isEmpty()).max().orElse(-1) + 1;
    for (String column : origin.keyColumns()) {
      if (!names.isEmpty() && !names.contains(column)) {
        throw new ConfigFault(
            "--key: "
                + lines.name()
                + " has no column '"
                + column
                + "'."
                + Suggestions.didYouMean(column, names));
      }
    }
  }

  @Override
  public @Nullable Item next() {
    Row row;
    do {
      row = CsvRows.next(lines, layout.separator(), layout.trim());
    } while (row != null && repeatsHeader(row.cells()));
    if (row == null) {
      return null;
    }
    String place = lines.place(row.line());
    if (row.problem() != null) {
      return Item.bad(place, row.problem());
    }
    List<String> cells = row.cells();
    if (cells.size() < width) {
      return Item.bad(
          place,
          "it has "
              + Wording.count(cells.size(), "cell")
              + ", but the header has "
              + width
              + ". Complete or remove the line");
    }
    Struct struct = new Struct(schema);
    for (int i = 0; i < cells.size(); i++) {
      String name = i < width ? layout.names().get(i) : "";
      if (name.isEmpty() && row.isFilled(i)) {
        return Item.bad(
            place,
            "cell "
                + (i + 1)
                + " has no name in the header. Name it, or put a value that holds the separator in quotes");
      }
      if (!name.isEmpty() && !cells.get(i).isEmpty()) {
        struct.put(name, cells.get(i));
      }
    }
    return new Item(
        place, origin.record(new SchemaAndValue(schema, struct)), Item.LineNotation.CSV, "");
  }

  /** Files that were joined, or printed in pages, repeat it. */
  private boolean repeatsHeader(List<String> cells) {
    return width > 1
        && cells.size() >= width
        && IntStream.range(0, width)
            .allMatch(i -> cells.get(i).strip().equals(layout.names().get(i)));
  }

  @Override
  public double progress() {
    return lines.progress();
  }

  @Override
  public void close() {
    lines.close();
  }
}
