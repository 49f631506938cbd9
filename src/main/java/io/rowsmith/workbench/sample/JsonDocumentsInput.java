package io.rowsmith.workbench.sample;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import io.rowsmith.document.SyntaxFaults;
import io.rowsmith.error.DataFault;
import io.rowsmith.type.Json;
import io.rowsmith.type.Limits;
import java.io.IOException;
import java.io.Reader;
import java.nio.CharBuffer;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Reads JSON documents of any layout, one after another or as the items of a list. Nothing shows
 * where the next one starts after a syntax error, so that ends the input.
 */
final class JsonDocumentsInput implements Input {
  private static final JsonFactory FACTORY =
      JsonFactory.builder()
          .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxNestingDepth(Limits.DEPTH + 1)
                  .maxNumberLength(Limits.DIGITS)
                  .build())
          .build();

  private final Lines lines;
  private final Origin origin;
  private final JsonRecords json;
  private final boolean plainRows;
  private @Nullable JsonParser parser;
  private Lines.Line line = new Lines.Line(0, "", null);
  private long recordSize;
  private boolean ended;

  JsonDocumentsInput(Lines lines, Origin origin, JsonRecords json, boolean plainRows) {
    this.lines = lines;
    this.origin = origin;
    this.json = json;
    this.plainRows = plainRows;
  }

  @Override
  public @Nullable Item next() {
    String place;
    Object document;
    try {
      parser = parser == null ? FACTORY.createParser(new LineFeed()) : parser;
      if (ended || !toNextRecord(parser)) {
        return null;
      }
      place = lines.place(line);
      recordSize = 0;
      document = Json.read(parser);
    } catch (IOException | DataFault malformed) {
      ended = true;
      return Item.bad(lines.place(line), cause(malformed) + ". The rest of the input was not read");
    }
    try {
      return json.read(document, place, origin, plainRows);
    } catch (DataFault noRecord) {
      return Item.bad(place, noRecord.getMessage());
    }
  }

  /** Passes the brackets of a list of records. False at the end. */
  private static boolean toNextRecord(JsonParser parser) throws IOException {
    JsonToken token = parser.nextToken();
    while (token == JsonToken.END_ARRAY
        || (token == JsonToken.START_ARRAY && parser.getParsingContext().getNestingDepth() == 1)) {
      token = parser.nextToken();
    }
    return token != null;
  }

  /** Jackson's own message may quote a value. */
  private String cause(Exception error) {
    if (error instanceof DataFault fault) {
      return fault.getMessage();
    }
    return error instanceof StreamConstraintsException
        ? "the JSON is nested more than "
            + Limits.DEPTH
            + " levels deep, or has too long a number or name"
        : Objects.requireNonNullElse(
            SyntaxFaults.strayInJson(line.text()), "the text is not valid JSON");
  }

  /** Gives the parser one line at a time, so that the last one is the one that it stands on. */
  private final class LineFeed extends Reader {
    private CharBuffer rest = CharBuffer.allocate(0);

    @Override
    public int read(char[] buffer, int offset, int length) {
      if (!rest.hasRemaining()) {
        Lines.Line next = lines.next();
        if (next == null) {
          return -1;
        }
        line = next;
        recordSize += next.text().length() + 1;
        if (next.problem() != null || recordSize > Lines.MAX_BYTES) {
          throw new DataFault(
              Objects.requireNonNullElse(
                  next.problem(), "the record is longer than the limit of 16 MB"));
        }
        rest = CharBuffer.wrap(next.text() + "\n");
      }
      int count = Math.min(length, rest.remaining());
      rest.get(buffer, offset, count);
      return count;
    }

    @Override
    public void close() {}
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
