package io.rowsmith.converters;

import static io.rowsmith.converters.ConversionFault.expected;
import static io.rowsmith.converters.ConversionFault.require;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonParser.NumberType;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.NumberOutput;
import java.io.IOException;
import java.math.BigDecimal;

/** Reads the parser's current token as a number, and refuses to wrap it around or cut it off. */
final class JsonNumbers {
  /** The most digits that a number may have, and the farthest that its exponent may move them. */
  static final int DIGITS = 10_000;

  /** A double keeps any 15 digits. The other character is the point or the exponent's letter. */
  private static final int SAFE_DOUBLE_LENGTH = 16;

  private JsonNumbers() {}

  static long whole(JsonParser json, long least, long most) throws IOException {
    long value;
    if (isLong(json)) {
      value = json.getLongValue();
    } else {
      try {
        value = decimal(json).longValueExact();
      } catch (ArithmeticException inexact) {
        throw notWhole(least, most);
      }
    }
    if (value < least || value > most) {
      throw notWhole(least, most);
    }
    return value;
  }

  static BigDecimal decimal(JsonParser json) throws IOException {
    requireNumber(json);
    BigDecimal value = json.getDecimalValue();
    if (Math.abs((long) value.scale()) > DIGITS) {
      throw new ConversionFault("is past the limit of " + DIGITS + " digits in a number");
    }
    return value;
  }

  /** Reads a float64, or a float32 that the result holds exactly. */
  static double floating(JsonParser json, boolean single) throws IOException {
    if (json.hasToken(JsonToken.VALUE_STRING)) {
      String text = json.getText();
      if (text.equals("NaN") || text.equals("Infinity") || text.equals("-Infinity")) {
        return Double.parseDouble(text);
      }
    }
    requireNumber(json);
    double value = single ? json.getFloatValue() : json.getDoubleValue();
    if (Double.isInfinite(value)) {
      throw new ConversionFault("is too large for the floating-point type of its schema");
    }
    return value;
  }

  /** A Long or a Double, as from Kafka's converter, unless only a BigDecimal keeps every digit. */
  static Number schemaless(JsonParser json) throws IOException {
    if (isLong(json)) {
      return json.getLongValue();
    }
    if (json.hasToken(JsonToken.VALUE_NUMBER_INT)) {
      return decimal(json);
    }
    double value = json.getDoubleValue();
    if (!Double.isFinite(value)) {
      return decimal(json);
    }
    if (json.getTextLength() <= SAFE_DOUBLE_LENGTH && Math.abs(value) >= Double.MIN_NORMAL) {
      return value;
    }
    String shortest = NumberOutput.toString(value, true);
    if (shortest.equals(json.getText())) {
      return value;
    }
    // Before Java 19, Double.toString sometimes writes more digits than the shortest form has.
    BigDecimal exact = decimal(json);
    if (exact.compareTo(new BigDecimal(shortest)) == 0
        || exact.compareTo(BigDecimal.valueOf(value)) == 0) {
      return value;
    }
    return exact;
  }

  private static boolean isLong(JsonParser json) throws IOException {
    return json.hasToken(JsonToken.VALUE_NUMBER_INT)
        && json.getNumberType() != NumberType.BIG_INTEGER;
  }

  private static void requireNumber(JsonParser json) {
    require(
        json.hasToken(JsonToken.VALUE_NUMBER_INT) || json.hasToken(JsonToken.VALUE_NUMBER_FLOAT),
        "a number");
  }

  private static ConversionFault notWhole(long least, long most) {
    return expected("a whole number from " + least + " to " + most);
  }
}
