package io.rowsmith.function.jsonpath;

import com.fasterxml.jackson.core.JsonParser;
import io.rowsmith.error.DataFault;
import io.rowsmith.type.Json;
import java.io.IOException;
import java.util.Objects;

/** Reads as {@link Json#parse} does, but numbers and nulls are {@link Json.Spelled}. */
final class SpellingReader implements Json.Reader<Object> {
  private static final int MAX_VALUES = 1_000_000;

  private int values;

  /** Throws a {@link DataFault} if the text is not JSON or is past a limit. */
  static Object parse(String text) {
    return Json.stream(text, new SpellingReader());
  }

  @Override
  public Object read(JsonParser parser) throws IOException {
    if (++values > MAX_VALUES) {
      throw new DataFault(
          "the JSON holds more than 1,000,000 values, which is the limit. Take a part of it first, with json_extract and a path of names and positions");
    }
    return parser.currentToken().isNumeric()
        ? new Json.Spelled(parser.getText())
        : Objects.requireNonNullElse(Json.read(parser, this), Json.Spelled.NULL);
  }
}
