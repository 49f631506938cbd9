package io.rowsmith.bind;

import io.rowsmith.bind.scope.CaseVariants;
import io.rowsmith.plan.Plan;
import io.rowsmith.plan.Storage;
import io.rowsmith.plan.TableInput;
import io.rowsmith.plan.TableListener;
import io.rowsmith.plan.schemaless.SeenFields;
import io.rowsmith.rule.ColumnList;
import io.rowsmith.rule.Rule;
import io.rowsmith.rule.RuleFailure;
import io.rowsmith.rule.TableGlobs;
import io.rowsmith.rule.TableName;
import io.rowsmith.text.Wildcards;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Stands in for hiding rules whose globs nearly match a table, and fails the records that would go
 * out with one of their columns.
 *
 * @param applied the rules that do match the table, which may hide those columns themselves
 */
public record MissedTable(ColumnList hides, List<Rule> missed, List<Rule> applied, String reason)
    implements Step {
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
            + ", so its rules would be skipped. If another transform does their work on this table, or they are not meant for it, add '!"
            + name
            + "' beside it. Otherwise add '"
            + name
            + "'";
    ColumnList hidden =
        new ColumnList(
            missed.stream().flatMap(rule -> rule.step().hides().selectors().stream()).toList());
    Step step =
        byCase && missed.stream().anyMatch(rule -> !rule.commonOptions().ignoreMissing())
            ? new Step.Failing(hidden, reason)
            : hidden.isEmpty() ? null : new MissedTable(hidden, missed, applied, reason);
    if (step == null) {
      return List.of();
    }
    Rule named =
        missed.stream()
            .filter(rule -> hidden.isEmpty() || !rule.step().hides().isEmpty())
            .findFirst()
            .orElseThrow();
    return List.of(named.with(step));
  }

  @Override
  public String kind() {
    return "Guard";
  }

  @Override
  public void bind(TableEditor editor) {
    Plan.Summary trial = trial(editor.input());
    Predicate<String> spelt = CaseVariants.of(hides);
    editor.refuseRaw(
        name ->
            (hides.mayReach(name)
                    || spelt.test(name)
                    || (trial.failure() == null && trial.hides(name)))
                && !isHiddenAnyway(name),
        reason);
  }

  /**
   * Follows columns through the missed renames, those of earlier transforms too. A rule that does
   * not fit this table is left out, so that it cannot keep the others from being followed.
   */
  private Plan.Summary trial(TableInput input) {
    // A tombstone's key stands in for its row.
    Storage row = input.row() != null ? input.row() : input.key();
    TableInput keyless = new TableInput(input.table(), input.kind(), row, null, null);
    List<Rule> rules =
        Stream.concat(input.provenance().missedRules().stream(), missed.stream())
            .map(Rule::ignoringMissing)
            .collect(Collectors.toCollection(ArrayList::new));
    while (true) {
      Plan.Summary trial =
          Planner.plan(rules, keyless, SeenFields.NONE, TableListener.UNHEARD).summary();
      RuleFailure misfit = trial.failure();
      if (misfit == null || !rules.remove(misfit.rule())) {
        return trial;
      }
    }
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
        ? named.path().size() > 1
        : selector instanceof ColumnList.Glob glob && glob.pattern().size() > 1;
  }
}
