package io.rowsmith.option;

import io.rowsmith.error.ConfigFault;
import io.rowsmith.expression.Expression;
import io.rowsmith.rule.ColumnList;
import io.rowsmith.type.Type;
import io.rowsmith.type.TypeNames;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One option of a transform, whose value is read as a {@code T}.
 *
 * @param choices the values that it takes, or empty if it takes any
 * @param holds a word by which the editor chooses a control, or empty if the form says it all
 */
public record Option<T>(
    String name,
    Form form,
    @Nullable String defaultValue,
    boolean required,
    List<String> choices,
    String description,
    String holds,
    OptionReader<T> reader) {

  /** Turns what was written into the value, or throws a fault. */
  public interface OptionReader<T> {
    /** Of the other options, it may use those that the step reads first. */
    @Nullable T read(OptionValue value, Options others);
  }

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

  /** An option that is read as text. */
  public static Option<String> of(String name, Form form, String description) {
    return new Option<>(
        name, form, null, false, List.of(), description, "", (value, others) -> value.text());
  }

  /** An option whose default is the first choice. */
  public static Option<String> choice(String name, List<String> choices, String description) {
    return of(name, Form.TEXT, description).among(choices).withDefault(choices.get(0));
  }

  /** The same, where the choices are the names of constants. */
  public static <E extends Enum<E>> Option<E> choice(
      String name, Class<E> constants, String description) {
    Option<E> option = of(name, Form.TEXT, description).among(constants);
    return option.withDefault(option.choices.get(0));
  }

  /** An option that is false by default. */
  public static Option<Boolean> flag(String name, String description) {
    return of(name, Form.BOOLEAN, description).withDefault("false").parsedBy(Boolean::valueOf);
  }

  public static Option<Integer> integer(String name, int least, int most, String description) {
    return of(name, Form.INTEGER, description).parsedBy(text -> integer(text, least, most));
  }

  private static int integer(String text, int least, int most) {
    long number = text.matches("-?\\d{1,10}") ? Long.parseLong(text) : Long.MIN_VALUE;
    if (number < least || number > most) {
      throw new ConfigFault("it must be a whole number from " + least + " to " + most);
    }
    return (int) number;
  }

  public static Option<ColumnList> columns(String name, String description) {
    return of(name, Form.LIST, description).holding("columns").readBy(OptionValue::columns);
  }

  public static Option<Type> type(String name, String description) {
    return of(name, Form.TEXT, description).holding("type").parsedBy(TypeNames::parse);
  }

  public static Option<Expression> condition(String name, String description) {
    return of(name, Form.TEXT, description)
        .holding("expression")
        .readWith(
            (value, others) ->
                Expression.parse(value.text()).check(Type.BOOLEAN, others.environment()));
  }

  public static Option<Path> file(String name, String description) {
    return of(name, Form.FILE, description)
        .readWith((value, others) -> others.shared().resolve(value.text()));
  }

  public Option<T> among(List<String> values) {
    return new Option<>(name, form, defaultValue, required, values, description, holds, reader);
  }

  public <E extends Enum<E>> Option<E> among(Class<E> constants) {
    return among(
            Stream.of(constants.getEnumConstants())
                .map(constant -> constant.name().toLowerCase(Locale.ROOT))
                .toList())
        .parsedBy(text -> Enum.valueOf(constants, text.toUpperCase(Locale.ROOT)));
  }

  public Option<T> withDefault(String value) {
    return new Option<>(name, form, value, required, choices, description, holds, reader);
  }

  public Option<T> mandatory() {
    return new Option<>(name, form, defaultValue, true, choices, description, holds, reader);
  }

  public Option<T> holding(String word) {
    return new Option<>(name, form, defaultValue, required, choices, description, word, reader);
  }

  public <R> Option<R> readWith(OptionReader<R> other) {
    return new Option<>(name, form, defaultValue, required, choices, description, holds, other);
  }

  public <R> Option<R> readBy(Function<OptionValue, R> other) {
    return readWith((value, others) -> other.apply(value));
  }

  public <R> Option<R> parsedBy(Function<String, R> parser) {
    return readBy(value -> parser.apply(value.text()));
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
}
