package io.rowsmith.workbench.explain;

import io.rowsmith.rule.Lineage;
import io.rowsmith.rule.RuleTrait;
import io.rowsmith.workbench.config.TransformConfig;
import io.rowsmith.workbench.run.BoundRule;
import io.rowsmith.workbench.run.DryBinding;
import io.rowsmith.workbench.run.Result;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * One table. Without a sample it has no columns, or only those that it is assumed to have.
 *
 * @param passes the way that its records take
 */
record SurveyedTable(
    String name,
    String destination,
    KnownColumns input,
    KnownColumns output,
    Set<String> key,
    boolean schemaless,
    boolean isSeen,
    List<Result.Pass> passes) {
  static SurveyedTable unseen(
      String name, List<String> input, List<String> output, List<Result.Pass> passes) {
    return new SurveyedTable(
        name,
        name,
        new KnownColumns(input),
        new KnownColumns(output),
        Set.of(),
        false,
        false,
        passes);
  }

  List<BoundRule> steps() {
    return DryBinding.steps(passes);
  }

  /** False if its records are dropped or refused because no entry lists it. */
  boolean arrives() {
    return steps().stream()
        .map(BoundRule::rule)
        .noneMatch(
            rule ->
                rule.is(RuleTrait.DROPS_UNLISTED_TABLE)
                    || rule.is(RuleTrait.REFUSES_UNLISTED_TABLE));
  }

  Lineage lineage() {
    return BoundRule.lineage(steps(), input.columns().keySet());
  }

  /** The output's columns and their known parts. Without a sample, what the rules write. */
  List<String> outputPaths(Lineage lineage) {
    Stream<String> written =
        lineage.written().keySet().stream()
            .filter(path -> input.columns().isEmpty() || output.holds(path));
    return Stream.concat(output.paths(), written).distinct().toList();
  }

  /** The transforms on the way that are not Rowsmith's and may change columns. */
  List<String> unknownTransforms() {
    return passes.stream()
        .map(pass -> pass.transform().config())
        .filter(
            config -> config.type() == null && !config.simpleName().matches("Filter|\\w*Router"))
        .map(TransformConfig::title)
        .toList();
  }
}
