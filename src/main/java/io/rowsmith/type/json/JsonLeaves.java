package io.rowsmith.type.json;

import io.rowsmith.type.Json;
import java.math.BigDecimal;

/** How a dialect of JSON spells the values that JSON has no type for. */
public interface JsonLeaves {
  /** Plain JSON, in which an object is an object, and a date or bytes are canonical text. */
  JsonLeaves PLAIN = new JsonLeaves() {};

  /** The single value that an object inside a document stands for, or else the object itself. */
  default Object read(JsonObject object) {
    return object;
  }

  /** What a number with a point or an exponent stands for. */
  default Object fraction(BigDecimal number) {
    return number;
  }

  /** The JSON text of a value that a rule has computed. */
  default String write(Object value) {
    return Json.compact(value);
  }
}
