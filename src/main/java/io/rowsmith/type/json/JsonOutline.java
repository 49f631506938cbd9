package io.rowsmith.type.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.rowsmith.error.DataFault;
import io.rowsmith.type.Json;
import io.rowsmith.type.Limits;
import java.io.IOException;
import java.util.Arrays;

/**
 * Where the values of a JSON document lie. They are numbered in the order in which they start, so
 * the document is 0, and an object or array is followed by all that it holds.
 */
final class JsonOutline {
  static final int MOST_VALUES = 2_000_000;

  /** For each value: the offset of its key, its own offset, and the first value outside it. */
  private int[] places;

  private String[] names;
  private int count;

  private JsonOutline(int capacity) {
    places = new int[3 * capacity];
    names = new String[capacity];
  }

  /** Throws a {@link DataFault} for text that is malformed or past a limit. */
  static JsonOutline of(String text) {
    if (text.length() > Limits.RESULT_SIZE) {
      throw tooLarge("is longer than 16 MB");
    }
    JsonOutline outline = new JsonOutline(Math.min(4 + text.length() / 16, 4_096));
    return Json.streamWithOffsets(text, parser -> outline.add(parser, "", offset(parser)));
  }

  private static DataFault tooLarge(String how) {
    return new DataFault(
        "the JSON text " + how + ", which is the limit for a path. Name the whole column instead");
  }

  private static int offset(JsonParser parser) {
    return (int) parser.currentTokenLocation().getCharOffset();
  }

  /** The parser limits the depth, and so this recursion. */
  private JsonOutline add(JsonParser parser, String name, int keyStart) throws IOException {
    if (count == names.length) {
      grow();
    }
    int value = count++;
    names[value] = name;
    places[3 * value] = keyStart;
    places[3 * value + 1] = offset(parser);
    JsonToken token = parser.currentToken();
    if (token == JsonToken.START_OBJECT) {
      for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
        int start = offset(parser);
        parser.nextToken();
        add(parser, key, start);
      }
    } else if (token == JsonToken.START_ARRAY) {
      while (parser.nextToken() != JsonToken.END_ARRAY) {
        add(parser, "", offset(parser));
      }
    } else if (token == JsonToken.VALUE_NUMBER_FLOAT && hasExponent(parser.getText())) {
      // Reading a value later must not fail, and only an exponent can take one past the limit.
      Json.read(parser);
    }
    places[3 * value + 2] = count;
    return this;
  }

  private static boolean hasExponent(String number) {
    return number.indexOf('e') >= 0 || number.indexOf('E') >= 0;
  }

  private void grow() {
    if (count == MOST_VALUES) {
      throw tooLarge("has more than 2,000,000 values");
    }
    names = Arrays.copyOf(names, Math.min(2 * count, MOST_VALUES));
    places = Arrays.copyOf(places, 3 * names.length);
  }

  /** The key of a member of an object, without its escapes. */
  String name(int value) {
    return names[value];
  }

  /** The offset of its key or, if it has none, of the value. */
  int keyStart(int value) {
    return places[3 * value];
  }

  int start(int value) {
    return places[3 * value + 1];
  }

  /** The values that an object or array holds directly. */
  int[] children(int value) {
    int size = 0;
    for (int child = value + 1; child < after(value); child = after(child)) {
      size++;
    }
    int[] children = new int[size];
    for (int i = 0; i < size; i++) {
      children[i] = i == 0 ? value + 1 : after(children[i - 1]);
    }
    return children;
  }

  private int after(int value) {
    return places[3 * value + 2];
  }
}
