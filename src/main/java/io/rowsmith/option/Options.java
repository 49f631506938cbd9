package io.rowsmith.option;

import static java.util.Objects.requireNonNull;

import io.rowsmith.document.TextFile;
import io.rowsmith.error.ConfigFault;
import io.rowsmith.error.Fault;
import io.rowsmith.error.Location;
import io.rowsmith.error.Problem;
import io.rowsmith.error.Problems;
import io.rowsmith.error.Suggestions;
import io.rowsmith.expression.Expression;
import io.rowsmith.function.Environment;
import io.rowsmith.option.Option.Form;
import io.rowsmith.rule.ColumnList;
import io.rowsmith.rule.CommonOptions;
import io.rowsmith.type.Type;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The options given to one transform or step. A fault in one is a {@link ConfigFault} located at
 * that option. It is told once: whatever reads the option afterwards stops without a new problem.
 */
public final class Options {
  private final TransformType type;
  private final Map<String, Option> declared = new LinkedHashMap<>();
  private final Map<String, OptionValue> values = new LinkedHashMap<>();
  private final Set<String> faulty = new HashSet<>();
  private final Problems problems = new Problems();
  private final Shared shared;
  private final Location location;
  private final @Nullable Options outer;
  private boolean typesNameInput;

  Options(TransformType type, Shared shared, Location location, @Nullable Options outer) {
    this.type = type;
    this.shared = shared;
    this.location = location;
    this.outer = outer;
    type.allOptions().forEach(option -> declared.put(option.name(), option));
  }

  /**
   * The options of a step inside this transform. It inherits the secrets, and the common options
   * other than {@code tables}.
   */
  public Options inner(
      StepType step, Map<String, OptionValue> own, Shared context, Location written) {
    Options inner = new Options(step, context, written, this);
    for (Option option : inner.declared.values()) {
      if ((option.isSecret() || Common.ALL.contains(option)) && !option.equals(Common.TABLES)) {
        OptionValue given = own.get(option.name());
        if (given == null || given.isNull()) {
          inner.values.compute(option.name(), (name, none) -> values.get(name));
          if (faulty.contains(option.name())) {
            inner.faulty.add(option.name());
          }
        }
      }
    }
    // The steps of a pipeline inherit types by the names that columns had in its input.
    inner.typesNameInput =
        !own.containsKey(Common.COLUMN_TYPES.name())
            && (typesNameInput || !(type instanceof StepType));
    return inner.take(own);
  }

  /** Takes the values in. What is wrong with them is thrown by {@link #build}. */
  Options take(Map<String, OptionValue> given) {
    given.forEach((name, value) -> problems.check(() -> take(name, value, given.keySet())));
    for (Option option : declared.values()) {
      if (option.required() && !has(option)) {
        problems.add(fault(option, type.name() + " needs it. " + option.description()));
      }
    }
    return this;
  }

  private void take(String name, OptionValue value, Set<String> allGiven) {
    Option option = declared.get(name);
    try {
      if (outer != null && !value.isNull() && (isSecret(name) || outer.isSecret(name))) {
        throw new ConfigFault(
            "a secret must not stand here. Set it on the transform, where the worker hides it");
      }
      if (option == null) {
        // The option that was meant is not reported as missing too.
        Suggestions.nearest(name, declared.keySet())
            .filter(meant -> !allGiven.contains(meant))
            .ifPresent(faulty::add);
        throw new ConfigFault(
            type.name() + " has no such option." + Suggestions.didYouMean(name, declared.keySet()));
      }
      if (!value.isNull()) {
        values.compute(name, (same, inherited) -> option.accept(value));
      }
    } catch (Fault fault) {
      throw located(name, value, fault);
    }
  }

  private boolean isSecret(String name) {
    return declared.containsKey(name) && declared.get(name).isSecret();
  }

  /**
   * Reads the common options and the transform's own, and joins the two. If either fails, every
   * option that was not reached is checked by itself, and one fault tells all the problems.
   */
  public <S, T> T build(Supplier<S> reader, BiFunction<CommonOptions, S, T> join) {
    Optional<CommonOptions> common = readOrCheck(() -> Common.read(this), Common.ALL);
    Optional<S> own = readOrCheck(reader, type.options());
    problems.throwIfAny();
    return join.apply(common.orElseThrow(), own.orElseThrow());
  }

  private <T> Optional<T> readOrCheck(Supplier<T> reader, List<Option> options) {
    Optional<T> read = problems.read(reader);
    if (read.isEmpty()) {
      options.stream()
          .filter(this::has)
          .forEach(option -> problems.check(() -> option.check().accept(this, option)));
    }
    return read;
  }

