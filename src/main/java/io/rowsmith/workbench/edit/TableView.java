package io.rowsmith.workbench.edit;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.rowsmith.pipeline.editing.RuleSite;
import io.rowsmith.workbench.check.Finding;
import io.rowsmith.workbench.run.Result;
import io.rowsmith.workbench.run.Wording;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.kafka.connect.connector.ConnectRecord;
import org.jspecify.annotations.Nullable;

/**
 * All that the editor shows of one table. The document and the rules are null if the text does not
 * parse.
 *
 * @param entry the name of the table's own entry, which may not exist yet
 */
public record TableView(
    boolean valid,
    List<Remark> problems,
    @Nullable Object doc,
    @Nullable String table,
    @Nullable String entry,
    @Nullable List<RuleSite> rules,
    @JsonUnwrapped TableResults results) {

  /**
   * What needs a valid text.
   *
   * @param row the record whose values the columns show, or -1 if there is none
   */
  public record TableResults(
      @Nullable String destination,
      int row,
      List<Grid.GridColumn> columns,
      RowPage.@Nullable FateCounts counts,
      @Nullable RowPage rows) {
    private static final TableResults NONE = new TableResults(null, -1, List.of(), null, null);
  }

  /**
   * Runs the table, unless the trial has done so already.
   *
   * @param name null for the first table, if there is any
   * @param row negative for the first record that is kept
   */
  public static TableView of(
      Trial trial, @Nullable String name, int row, RowPage.RowWindow window) {
    String chosen = name != null ? name : TableList.names(trial).stream().findFirst().orElse(null);
    EditedTable table = chosen == null ? null : new EditedTable(trial, chosen);
    List<RuleSite> rules = table == null ? List.of() : table.sites();
    TableResults results =
        table != null && trial.isValid() ? results(table, row, window) : TableResults.NONE;
    return new TableView(
        trial.isValid(),
        table != null && trial.isValid()
            ? remarks(table)
            : trial.remarks(() -> Finding.in(trial.chain())),
        trial.parses() ? trial.outline().root().spelled() : null,
        chosen,
        chosen == null ? null : trial.outline().entryFor(chosen, trial.samples().names()),
        trial.parses() ? rules : null,
        results);
  }

  private static TableResults results(EditedTable table, int row, RowPage.RowWindow window) {
    List<Result> results = table.results();
    int shown = row >= 0 && row < results.size() ? row : firstKept(results);
    Grid grid = new Grid(table, shown);
    ConnectRecord<?> output =
        shown < 0 || results.get(shown).isError() ? null : results.get(shown).output();
    return new TableResults(
        output == null ? table.topic() : output.topic(),
        shown,
        grid.columns(),
        RowPage.FateCounts.of(results),
        RowPage.of(table, grid.columnOrder(), window));
  }

  private static int firstKept(List<Result> results) {
    return IntStream.range(0, results.size())
        .filter(i -> EditedTable.hasRow(results.get(i)))
        .findFirst()
        .orElse(results.isEmpty() ? -1 : 0);
  }

  private static List<Remark> remarks(EditedTable table) {
    List<Remark> remarks = new ArrayList<>(table.trial().remarks(table::findings));
    Map<@Nullable RuleSite, List<Result>> failures = new LinkedHashMap<>();
    for (Result result : table.results().stream().filter(Result::isError).toList()) {
      failures
          .computeIfAbsent(table.site(table.deciderOf(result)), first -> new ArrayList<>())
          .add(result);
    }
    failures.forEach((site, failed) -> remarks.add(Remark.ofSample("fails", words(failed), site)));
    if (table.results().size() < table.sample().records().size()) {
      String message =
          "The rules are slow on this table, so only the first "
              + Wording.count(table.results().size(), "record")
              + " have run so far";
      remarks.add(Remark.ofSample("slow", message, null));
    }
    return remarks;
  }

  private static String words(List<Result> failed) {
    return Wording.count(failed.size(), "sample record")
        + (failed.size() == 1 ? " fails. " : " fail. ")
        + EditedTable.reasonOf(failed.get(0));
  }
}
