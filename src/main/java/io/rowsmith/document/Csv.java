package io.rowsmith.document;

import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.dataformat.csv.CsvFactory;
import com.fasterxml.jackson.dataformat.csv.CsvParser;
import com.fasterxml.jackson.dataformat.csv.CsvSchema;
import io.rowsmith.error.ConfigFault;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Splits CSV text into cells. */
public final class Csv {
  /** What spreadsheets put between cells. */
  public static final String SEPARATORS = "\t,;|";

  /** A pattern for the line that names the separator, which is its one group. */
  public static final String SEPARATOR_LINE = "\"?sep=(.)\"?";

  private static final CsvFactory EXACT = new CsvFactory();
  private static final CsvFactory TRIMMING = new CsvFactory().enable(CsvParser.Feature.TRIM_SPACES);

  private Csv() {}

  /** A row, with the line that it starts on. */
  public record Row(List<String> cells, int line) {}

  /** The rows that are not empty. Throws a {@link ConfigFault} for a misplaced quote. */
  public static List<Row> rows(String text, char separator, boolean trim) {
    List<Row> rows = new ArrayList<>();
    int line = 1;
    try (CsvParser parser = (trim ? TRIMMING : EXACT).createParser(text)) {
      parser.setSchema(CsvSchema.emptySchema().withColumnSeparator(separator));
      while (parser.nextToken() != null) {
        List<String> cells = new ArrayList<>();
        while (parser.nextToken() == JsonToken.VALUE_STRING) {
          line = cells.isEmpty() ? parser.currentTokenLocation().getLineNr() : line;
          cells.add(parser.getText());
        }
        if (cells.stream().anyMatch(cell -> !cell.isEmpty())) {
          rows.add(new Row(cells, line));
        }
      }
    } catch (IOException malformed) {
      throw new ConfigFault(
          "a quote at or after line "
              + line
              + " is not closed, or text follows it. Inside quotes, write a quote twice");
    }
    return rows;
  }
}
