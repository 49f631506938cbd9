package io.rowsmith.workbench.diff;

import io.rowsmith.rule.Rule;
import io.rowsmith.rule.RuleTrait;
import io.rowsmith.workbench.explain.ColumnMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * What one configuration sends of one table.
 *
 * @param patterns the names that stand in for columns that no sample has shown: globs, and {@link
 *     ColumnComparison#OTHER_COLUMN}
 */
record TableOutput(ColumnMap map, Map<String, Recipe> recipes, Set<String> patterns) {
  static TableOutput of(ColumnMap map, Set<String> patterns) {
    return new TableOutput(map, Recipe.ofColumns(map), patterns);
  }

  List<Rule> rules(RuleTrait trait) {
    return map.rules().stream().filter(rule -> rule.is(trait)).toList();
  }

  boolean has(RuleTrait trait) {
    return map.has(trait);
  }

  /** The conditions of the filters that decide which rows exist, or else of all the others. */
  Set<String> conditions(boolean ofRows) {
    return rules(RuleTrait.FILTERS).stream()
        .filter(rule -> rule.is(RuleTrait.FOLLOWS_ROWS) == ofRows)
        .map(rule -> rule.step().condition())
        .collect(Collectors.toCollection(LinkedHashSet::new));
  }

  boolean isPattern(String column) {
    return !pattern(column).isEmpty();
  }

  /** An output column as the subject of a sentence. */
  String subject(String column) {
    String pattern = pattern(column);
    return pattern.isEmpty()
        ? "'" + column + "'"
        : pattern.equals(ColumnComparison.OTHER_COLUMN)
            ? "Any other column"
            : "Any column that matches '" + pattern + "'";
  }

  private String pattern(String column) {
    return map.routes().stream()
        .filter(route -> route.destination().equals(column) && route.sources().size() == 1)
        .map(route -> route.sources().get(0).name())
        .filter(patterns::contains)
        .findFirst()
        .orElse("");
  }
}
