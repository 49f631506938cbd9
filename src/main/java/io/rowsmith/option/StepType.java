package io.rowsmith.option;

import io.rowsmith.bind.Program;
import io.rowsmith.bind.Step;
import io.rowsmith.rule.Rule;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** A transform that is one step, and so can also stand in a pipeline. */
public record StepType(
    String name, String summary, List<Option> options, Function<Options, Step> factory)
    implements TransformType {
  @Override
  public Program program(Options given) {
    return Program.of(rule(given, name));
  }

  public Rule rule(Options given, String label) {
    Map<String, String> shown = new LinkedHashMap<>(given.given());
    options.stream()
        .filter(option -> option.form() == Option.Form.FILE && given.has(option))
        .forEach(option -> shown.put(option.name(), given.path(option).toString()));
    return new Rule(
        name,
        label,
        Collections.unmodifiableMap(shown),
        Common.policy(given),
        factory.apply(given));
  }
}
