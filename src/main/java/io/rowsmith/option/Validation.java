package io.rowsmith.option;

import io.rowsmith.error.ConfigFault;
import io.rowsmith.error.Problem;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.common.config.ConfigDef;
import org.jspecify.annotations.Nullable;

/**
 * Has the worker's validate call report what configuring would. The worker never calls {@code
 * configure} there, and validators see one option only; a recommender sees them all and may throw.
 */
final class Validation implements ConfigDef.Recommender {
  private static final long FRESH_NANOS = TimeUnit.SECONDS.toNanos(1);

  private final TransformType type;
  private @Nullable Map<String, Object> checked;
  private long checkedAt;
  private List<Problem> problems = List.of();

  private Validation(TransformType type) {
    this.type = type;
  }

  static ConfigDef configDef(TransformType type) {
    Validation validation = new Validation(type);
    ConfigDef definition = new ConfigDef();
    int order = 0;
    for (Option<?> option : type.allOptions()) {
      boolean common = Common.ALL.contains(option);
      ConfigDef.Importance importance =
          option.required()
              ? ConfigDef.Importance.HIGH
              : common ? ConfigDef.Importance.LOW : ConfigDef.Importance.MEDIUM;
      definition.define(
          option.name(),
          configType(option),
          option.required() ? ConfigDef.NO_DEFAULT_VALUE : option.defaultValue(),
          importance,
          option.description(),
          common ? "Common" : type.name(),
          order++,
          ConfigDef.Width.LONG,
          option.name(),
          validation);
    }
    return definition;
  }

  @Override
  public List<Object> validValues(String name, Map<String, Object> parsed) {
    List<Problem> found =
        check(parsed).stream().filter(problem -> name.equals(problem.location().option())).toList();
    if (!found.isEmpty()) {
      throw new OptionException(new ConfigFault(found));
    }
    return type.allOptions().stream()
        .filter(option -> option.name().equals(name))
        .<Object>flatMap(option -> option.choices().stream())
        .toList();
  }

  /** The worker asks once for each option, so the answer is kept for the length of one call. */
  private synchronized List<Problem> check(Map<String, Object> parsed) {
    if (!parsed.equals(checked) || System.nanoTime() - checkedAt > FRESH_NANOS) {
      Map<String, Object> given = new HashMap<>();
      for (Option<?> option : type.allOptions()) {
        Object value = parsed.get(option.name());
        if (value != null && !value.toString().equals(option.defaultValue())) {
          given.put(option.name(), value);
        }
      }
      try {
        type.configure(given).close();
        problems = List.of();
      } catch (OptionException bad) {
        problems = bad.problems();
      }
      checked = new HashMap<>(parsed);
      checkedAt = System.nanoTime();
    }
    return problems;
  }

  @Override
  public boolean visible(String name, Map<String, Object> parsed) {
    return true;
  }

  /** Connect's LIST splits inside {@code decimal(18,2)}, so lists are strings to it. */
  private static ConfigDef.Type configType(Option<?> option) {
    return switch (option.form()) {
      case BOOLEAN -> ConfigDef.Type.BOOLEAN;
      case INTEGER -> ConfigDef.Type.INT;
      case PASSWORD -> ConfigDef.Type.PASSWORD;
      default -> ConfigDef.Type.STRING;
    };
  }
}
