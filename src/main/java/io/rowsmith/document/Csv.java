package io.rowsmith.document;

import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.dataformat.csv.CsvFactory;
import com.fasterxml.jackson.dataformat.csv.CsvParser;
import com.fasterxml.jackson.dataformat.csv.CsvSchema;
import io.rowsmith.error.ConfigFault;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Splits CSV text into cells, and finds its separator. */
public final class Csv {
  public static final String MISPLACED_QUOTE =
      "a quote is not closed, or text follows it. Inside quotes, write a quote twice";

  /** What spreadsheets put between cells. */
  private static final List<Character> SEPARATORS = List.of('\t', ',', ';', '|');

  private static final int MAX_CELLS = 100_000;
  private static final Pattern SEPARATOR_LINE = Pattern.compile("\"?sep=(.)\"?(\\R|\\z)");
  private static final CsvFactory EXACT = new CsvFactory();
  private static final CsvFactory TRIMMING = new CsvFactory().enable(CsvParser.Feature.TRIM_SPACES);

  private Csv() {}

  /**
   * A row, with the line that it starts on.
   *
   * @param problem why it cannot be read, or null
   */
  public record Row(List<String> cells, long line, @Nullable String problem) {
    public boolean isFilled(int index) {
      return index < cells.size() && !cells.get(index).isBlank();
    }

    public long filled() {
      return cells.stream().filter(cell -> !cell.isBlank()).count();
    }
  }

  /** The separator that a first line such as {@code sep=;} names, or null. */
  public static @Nullable Character declaredSeparator(String text) {
    Matcher line = SEPARATOR_LINE.matcher(text);
    return line.lookingAt() ? line.group(1).charAt(0) : null;
  }

  /**
   * The separator with which the first rows fit best, or a comma if none fits. A tab wins a tie,
   * since values seldom hold one, and any other tie is a {@link ConfigFault} with the advice.
   *
   * @param sample gives the first rows as a separator splits them
   * @param fit is greater for a likelier reading, and zero for one that is no table
   */
  public static char guessSeparator(
      Function<Character, List<Row>> sample, ToLongFunction<List<Row>> fit, String advice) {
    char best = ',';
    long bestFit = 0;
    Character rival = null;
    for (char separator : SEPARATORS) {
      long ownFit = fit.applyAsLong(sample.apply(separator));
      if (ownFit > bestFit) {
        best = separator;
        bestFit = ownFit;
        rival = null;
      } else if (ownFit > 0 && ownFit == bestFit && rival == null) {
        rival = separator;
      }
    }
    if (rival != null && best != '\t') {
      throw new ConfigFault("the separator could be '" + best + "' or '" + rival + "'. " + advice);
    }
    return best;
  }

  /** Up to so many rows, as {@link #read} gives them. */
  public static List<Row> firstRows(String text, char separator, boolean trim, int most) {
    List<Row> rows = new ArrayList<>();
    read(text, separator, trim, most, rows::add);
    return rows;
  }

  /** Gives the reader up to so many rows that are not empty. A row with a problem is the last. */
  public static void read(
      String text, char separator, boolean trim, int most, Consumer<Row> reader) {
    int line = 1;
    int count = 0;
    try (CsvParser parser = (trim ? TRIMMING : EXACT).createParser(text)) {
      parser.setSchema(CsvSchema.emptySchema().withColumnSeparator(separator));
      while (count < most && parser.nextToken() != null) {
        line = parser.currentLocation().getLineNr();
        List<String> cells = new ArrayList<>();
        while (parser.nextToken() == JsonToken.VALUE_STRING) {
          line = cells.isEmpty() ? parser.currentTokenLocation().getLineNr() : line;
          if (cells.size() == MAX_CELLS) {
            reader.accept(
                new Row(List.of(), line, "it has more than 100,000 cells, which is the limit"));
            return;
          }
          cells.add(parser.getText());
        }
        if (!cells.stream().allMatch(String::isEmpty)) {
          reader.accept(new Row(cells, line, null));
          count++;
        }
      }
    } catch (IOException malformed) {
      reader.accept(new Row(List.of(), line, MISPLACED_QUOTE));
    }
  }
}