  /** A fault of an option, to throw. The message must not repeat a secret. */
  public ConfigFault fault(Option option, String message) {
    return located(option.name(), values.get(option.name()), new ConfigFault(message));
  }

  /** Notes that an option is at fault, so that the steps that need it do not each say so. */
  public void markFaulty(String name) {
    faulty.add(name);
    if (outer != null && isSecret(name)) {
      outer.markFaulty(name);
    }
  }

  private ConfigFault located(String name, @Nullable OptionValue value, Fault fault) {
    markFaulty(name);
    Location option = Location.inOption(name);
    Location place = value == null || value.location().line() == 0 ? location : value.location();
    boolean inSameDocument = value != null && value.isStructured();
    boolean isTree = declared.containsKey(name) && declared.get(name).form() == Form.JSON;
    return new ConfigFault(
        fault.problems().stream()
            .map(
                problem ->
                    inSameDocument && problem.location().line() > 0
                        ? new Problem(
                            problem.location(), (isTree ? "" : option.lead()) + problem.message())
                        : problem.within(option).within(place))
            .toList());
  }

  public boolean has(Option option) {
    return values.containsKey(option.name()) || faulty.contains(option.name());
  }

  private @Nullable OptionValue value(Option option) {
    if (faulty.contains(option.name())) {
      throw ConfigFault.alreadyTold();
    }
    OptionValue value = values.get(option.name());
    String fallback = option.defaultValue();
    return value != null || fallback == null ? value : OptionValue.of(fallback);
  }

  /** The value or else the default, which may be null. */
  public @Nullable String find(Option option) {
    OptionValue value = value(option);
    return value == null ? null : value.text();
  }

  /** For an option that is given, required or has a default. */
  public String text(Option option) {
    return requireNonNull(find(option));
  }

  public boolean is(Option option, String choice) {
    return choice.equals(find(option));
  }

  /** The constant that is named like the option's choice. */
  public <E extends Enum<E>> E choice(Option option, Class<E> choices) {
    return Enum.valueOf(choices, text(option).toUpperCase(Locale.ROOT));
  }

  public boolean flag(Option option) {
    return is(option, "true");
  }

  /** For an option that is declared with {@link Option#between}. */
  public int integer(Option option) {
    option.check().accept(this, option);
    return Integer.parseInt(text(option));
  }

  /** Reads an option that is given, required or has a default. The reader may throw a fault. */
  public <T> T read(Option option, Function<OptionValue, T> reader) {
    OptionValue value = requireNonNull(value(option));
    try {
      return reader.apply(value);
    } catch (Fault fault) {
      throw located(option.name(), value, fault);
    }
  }

  /** The same for an option that takes plain text. */
  public <T> T parse(Option option, Function<String, T> parser) {
    return read(option, value -> parser.apply(value.text()));
  }

  public <T> @Nullable T readIfGiven(Option option, Function<OptionValue, T> reader) {
    return value(option) == null ? null : read(option, reader);
  }

  public <T> @Nullable T parseIfGiven(Option option, Function<String, T> parser) {
    return readIfGiven(option, value -> parser.apply(value.text()));
  }

  public ColumnList columns(Option option) {
    return read(option, OptionValue::columns);
  }

  /** The expression of an option that takes a condition, or null if it is not given. */
  public @Nullable Expression condition(Option option) {
    return parseIfGiven(option, text -> Expression.parse(text).check(Type.BOOLEAN, environment()));
  }

  /** The one of two options that is given. */
  public Option oneOf(Option first, Option second) {
    if (has(first) == has(second)) {
      throw fault(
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
      throw fault(option, "it is not a path: " + invalid.getReason());
    }
  }

  /** Reads whichever is given: an option, or the text of the file that another option names. */
  public <T> T readInlineOrFile(Option inline, Option file, Function<OptionValue, T> reader) {
    if (oneOf(inline, file).equals(inline)) {
      return read(inline, reader);
    }
    Path path = path(file);
    return read(file, name -> TextFile.parse(path, text -> reader.apply(OptionValue.of(text))));
  }

  /** Those of these options that are given, as {@code a=1; b=2}, for people to read. */
  public String quote(Option... options) {
    return values.entrySet().stream()
        .flatMap(
            given ->
                Stream.of(options)
                    .filter(option -> option.name().equals(given.getKey()) && !option.isSecret())
                    .map(option -> option.name() + "=" + given.getValue().written(option.form())))
        .collect(Collectors.joining("; "));
  }

  public Environment environment() {
    OptionValue secret = values.get(Common.SECRET.name());
    return new Environment(secret == null ? null : secret.text(), shared.startedAt());
  }

  public Shared shared() {
    return shared;
  }

  boolean typesNameInput() {
    return typesNameInput;
  }
}
