package io.rowsmith.workbench.explain;

import io.rowsmith.rule.Rule;
import io.rowsmith.rule.RuleTrait;
import io.rowsmith.workbench.run.BoundRule;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What becomes of each column of one table.
 *
 * @param table its topic or, without a sample, the glob that rules give it
 * @param destination its topic, or the template of it if that depends on more than the table
 * @param key the output's key columns; none if it has no key, or if that is not known
 * @param sampled whether a sample row was kept, without which only named columns are known
 * @param unknownTransforms those on the way that are not Rowsmith's and may change columns
 * @param columns the type of each top-level column of the output, or empty if it is not known
 * @param routes in the order of the source's columns
 */
public record ColumnMap(
    String table,
    String destination,
    Set<String> key,
    boolean sampled,
    List<Rule> rules,
    List<String> unknownTransforms,
    Map<String, String> columns,
    List<ColumnRoute> routes) {
  static ColumnMap of(SurveyedTable table) {
    List<Rule> rules = table.steps().stream().map(BoundRule::rule).toList();
    return new ColumnMap(
        table.name(),
        destination(table, rules),
        table.isSeen() ? table.key() : writtenKey(rules),
        table.isSeen(),
        rules,
        table.unknownTransforms(),
        table.output().columns(),
        new RouteFinder(table).routes());
  }

  private static String destination(SurveyedTable table, List<Rule> rules) {
    String topic = table.name();
    for (Rule rule : rules.stream().filter(rule -> rule.is(RuleTrait.ROUTES)).toList()) {
      String next = topic.matches(".*[*?{].*") ? null : rule.step().topicFor(topic);
      topic = next == null ? rule.step().topic() : next;
    }
    return table.isSeen() && !topic.contains("{") ? table.destination() : topic;
  }

  private static Set<String> writtenKey(List<Rule> rules) {
    Set<String> key = new LinkedHashSet<>();
    for (Rule rule : rules.stream().filter(rule -> rule.is(RuleTrait.REKEYS)).toList()) {
      key.clear();
      rule.step().key().named().forEach(column -> key.add(column.toString()));
    }
    return key;
  }

  /** Whether a column that no rule names is kept out rather than passed on. */
  public boolean dropsOthers() {
    return has(RuleTrait.DROPS_OTHERS)
        || has(RuleTrait.DROPS_UNLISTED_COLUMNS)
        || has(RuleTrait.REFUSES_UNLISTED_COLUMNS);
  }

  public boolean has(RuleTrait trait) {
    return rules.stream().anyMatch(rule -> rule.is(trait));
  }

  /** Whether a sample or a rule tells where its records go. */
  boolean knowsDestination() {
    return sampled || !destination.equals(table);
  }

  String title() {
    return table.equals("*") ? "Every table" : table;
  }
}
