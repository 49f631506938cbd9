package io.rowsmith.option;

import io.rowsmith.bind.Program;
import io.rowsmith.bind.Step;
import io.rowsmith.error.Location;
import io.rowsmith.rule.Placement;
import io.rowsmith.rule.Rule;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;

/** A transform that is one step, and so can also stand in a pipeline. */
public record StepType(
    String name, String summary, List<Option<?>> options, Function<Options, Step> factory)
    implements TransformType {
  /** The keys that a worker reads itself from a transform's configuration, besides its type. */
  public static final List<String> WORKERS_OWN = List.of("predicate", "negate", "plugin.version");

  @Override
  public Program program(Options given) {
    return Program.of(rule(given));
  }

  public Rule rule(Options given) {
    return given.build(
        () -> factory.apply(given),
        (common, step) ->
            new Rule(name, Location.UNKNOWN, Placement.ALONE, files(given), common, step));
  }

  private List<Path> files(Options given) {
    return options.stream()
        .filter(option -> option.form() == Option.Form.FILE && given.has(option))
        .map(option -> (Path) given.get(option))
        .toList();
  }
}
