package io.rowsmith.workbench.explain;

import io.rowsmith.connect.envelope.RecordParts;
import io.rowsmith.function.Op;
import io.rowsmith.rule.Lineage;
import io.rowsmith.workbench.run.BoundRule;
import io.rowsmith.workbench.run.Chain;
import io.rowsmith.workbench.run.DryBinding;
import io.rowsmith.workbench.run.RecordView;
import io.rowsmith.workbench.run.Result;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.connect.connector.ConnectRecord;

/** What sample records show of each table: its columns before and after, and its rules. */
public final class Survey {
  private static final int MAX_TOPICS = 1_000;

  private final Map<String, SurveyedTable> tables = new LinkedHashMap<>();

  /**
   * Only kept rows tell anything of the output, and a row that stands for a delete tells little.
   */
  public void add(Result result) {
    ConnectRecord<?> output = result.output();
    if (output == null || result.isError() || RecordParts.of(result.input()).isControl()) {
      return;
    }
    RecordView from = RecordView.of(result.input());
    RecordView to = RecordView.of(output);
    SurveyedTable known = tables.get(from.topic());
    boolean isEmptyTable = Op.READ.letter().equals(to.op()) && RecordView.rowSchema(output) != null;
    if ((to.row().isEmpty() && !isEmptyTable)
        || (from.after() == null && to.after() != null)
        || (known == null && tables.size() >= MAX_TOPICS)) {
      return;
    }
    SurveyedTable table =
        known == null ? SurveyedTable.unseen(from.topic(), List.of(), List.of(), List.of()) : known;
    table.input().add(result.input(), from);
    table.output().add(output, to);
    Set<String> key =
        to.key().isEmpty() ? RecordView.types(output.keySchema()).keySet() : to.key().keySet();
    boolean schemaless = result.input().valueSchema() == null;
    tables.put(
        from.topic(),
        new SurveyedTable(
            from.topic(),
            to.topic(),
            table.input(),
            table.output(),
            key,
            schemaless,
            true,
            result.passes()));
  }

  /** Whether a row of the topic came through the chain. */
  public boolean hasSeen(String topic) {
    return tables.containsKey(topic);
  }

  /** The map of one table, which is taken to have these columns if it was not seen. */
  public ColumnMap columnMap(Chain chain, String table, Collection<String> columns) {
    return ColumnMap.of(table(chain, table, columns));
  }

  /** As {@link #columnMap}, to ask where the table's values can be read. */
  public ColumnExposure exposure(Chain chain, String table, Collection<String> columns) {
    return new ColumnExposure(table(chain, table, columns));
  }

  private SurveyedTable table(Chain chain, String name, Collection<String> columns) {
    SurveyedTable seen = tables.get(name);
    if (seen != null) {
      return seen;
    }
    List<String> input = List.copyOf(columns);
    List<Result.Pass> passes = DryBinding.of(chain, name, input);
    Lineage lineage = BoundRule.lineage(DryBinding.steps(passes), Set.copyOf(input));
    return SurveyedTable.unseen(name, input, DryBinding.columnsAfter(input, lineage), passes);
  }

  /** The tables that were seen, and then those that only the rules name. */
  List<SurveyedTable> tables(Chain chain) {
    List<SurveyedTable> all = new ArrayList<>(tables.values());
    for (String glob : chain.tablesBesides(tables.keySet())) {
      all.add(SurveyedTable.unseen(glob, List.of(), List.of(), DryBinding.of(chain, glob)));
    }
    // An entry named * lists no table, so its rules may be those for unlisted tables.
    return all.stream().filter(SurveyedTable::arrives).toList();
  }
}
