package io.rowsmith.workbench.explain;

import io.rowsmith.rule.Rule;
import io.rowsmith.rule.RuleTrait;
import io.rowsmith.workbench.config.TransformConfig;
import io.rowsmith.workbench.run.BoundRule;
import java.util.List;
import java.util.Set;

/**
 * What becomes of each column of one table.
 *
 * @param table its topic or, without a sample, the glob that rules give it
 * @param sampled whether a sample row was kept, without which only named columns are known
 * @param unknownTransforms those on the way that are not Rowsmith's and may change columns
 * @param routes in the order of the source's columns
 */
public record ColumnMap(
    String table,
    String destination,
    Set<String> key,
    boolean sampled,
    List<Rule> rules,
    List<String> unknownTransforms,
    List<ColumnRoute> routes) {
  static ColumnMap of(Survey.SurveyedTable table) {
    List<String> unknown =
        table.passes().stream()
            .map(pass -> pass.stage().link())
            .filter(link -> link.type() == null && !link.simpleName().matches("Filter|\\w*Router"))
            .map(TransformConfig::title)
            .toList();
    return new ColumnMap(
        table.name(),
        table.destination(),
        table.key(),
        !table.input().isEmpty(),
        table.steps().stream().map(BoundRule::rule).toList(),
        unknown,
        new RouteFinder(table).routes());
  }

  /** Whether a column that no rule names is dropped rather than passed on. */
  public boolean dropsOthers() {
    return rules.stream().anyMatch(rule -> rule.is(RuleTrait.DROPS_OTHERS));
  }
}
