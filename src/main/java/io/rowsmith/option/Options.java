package io.rowsmith.option;

import static java.util.Objects.requireNonNull;

import io.rowsmith.document.TextFile;
import io.rowsmith.error.ConfigFault;
import io.rowsmith.error.Fault;
import io.rowsmith.error.Location;
import io.rowsmith.error.Problem;
import io.rowsmith.error.Problems;
import io.rowsmith.error.Suggestions;
import io.rowsmith.function.Environment;
import io.rowsmith.option.Option.Form;
import io.rowsmith.rule.CommonOptions;
import io.rowsmith.rule.StepSettings;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The options given to one transform or step. A fault in one is a {@link ConfigFault} located at
 * that option. It is told once: whatever reads the option afterwards stops without a new problem.
 */
public final class Options {
  private final TransformType type;
  private final Map<String, Option<?>> declared = new LinkedHashMap<>();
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
    for (Option<?> option : inner.declared.values()) {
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
    for (Option<?> option : declared.values()) {
      if (option.required() && !has(option)) {
        problems.add(fault(option, type.name() + " needs it. " + option.description()));
      }
    }
    return this;
  }

  private void take(String name, OptionValue value, Set<String> allGiven) {
    Option<?> option = declared.get(name);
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

  private <T> Optional<T> readOrCheck(Supplier<T> reader, List<Option<?>> options) {
    Optional<T> read = problems.read(reader);
    if (read.isEmpty()) {
      options.stream().filter(this::has).forEach(option -> problems.check(() -> find(option)));
    }
    return read;
  }

  /** A fault of an option, to throw. The message must not repeat a secret. */
  public ConfigFault fault(Option<?> option, String message) {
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

  public boolean has(Option<?> option) {
    return values.containsKey(option.name()) || faulty.contains(option.name());
  }

  private @Nullable OptionValue value(Option<?> option) {
    if (faulty.contains(option.name())) {
      throw ConfigFault.alreadyTold();
    }
    OptionValue value = values.get(option.name());
    String fallback = option.defaultValue();
    return value != null || fallback == null ? value : OptionValue.of(fallback);
  }

  /** The value or else the default, or null if there is neither. */
  public <T> @Nullable T find(Option<T> option) {
    OptionValue value = value(option);
    try {
      return value == null ? null : option.reader().read(value, this);
    } catch (Fault fault) {
      throw located(option.name(), value, fault);
    }
  }

  /** For an option that is given, required or has a default. */
  public <T> T get(Option<T> option) {
    return requireNonNull(find(option));
  }

  public <T> T getOr(Option<T> option, T otherwise) {
    return has(option) ? get(option) : otherwise;
  }

  public boolean is(Option<String> option, String choice) {
    return choice.equals(find(option));
  }

  /** The one of two options that is given. */
  public <O extends Option<?>> O oneOf(O first, O second) {
    if (has(first) == has(second)) {
      throw fault(
          first,
          has(first)
              ? "set it or '" + second.name() + "', not both"
              : "set either it or '" + second.name() + "'");
    }
    return has(first) ? first : second;
  }

  /** Reads whichever is given: an option, or the text of the file that another option names. */
  public <T> T getOrLoad(Option<T> inline, Option<Path> file) {
    if (oneOf(inline, file).equals(inline)) {
      return get(inline);
    }
    Path path = get(file);
    Function<String, T> reader =
        text -> requireNonNull(inline.reader().read(OptionValue.of(text), this));
    return get(file.readBy(name -> TextFile.parse(path, reader)));
  }

  /** Some of the options, for reports. None may be a secret. */
  public StepSettings settings(Option<?>... options) {
    Map<String, @Nullable Object> meanings = new HashMap<>();
    Map<String, String> written = new HashMap<>();
    for (Option<?> option : options) {
      OptionValue value = value(option);
      if (value != null) {
        written.put(option.name(), value.written(option.form()));
        boolean isText = option.form() == Form.TEXT || option.form() == Form.VALUE;
        meanings.put(option.name(), isText ? value.text() : find(option));
      }
    }
    return new StepSettings(
        meanings,
        values.keySet().stream()
            .filter(written::containsKey)
            .map(name -> name + "=" + written.get(name))
            .collect(Collectors.joining("; ")));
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
