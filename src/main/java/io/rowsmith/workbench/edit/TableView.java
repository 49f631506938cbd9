package io.rowsmith.workbench.edit;

import io.rowsmith.workbench.check.Finding;
import io.rowsmith.workbench.run.Result;
import io.rowsmith.workbench.run.Wording;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.kafka.connect.connector.ConnectRecord;
import org.jspecify.annotations.Nullable;

/**
 * All that the editor shows of one table. The parts that need a valid text are null without one,
 * and so are the document and the rules if the text does not even parse.
 *
 * @param entry the name of the table's own entry, which may not exist yet
 * @param row the record whose values the columns show, or -1 if there is none
 */
public record TableView(
    boolean valid,
    List<Remark> problems,
    @Nullable Object doc,
    @Nullable String table,
    @Nullable String entry,
    boolean entryExists,
    @Nullable String destination,
    @Nullable List<RuleSite> rules,
    int row,
    @Nullable List<Grid.GridColumn> columns,
    RowPage.@Nullable FateCounts counts,
    @Nullable RowPage rows) {

  /**
   * Runs the table, unless the trial has done so already.
   *
   * @param name null for the first table, if there is any
   * @param row negative for the first record that is kept
   */
  public static TableView of(
      Trial trial, @Nullable String name, int row, RowPage.RowWindow window) {
    String chosen = name != null ? name : TableList.names(trial).stream().findFirst().orElse(null);
    Object doc = trial.parses() ? trial.outline().root().spelled() : null;
    if (chosen == null || !trial.parses()) {
      return new TableView(
          trial.isValid(),
          trial.remarks(() -> Finding.in(trial.chain())),
          doc,
          chosen,
          null,
          false,
          null,
          trial.parses() ? List.of() : null,
          -1,
          trial.isValid() ? List.of() : null,
          null,
          null);
    }
    EditedTable table = trial.table(chosen);
    String entry = trial.samples().entryFor(chosen, trial.outline());
    boolean exists = trial.outline().entryNames().contains(entry);
    if (!trial.isValid()) {
      return new TableView(
          false,
          trial.remarks(List::of),
          doc,
          chosen,
          entry,
          exists,
          null,
          table.sites(),
          -1,
          null,
          null,
          null);
    }
    List<Result> results = table.results();
    int shown = row >= 0 && row < results.size() ? row : firstKept(results);
    Grid grid = new Grid(table, shown);
    ConnectRecord<?> output =
        shown < 0 || results.get(shown).isError() ? null : results.get(shown).output();
    return new TableView(
        true,
        remarks(table),
        doc,
        chosen,
        entry,
        exists,
        output == null ? chosen : output.topic(),
        table.sites(),
        shown,
        grid.columns(),
        RowPage.FateCounts.of(results),
        RowPage.of(table, grid.columnOrder(), window));
  }

  static int firstKept(List<Result> results) {
    return IntStream.range(0, results.size())
        .filter(i -> EditedTable.hasRow(results.get(i)))
        .findFirst()
        .orElse(results.isEmpty() ? -1 : 0);
  }

  private static List<Remark> remarks(EditedTable table) {
    List<Remark> remarks = new ArrayList<>(table.trial().remarks(table::findings));
    Map<Optional<RuleSite>, List<Result>> failures = new LinkedHashMap<>();
    for (Result result : table.results()) {
      if (result.isError()) {
        failures
            .computeIfAbsent(
                Optional.ofNullable(table.site(table.deciderOf(result))),
                first -> new ArrayList<>())
            .add(result);
      }
    }
    failures.forEach((site, failed) -> remarks.add(Remark.ofFailures(site.orElse(null), failed)));
    if (table.results().size() < table.sample().records().size()) {
      String message =
          "The rules are slow on this table, so only the first "
              + Wording.count(table.results().size(), "record")
              + " have run so far";
      remarks.add(new Remark("warning", message, "slow", 0, 0, null, -1, null));
    }
    return remarks;
  }
}
