package io.rowsmith.plan;

import io.rowsmith.function.Wildcards;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Stands in for a hiding rule whose globs nearly match a table, and fails the records that would go
 * out with one of that rule's columns.
 *
 * @param applied the rules that do match the table, which may hide those columns themselves
 */
public record MissedTable(ColumnList hides, List<Rule> applied, String reason) implements Step {
  /**
   * The rules that keep a table from passing by some others in silence.
   *
   * @param globs what the missed rules stand under, which does not match the table
   * @param isMeant whether the configuration tells the table apart from what a glob names
   */
  public static List<Rule> guards(
      TableName table,
      TableGlobs globs,
      List<Rule> missed,
      List<Rule> applied,
      Predicate<Wildcards> isMeant) {
    Wildcards glob = globs.excludes(table) ? null : globs.nearMiss(table);
    if (glob == null || isMeant.test(glob)) {
      return List.of();
    }
    Wildcards partitions = Wildcards.glob(glob.pattern() + "_*");
    String name = table.matches(partitions) ? partitions.pattern() : table.shortName();
    boolean byCase = globs.missByCase(table) != null;
    String reason =
        "'"
            + glob.pattern()
            + "' in 'tables' "
            + (byCase
                ? "differs from this table's name only in letter case"
                : "does not match this table, whose name is close to it or that of a partition")
            + ", so its rules would be skipped. Add '"
            + name
            + "' beside it or, if they are not meant for this table, '!"
            + name
            + "'";
    return missed.stream()
        .flatMap(
            rule -> {
              ColumnList hidden = rule.step().hides();
              return byCase && !rule.policy().ignoreMissing()
                  ? Stream.of(rule.with(Step.hiding(hidden, Step.failing(reason))))
                  : hidden.isEmpty()
                      ? Stream.empty()
                      : Stream.of(rule.with(new MissedTable(hidden, applied, reason)));
            })
        .toList();
  }

  @Override
  public void bind(Binder binder) {
    binder.refuseAny(name -> hides.mayReach(name) && !isHiddenAnyway(name), reason);
  }

  private boolean isHiddenAnyway(String name) {
    return applied.stream()
        .flatMap(rule -> rule.step().hides().selectors().stream())
        .filter(selector -> !(selector instanceof ColumnList.OfType))
        .anyMatch(
            selector ->
                new ColumnList(List.of(selector)).mayReach(name)
                    && (hides.selectors().contains(selector) || !isNested(selector)));
  }

  private static boolean isNested(ColumnList.Selector selector) {
    return selector instanceof ColumnList.Named named
        ? named.path().parts().size() > 1
        : selector instanceof ColumnList.Glob glob && glob.pattern().parts().size() > 1;
  }
}
