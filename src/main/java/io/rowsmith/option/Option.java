package io.rowsmith.option;

import java.util.List;
import org.apache.kafka.common.config.ConfigDef;
import org.jspecify.annotations.Nullable;

/**
 * One option of a transform.
 *
 * @param choices the values that it takes, or empty if it takes any
 */
public record Option(
    String name,
    Form form,
    @Nullable String defaultValue,
    boolean required,
    List<String> choices,
    String description) {
  /** How the value is written. */
  public enum Form {
    TEXT,
    /** Text for which the empty string is a value, rather than the same as leaving it out. */
    VALUE,
    /** The path of a file on the worker. */
    FILE,
    BOOLEAN,
    INTEGER,
    PASSWORD,
    /** {@code a, b}, or a JSON list. */
    LIST,
    /** {@code a:b, c:d}, or a JSON object. */
    PAIRS,
    /** {@code a = b; c = d}, or a JSON object. */
    ASSIGNMENTS,
    /** JSON text, which in a pipeline file may be written out as a list or object. */
    JSON
  }

  public static Option of(String name, Form form, String description) {
    return new Option(name, form, null, false, List.of(), description);
  }

  /** An option whose default is the first choice. */
  public static Option choice(String name, List<String> choices, String description) {
    return new Option(name, Form.TEXT, choices.get(0), false, choices, description);
  }

  public Option withDefault(String value) {
    return new Option(name, form, value, required, choices, description);
  }

  public Option mandatory() {
    return new Option(name, form, defaultValue, true, choices, description);
  }

  /** Connect's LIST splits inside {@code decimal(18,2)}, so lists are strings to it. */
  ConfigDef.Type configType() {
    return switch (form) {
      case BOOLEAN -> ConfigDef.Type.BOOLEAN;
      case INTEGER -> ConfigDef.Type.INT;
      case PASSWORD -> ConfigDef.Type.PASSWORD;
      default -> ConfigDef.Type.STRING;
    };
  }
}
