package io.rowsmith.option;

import io.rowsmith.error.ConfigFault;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.apache.kafka.common.config.ConfigDef;
import org.jspecify.annotations.Nullable;

/**
 * One option of a transform.
 *
 * @param choices the values that it takes, or empty if it takes any
 * @param check reads the option by itself, so that its fault is found behind another option's
 */
public record Option(
    String name,
    Form form,
    @Nullable String defaultValue,
    boolean required,
    List<String> choices,
    String description,
    BiConsumer<Options, Option> check) {
  /** How the value is written. */
  public enum Form {
    TEXT,
    /** Text for which the empty string is a value, rather than the same as leaving it out. */
    VALUE,
    /** The path of a file on the worker. */
    FILE,
    BOOLEAN,
    INTEGER,
    /** A secret. It is set on the transform alone, its steps inherit it, and it is never shown. */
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
    return new Option(name, form, null, false, List.of(), description, (options, self) -> {});
  }

  /** An option whose default is the first choice. */
  public static Option choice(String name, List<String> choices, String description) {
    return of(name, Form.TEXT, description).among(choices).withDefault(choices.get(0));
  }

  public Option among(List<String> values) {
    return new Option(name, form, defaultValue, required, values, description, check);
  }

  public Option withDefault(String value) {
    return new Option(name, form, value, required, choices, description, check);
  }

  public Option mandatory() {
    return new Option(name, form, defaultValue, true, choices, description, check);
  }

  public Option checkedBy(BiConsumer<Options, Option> reader) {
    return new Option(name, form, defaultValue, required, choices, description, reader);
  }

  public Option readBy(Function<OptionValue, ?> reader) {
    return checkedBy((options, self) -> options.read(self, reader));
  }

  public Option parsedBy(Function<String, ?> parser) {
    return checkedBy((options, self) -> options.parse(self, parser));
  }

  /** This option as a whole number in a range. */
  public Option between(int least, int most) {
    return parsedBy(
        text -> {
          long number = text.matches("-?\\d{1,10}") ? Long.parseLong(text) : Long.MIN_VALUE;
          if (number < least || number > most) {
            throw new ConfigFault("it must be a whole number from " + least + " to " + most);
          }
          return number;
        });
  }

  public boolean isSecret() {
    return form == Form.PASSWORD;
  }

  /**
   * A given value, trimmed as Connect trims it and with a choice spelled one way; null if unset.
   */
  @Nullable OptionValue accept(OptionValue given) {
    List<String> allowed = form == Form.BOOLEAN ? List.of("true", "false") : choices;
    if (given.isStructured() && allowed.isEmpty()) {
      return given;
    }
    OptionValue value = given.trimmed();
    String text = value.text();
    if (isSecret() && text.isEmpty()) {
      throw new ConfigFault("it is empty. Give it a value, or leave it out");
    }
    if (isSecret() && text.contains("${") && text.lastIndexOf('}') > text.indexOf("${")) {
      throw new ConfigFault(
          "it still holds a ${...} placeholder, whose own text would become the key. List that provider in the worker's config.providers, and check that it has the value");
    }
    if (text.isEmpty() || allowed.isEmpty()) {
      return text.isEmpty() && form != Form.VALUE ? null : value;
    }
    return allowed.stream()
        .filter(text::equalsIgnoreCase)
        .map(choice -> OptionValue.of(choice, given.location()))
        .findFirst()
        .orElseThrow(
            () -> new ConfigFault("'" + text + "' is not one of " + String.join(", ", allowed)));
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
