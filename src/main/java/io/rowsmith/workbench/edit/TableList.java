package io.rowsmith.workbench.edit;

import io.rowsmith.workbench.check.Finding;
import io.rowsmith.workbench.run.Chain;
import io.rowsmith.workbench.run.UnusedRules;
import io.rowsmith.workbench.scan.ScanReport;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Every table with its state, and what {@code check} finds with the whole sample.
 *
 * @param complete false if another text was tried meanwhile, so that the last tables have no state
 */
public record TableList(List<TableState> tables, List<Remark> problems, boolean complete) {
  /**
   * One table.
   *
   * @param state empty while the text is invalid
   * @param personal how many columns look personal and still pass in the clear
   */
  public record TableState(
      String name, String state, int rules, int records, int failed, int personal) {}

  /** Takes a turn for each table, so that an edit need not wait for all of them. */
  public static TableList of(EditSession session, String text) {
    Trial trial = session.answer(() -> session.trials().whole(text));
    List<TableState> tables = new ArrayList<>();
    Set<Finding> findings = new LinkedHashSet<>();
    for (String name : session.answer(() -> names(trial))) {
      tables.add(
          session.answer(
              () -> {
                EditedTable table = new EditedTable(trial, name);
                findings.addAll(trial.isValid() ? table.findings() : List.of());
                return state(table);
              }));
    }
    return session.answer(
        () ->
            new TableList(
                tables,
                trial.remarks(() -> withSample(findings, trial)),
                session.trials().isLatest(trial)));
  }

  private static Set<Finding> withSample(Set<Finding> findings, Trial trial) {
    Chain chain = trial.chain();
    findings.addAll(Finding.in(chain, List.of()));
    if (!trial.samples().tables().isEmpty()) {
      UnusedRules unused = new UnusedRules(chain);
      trial.samples().tables().forEach(table -> trial.results(table).forEach(unused::add));
      findings.addAll(Finding.ofSample(unused.unmatched(), chain.inferredKeys()));
    }
    return findings;
  }

  /** The sampled tables, and then the entries that apply to none of them. */
  static List<String> names(Trial trial) {
    List<String> names = new ArrayList<>();
    Set<String> unsampled = new LinkedHashSet<>(trial.outline().entryNames());
    for (SampledTable table : trial.samples().tables()) {
      names.add(table.name().topic());
      trial.outline().entriesFor(table.name()).forEach(unsampled::remove);
    }
    names.addAll(unsampled);
    return names;
  }

  private static TableState state(EditedTable table) {
    Trial trial = table.trial();
    SampledTable sample = table.sample();
    int rules = table.sites().size();
    if (!trial.isValid()) {
      return new TableState(table.topic(), "", rules, sample.records().size(), 0, 0);
    }
    RowPage.FateCounts counts = RowPage.FateCounts.of(table.results());
    return new TableState(
        table.topic(),
        word(counts, rules, trial.outline().lists(sample.name())),
        rules,
        sample.records().size(),
        counts.failed(),
        counts.kept() == 0 ? 0 : shownInTheClear(table));
  }

  private static String word(RowPage.FateCounts counts, int rules, boolean listed) {
    if (counts.records() == 0) {
      return "unsampled";
    }
    if (counts.failed() > 0 || counts.kept() == 0) {
      return counts.failed() > 0 ? "errors" : "dropped";
    }
    return rules > 0 ? "rules" : listed ? "passes" : "unlisted";
  }

  private static int shownInTheClear(EditedTable table) {
    return (int)
        table.personal().stream()
            .filter(found -> found.protection() == ScanReport.Protection.READABLE)
            .count();
  }
}
