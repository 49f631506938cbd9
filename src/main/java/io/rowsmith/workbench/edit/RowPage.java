package io.rowsmith.workbench.edit;

import io.rowsmith.rule.Outcome;
import io.rowsmith.workbench.run.RecordView;
import io.rowsmith.workbench.run.Result;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.kafka.connect.connector.ConnectRecord;
import org.jspecify.annotations.Nullable;

/**
 * Some of a table's records, each before and after the rules.
 *
 * @param total how many records have the fate that was asked for
 * @param columns some of the input's columns, each followed by the output's that are made of it
 */
public record RowPage(int total, int columnTotal, List<String> columns, List<RowOutcome> items) {
  /** Which records and columns to give. A null fate stands for any. */
  public record RowWindow(
      @Nullable String fate, int offset, int limit, int columnOffset, int columnLimit) {}

  /**
   * What became of one record.
   *
   * @param rule the id of the rule that dropped or failed it
   * @param out null if no record came of it
   */
  public record RowOutcome(
      int index,
      String place,
      String op,
      String fate,
      String outOp,
      String reason,
      @Nullable String rule,
      List<String> notices,
      List<NamedText> in,
      @Nullable List<NamedText> out) {}

  /** How many records had each fate. A rejected one counts as failed. */
  public record FateCounts(int records, int kept, int dropped, int failed) {
    static FateCounts of(List<Result> results) {
      int failed = (int) results.stream().filter(Result::isError).count();
      int kept = (int) results.stream().filter(one -> one.outcome() == Outcome.KEPT).count();
      return new FateCounts(results.size(), kept, results.size() - kept - failed, failed);
    }
  }

  static RowPage of(EditedTable table, List<String> all, RowWindow window) {
    List<String> columns =
        all.stream().skip(window.columnOffset()).limit(window.columnLimit()).toList();
    List<Result> results = table.results();
    List<Integer> chosen =
        IntStream.range(0, results.size())
            .filter(i -> window.fate() == null || hasFate(results.get(i), window.fate()))
            .boxed()
            .toList();
    return new RowPage(
        chosen.size(),
        all.size(),
        columns,
        chosen.stream()
            .skip(window.offset())
            .limit(window.limit())
            .map(index -> outcome(table, index, columns))
            .toList());
  }

  private static boolean hasFate(Result result, @Nullable String fate) {
    return (result.isError() ? Outcome.FAILED : result.outcome()).word().equals(fate);
  }

  private static RowOutcome outcome(EditedTable table, int index, List<String> columns) {
    SampledTable.SampleRecord sampled = table.sample().record(index);
    Result result = table.result(index);
    ConnectRecord<?> output = result.isError() ? null : result.output();
    RecordView out = output == null ? null : RecordView.of(output);
    return new RowOutcome(
        index,
        sampled.place(),
        sampled.view().kind(),
        result.outcome().word(),
        out == null ? "" : out.kind(),
        EditedTable.reasonOf(result),
        table.deciderOf(result),
        result.notices(),
        cells(sampled.view(), columns),
        out == null ? null : cells(out, columns));
  }

  /** A tombstone has only its key to show. */
  private static List<NamedText> cells(RecordView record, List<String> columns) {
    Map<String, @Nullable Object> row = record.row().isEmpty() ? record.key() : record.row();
    return columns.stream()
        .filter(row::containsKey)
        .map(column -> new NamedText(column, NamedText.briefly(row.get(column))))
        .toList();
  }
}
