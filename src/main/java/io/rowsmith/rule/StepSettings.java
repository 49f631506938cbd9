package io.rowsmith.rule;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The options that say how a step works.
 *
 * @param values by name and with the defaults, so that they are equal for steps that work alike
 * @param written those that were given, as {@code a=1; b=2}, for people to read
 */
public record StepSettings(Map<String, @Nullable Object> values, String written) {
  public static final StepSettings NONE = new StepSettings(Map.of(), "");
}
