package io.rowsmith.option;

import static java.util.Objects.requireNonNull;

import io.rowsmith.document.TextFile;
import io.rowsmith.error.Fault;
import io.rowsmith.error.Suggestions;
import io.rowsmith.function.Environment;
import io.rowsmith.option.Option.Form;
import io.rowsmith.step.MapValuesStep;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.common.config.types.Password;
import org.jspecify.annotations.Nullable;

/** The options given to one transform or step. Any fault in them is an {@link OptionException}. */
public final class Options {
  private static final Set<String> WORKERS_OWN =
      Set.of("type", "predicate", "negate", "plugin.version");

  private final Map<String, String> values = new LinkedHashMap<>();
  private final Shared shared;
  private final boolean typesNameInput;

  Options(TransformType type, Map<String, ?> given, Shared shared, boolean typesNameInput) {
    this.shared = shared;
    this.typesNameInput = typesNameInput;
    Map<String, Option> declared =
        type.allOptions().stream().collect(Collectors.toMap(Option::name, option -> option));
    given.forEach(
        (name, value) -> {
          Option option = declared.get(name);
          if (option == null && !WORKERS_OWN.contains(name)) {
            throw new OptionException(
                name,
                type.name()
                    + " has no such option."
                    + Suggestions.didYouMean(name, declared.keySet()));
          }
          String text =
              option == null || value == null
                  ? null
                  : normalize(
                      option,
                      value instanceof Password password ? password.value() : value.toString());
          if (text != null) {
            values.put(name, text);
          }
        });
    for (Option option : type.allOptions()) {
      if (option.required() && !has(option)) {
        throw new OptionException(option, type.name() + " needs it. " + option.description());
      }
    }
  }

  /**
   * The value as the text that its option takes, trimmed as Connect trims it; null if it is unset.
   */
  private static @Nullable String normalize(Option option, String given) {
    String text = given.trim();
    if (text.isEmpty() && option.form() == Form.PASSWORD) {
      throw new OptionException(option, "it is empty. Give it a value, or leave it out");
    }
    if (option.form() == Form.PASSWORD
        && text.contains("${")
        && text.lastIndexOf('}') > text.indexOf("${")) {
      throw new OptionException(
          option,
          "it still holds a ${...} placeholder, whose own text would become the key. List that provider in the worker's config.providers, and check that it has the value");
    }
    if (text.isEmpty()) {
      return option.form() == Form.VALUE ? text : null;
    }
    List<String> choices =
        option.form() == Form.BOOLEAN ? List.of("true", "false") : option.choices();
    if (!choices.isEmpty()) {
      return choices.stream()
          .filter(text::equalsIgnoreCase)
          .findFirst()
          .orElseThrow(
              () ->
                  new OptionException(
                      option, "'" + text + "' is not one of " + String.join(", ", choices)));
    }
    return checked(option, () -> OptionText.fromJson(option.form(), text));
  }

  private static <T> T checked(Option option, Supplier<T> reader) {
    try {
      return reader.get();
    } catch (Fault fault) {
      throw new OptionException(option, fault.getMessage());
    }
  }

  public boolean has(Option option) {
    return values.containsKey(option.name());
  }

  /** The value or else the default, which may be null. */
  public @Nullable String find(Option option) {
    return values.getOrDefault(option.name(), option.defaultValue());
  }

  /** For an option that is given, required or has a default. */
  public String text(Option option) {
    return requireNonNull(find(option));
  }

  public boolean is(Option option, String choice) {
    return choice.equals(find(option));
  }

  /** The constant that is named like the option's choice. */
  <E extends Enum<E>> E choice(Option option, Class<E> choices) {
    return Enum.valueOf(choices, text(option).toUpperCase(Locale.ROOT));
  }

  public boolean flag(Option option) {
    return is(option, "true");
  }

  /** A whole number in a range. */
  public int integer(Option option, int least, int most) {
    String text = text(option);
    long number = text.matches("-?\\d{1,10}") ? Long.parseLong(text) : Long.MIN_VALUE;
    if (number < least || number > most) {
      throw new OptionException(option, "it must be a whole number from " + least + " to " + most);
    }
    return (int) number;
  }

  /**
   * Reads an option that is given, required or has a default. The parser may throw a {@link Fault}.
   */
  public <T> T parse(Option option, Function<String, T> parser) {
    return checked(option, () -> parser.apply(text(option)));
  }

  public <T> @Nullable T parseIfGiven(Option option, Function<String, T> parser) {
    return find(option) == null ? null : parse(option, parser);
  }

  /** The one of two options that is given. */
  public Option oneOf(Option first, Option second) {
    if (has(first) == has(second)) {
      throw new OptionException(
          first,
          has(first)
              ? "set it or '" + second.name() + "', not both"
              : "set either it or '" + second.name() + "'");
    }
    return has(first) ? first : second;
  }

  /** The file that an option names. In a pipeline file, a relative path starts at that file. */
  public Path path(Option option) {
    try {
      return shared.folder().resolve(text(option));
    } catch (InvalidPathException invalid) {
      throw new OptionException(option, "it is not a path: " + invalid.getReason());
    }
  }

  /** The text of whichever is given: an option, or the file that another option names. */
  public <T> T parseInlineOrFile(Option inline, Option file, Function<String, T> parser) {
    return oneOf(inline, file).equals(inline)
        ? parse(inline, parser)
        : parse(file, name -> TextFile.parse(path(file), parser));
  }

  /** Those of these options that are given, as {@code a=1; b=2}, for people to read. */
  public String quote(Option... options) {
    return values.entrySet().stream()
        .filter(
            given -> Stream.of(options).anyMatch(option -> option.name().equals(given.getKey())))
        .map(given -> given.getKey() + "=" + given.getValue())
        .collect(Collectors.joining("; "));
  }

  public Environment environment() {
    return new Environment(values.get(Common.SECRET.name()), shared.startedAt());
  }

  public Shared shared() {
    return shared;
  }

  boolean typesNameInput() {
    return typesNameInput;
  }

  /** The options of an inner step: its own, over a named lookup's, over these common ones. */
  public Options derive(
      StepType type, Map<String, String> own, Shared context, boolean inPipeline) {
    if (own.containsKey(Common.SECRET.name())) {
      throw new OptionException(
          Common.SECRET,
          "a secret must not stand here. Set it on the transform, where the worker hides it");
    }
    Map<String, String> merged = new LinkedHashMap<>();
    for (Option option : type.allOptions()) {
      boolean inherited =
          option.equals(Common.SECRET)
              || (Common.ALL.contains(option) && !option.equals(Common.TABLES));
      if (inherited && has(option)) {
        merged.put(option.name(), text(option));
      }
    }
    Map<String, String> rest = new LinkedHashMap<>(own);
    String lookup = type.equals(MapValuesStep.TYPE) ? rest.remove(Shared.LOOKUP) : null;
    if (lookup != null) {
      merged.putAll(context.lookup(lookup));
    }
    merged.putAll(rest);
    return new Options(
        type,
        merged,
        context,
        !own.containsKey(Common.COLUMN_TYPES.name()) && (inPipeline || typesNameInput));
  }
}
