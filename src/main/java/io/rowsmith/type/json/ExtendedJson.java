package io.rowsmith.type.json;

import static java.util.stream.Collectors.joining;

import io.rowsmith.error.DataFault;
import io.rowsmith.type.Casts;
import io.rowsmith.type.Epochs;
import io.rowsmith.type.Json;
import io.rowsmith.type.Numbers;
import io.rowsmith.type.Text;
import io.rowsmith.type.Type;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * MongoDB's Extended JSON. It is read in the legacy, canonical and relaxed modes, and written as
 * Debezium does by default, which every mode's parser takes.
 */
public enum ExtendedJson implements JsonLeaves {
  LEAVES;

  private static final int DECIMAL128_DIGITS = 34;
  private static final int DECIMAL128_EXPONENT = 6_111;

  /** An object that only looks like a typed value stays an object. */
  @Override
  public Object read(JsonObject object) {
    JsonMembers members = object.members();
    if (members.count() == 0 || members.count() > 2 || !members.name(0).startsWith("$")) {
      return object;
    }
    try {
      Object value =
          members.count() == 1 ? single(members.name(0), members.value(0)) : pair(object);
      return value == null ? object : new JsonLeaf(value, members.text());
    } catch (DataFault malformed) {
      return object;
    }
  }

  private static @Nullable Object pair(JsonObject object) {
    return object.containsKey("$type") && object.get("$binary") instanceof String base64
        ? Casts.exact(base64, Type.BYTES)
        : null;
  }

  private static @Nullable Object single(String tag, @Nullable Object given) {
    Object content = given instanceof JsonLeaf leaf ? leaf.value() : given;
    if (content instanceof Long millis && tag.equals("$date")) {
      return Epochs.instant(millis, 3);
    }
    if (content instanceof Map<?, ?> parts && tag.equals("$binary")) {
      return parts.get("base64") instanceof String base64 ? Casts.exact(base64, Type.BYTES) : null;
    }
    if (!(content instanceof String text)) {
      return null;
    }
    return switch (tag) {
      case "$oid", "$symbol", "$uuid" -> text;
      case "$date" -> Casts.exact(text, Type.TIMESTAMP);
      case "$numberLong", "$numberInt" -> Casts.exact(text, Type.INT64);
      case "$numberDouble" -> Casts.exact(text, Type.FLOAT64);
      case "$numberDecimal" ->
          Casts.exact(text, Numbers.tryParse(text) == null ? Type.FLOAT64 : Type.NUMERIC);
      default -> null;
    };
  }

  /** A bare fraction is a double, since a decimal is always tagged. */
  @Override
  public Object fraction(BigDecimal number) {
    Number exact = Numbers.exactFloat(number, false);
    return exact == null ? number : exact;
  }

  /** What BSON has no exact type for, such as a time in microseconds, is its canonical text. */
  @Override
  public String write(Object value) {
    if (value instanceof JsonLeaf leaf) {
      return leaf.text();
    }
    if (value instanceof Map<?, ?> map) {
      return map.entrySet().stream()
          .map(
              entry ->
                  Json.compact("" + entry.getKey()) + ":" + JsonText.write(entry.getValue(), this))
          .collect(joining(",", "{", "}"));
    }
    if (value instanceof List<?> items) {
      return items.stream().map(item -> JsonText.write(item, this)).collect(joining(",", "[", "]"));
    }
    if (value instanceof byte[]) {
      return "{\"$binary\": \"" + Text.of(value) + "\",\"$type\": \"00\"}";
    }
    if (value instanceof OffsetDateTime || value instanceof LocalDateTime) {
      try {
        return "{\"$date\": " + Epochs.count(Casts.exact(value, Type.TIMESTAMP), 3) + "}";
      } catch (DataFault inexact) {
        return Json.compact(value);
      }
    }
    return value instanceof Number number ? number(number) : Json.compact(value);
  }

  private static String number(Number number) {
    if (number instanceof Long integer && integer != integer.intValue()) {
      return tagged("$numberLong", integer);
    }
    if (number instanceof BigDecimal decimal) {
      return decimal.precision() <= DECIMAL128_DIGITS
              && Math.abs(decimal.scale()) <= DECIMAL128_EXPONENT
          ? tagged("$numberDecimal", decimal)
          : Json.compact(Text.of(decimal));
    }
    return Numbers.isFinite(number) ? Json.compact(number) : tagged("$numberDouble", number);
  }

  private static String tagged(String tag, Number number) {
    return "{\"" + tag + "\": \"" + number + "\"}";
  }
}
