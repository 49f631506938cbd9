package io.rowsmith.type;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import io.rowsmith.error.DataFault;
import java.io.CharArrayWriter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** JSON text in rows, read and written with exact numbers and with errors that quote none of it. */
public final class Json {
  private static final String ADVICE = ". Correct it at the source";
  private static final JsonFactory FACTORY =
      JsonFactory.builder()
          // Keys may be row data, which must neither be interned nor fill a shared table.
          .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxNestingDepth(Limits.DEPTH)
                  .maxStringLength(Integer.MAX_VALUE)
                  .maxNameLength(Integer.MAX_VALUE)
                  .maxNumberLength(Limits.DIGITS)
                  .build())
          .build();

  private Json() {}

  /** A number, boolean or null as it was spelled, which is how it is written again. */
  public record Spelled(String text) {
    /** JSON's null, for code where Java's null means that there is no value at all. */
    public static final Spelled NULL = new Spelled("null");
  }

  /** Reads one JSON value, from a parser that stands on its first token, up to its last. */
  public interface Reader<T extends @Nullable Object> {
    T read(JsonParser parser) throws IOException;
  }

  /** Writes one JSON value. */
  public interface Writer {
    void write(JsonGenerator generator) throws IOException;
  }

  private interface ParserSource {
    JsonParser open() throws IOException;
  }

  /** Streams a whole document through a reader. Malformed JSON is a {@link DataFault}. */
  public static <T extends @Nullable Object> T stream(String text, Reader<T> reader) {
    return stream(() -> FACTORY.createParser(text), reader, ADVICE);
  }

  /** As {@link #stream}, with the text in one buffer, so that every token's offset is exact. */
  public static <T extends @Nullable Object> T streamWithOffsets(String text, Reader<T> reader) {
    return stream(() -> FACTORY.createParser(text.toCharArray()), reader, ADVICE);
  }

  private static <T extends @Nullable Object> T stream(
      ParserSource source, Reader<T> reader, String advice) {
    try (JsonParser parser = source.open()) {
      if (parser.nextToken() == null) {
        throw malformed("it is empty", advice);
      }
      T result = reader.read(parser);
      if (parser.nextToken() != null) {
        throw malformed("more follows the first value", advice);
      }
      return result;
    } catch (IOException error) {
      throw fault(error, advice);
    }
  }

  private static RuntimeException fault(IOException error, String advice) {
    if (error instanceof StreamConstraintsException) {
      return new DataFault(
          "the JSON is nested more than "
              + Limits.DEPTH
              + " levels deep, or has a number of more than "
              + Limits.DIGITS
              + " digits, which are the limits");
    }
    if (error instanceof JsonProcessingException syntax) {
      return malformed(
          syntax.getLocation() == null
              ? "it breaks off"
              : "see character " + (syntax.getLocation().getCharOffset() + 1),
          advice);
    }
    return new UncheckedIOException(error);
  }

  private static DataFault malformed(String where, String advice) {
    return new DataFault("the text is not valid JSON (" + where + ")" + advice);
  }

  /** Throws a {@link DataFault} unless the text is one JSON document. */
  public static void check(String text) {
    stream(text, JsonParser::skipChildren);
  }

  /** Whether the text is one JSON document. One that is past a limit is a {@link DataFault}. */
  public static boolean isValid(String text) {
    try (JsonParser parser = FACTORY.createParser(text)) {
      return parser.nextToken() != null && parser.skipChildren().nextToken() == null;
    } catch (JsonParseException malformed) {
      return false;
    } catch (IOException error) {
      throw fault(error, ADVICE);
    }
  }

  /** The document as maps, lists, strings, booleans, and numbers that are Long or BigDecimal. */
  public static @Nullable Object parse(String text) {
    return Json.<@Nullable Object>stream(text, Json::read);
  }

  /**
   * As {@link #parse}, for text that is no column's value, so a fault does not blame the source.
   */
  public static @Nullable Object parseInput(String text) {
    return Json.<@Nullable Object>stream(() -> FACTORY.createParser(text), Json::read, "");
  }

  /** The {@link Reader} of {@link #parse}. */
  public static @Nullable Object read(JsonParser parser) throws IOException {
    return read(parser, Json::read);
  }

  /** The same, with another reader for what an object or array holds. */
  public static @Nullable Object read(JsonParser parser, Reader<? extends @Nullable Object> inner)
      throws IOException {
    return switch (parser.currentToken()) {
      case START_OBJECT -> {
        Map<String, @Nullable Object> object = new LinkedHashMap<>();
        for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
          parser.nextToken();
          object.put(name, inner.read(parser));
        }
        yield object;
      }
      case START_ARRAY -> {
        List<@Nullable Object> array = new ArrayList<>();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
          array.add(inner.read(parser));
        }
        yield array;
      }
      case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> number(parser);
      case VALUE_TRUE, VALUE_FALSE -> parser.getBooleanValue();
      case VALUE_STRING -> parser.getText();
      default -> null;
    };
  }

  private static Object number(JsonParser parser) throws IOException {
    if (parser.currentToken() == JsonToken.VALUE_NUMBER_INT
        && parser.getNumberType() != JsonParser.NumberType.BIG_INTEGER) {
      return parser.getLongValue();
    }
    try {
      return Numbers.written(
          new BigDecimal(
              parser.getTextCharacters(), parser.getTextOffset(), parser.getTextLength()));
    } catch (NumberFormatException exponentTooLarge) {
      throw Limits.tooManyDigits();
    }
  }

  /** The compact text that a writer produces. */
  public static String text(Writer writer) {
    return text(writer, new CharArrayWriter());
  }

  private static String text(Writer writer, CharArrayWriter text) {
    try (JsonGenerator generator = FACTORY.createGenerator(text)) {
      writer.write(generator);
    } catch (IOException error) {
      // Writing to memory cannot fail, but reading can, where the writer copies from a parser.
      throw fault(error, ADVICE);
    }
    return text.toString();
  }

  /**
   * As {@link #text}, but a {@link DataFault} as soon as it is too large for a function's result.
   */
  public static String limitedText(Writer writer) {
    return text(
        writer,
        new CharArrayWriter() {
          @Override
          public void write(char[] characters, int offset, int length) {
            Limits.checkSize((long) size() + length);
            super.write(characters, offset, length);
          }
        });
  }

  /** Any value as JSON. What JSON has no type for, such as a date or NaN, is its canonical text. */
  public static String write(@Nullable Object value) {
    return limitedText(generator -> write(generator, value));
  }

  /** As {@link #write(Object)}, with no limit on the size. */
  public static String compact(@Nullable Object value) {
    return text(generator -> write(generator, value));
  }

  public static void write(JsonGenerator out, @Nullable Object value) throws IOException {
    JsonValues.write(out, value, Type.ANY);
  }

  /** The object or array that a value is the text of, and otherwise the value itself. */
  public static @Nullable Object opened(@Nullable Object value) {
    String start = value instanceof String text ? text.stripLeading() : "";
    try {
      return start.startsWith("{") || start.startsWith("[")
          ? parse((String) requireNonNull(value))
          : value;
    } catch (DataFault prose) {
      return value;
    }
  }
}
