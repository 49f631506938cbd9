package io.rowsmith.workbench.explain;

import io.rowsmith.connect.envelope.RecordParts;
import io.rowsmith.rule.TableName;
import io.rowsmith.text.Wildcards;
import io.rowsmith.type.Types;
import io.rowsmith.workbench.run.BoundRule;
import io.rowsmith.workbench.run.Chain;
import io.rowsmith.workbench.run.DryBinding;
import io.rowsmith.workbench.run.RecordView;
import io.rowsmith.workbench.run.Result;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.connect.connector.ConnectRecord;
import org.apache.kafka.connect.data.Schema;
import org.jspecify.annotations.Nullable;

/** What sample records show of each table: its columns before and after, and its rules. */
public final class Survey {
  private static final int MAX_TOPICS = 1_000;
  private static final int MAX_COLUMNS = 5_000;

  private final Map<String, SurveyedTable> tables = new LinkedHashMap<>();

  /**
   * One table. Without a sample it has no columns.
   *
   * @param input types by column
   * @param passes the way that its records take
   */
  record SurveyedTable(
      String name,
      String destination,
      Map<String, String> input,
      Map<String, String> output,
      Set<String> key,
      boolean schemaless,
      List<Result.Pass> passes) {
    List<BoundRule> steps() {
      return DryBinding.steps(passes);
    }
  }

  /** Only kept rows tell anything of the output. */
  public void add(Result result) {
    ConnectRecord<?> output = result.output();
    if (output == null || result.isError() || RecordParts.of(result.input()).isControl()) {
      return;
    }
    RecordView from = RecordView.of(result.input());
    RecordView to = RecordView.of(output);
    SurveyedTable known = tables.get(from.topic());
    if (to.row().isEmpty() || (known == null && tables.size() >= MAX_TOPICS)) {
      return;
    }
    tables.put(
        from.topic(),
        new SurveyedTable(
            from.topic(),
            to.topic(),
            columns(known == null ? new LinkedHashMap<>() : known.input(), result.input(), from),
            columns(known == null ? new LinkedHashMap<>() : known.output(), output, to),
            to.key().keySet(),
            result.input().valueSchema() == null,
            result.passes()));
  }

  private static Map<String, String> columns(
      Map<String, String> known, ConnectRecord<?> record, RecordView view) {
    Schema schema = RecordView.rowSchema(record);
    if (schema != null) {
      known.putAll(RecordView.types(schema));
    } else if (known.size() < MAX_COLUMNS) {
      view.row()
          .forEach(
              (name, value) ->
                  known.merge(
                      name,
                      jsonType(value),
                      (old, now) ->
                          old.contains(now) ? old : old.isEmpty() ? now : old + " or " + now));
    }
    return known;
  }

  private static String jsonType(@Nullable Object value) {
    return value == null
        ? ""
        : value instanceof Map
            ? "map"
            : value instanceof List ? "array" : Types.of(value).toString();
  }

  /** What becomes of each column, table by table. */
  public List<ColumnMap> columnMaps(Chain chain) {
    return tables(chain).stream().map(ColumnMap::of).toList();
  }

  /** The tables that were seen, and then those that only the rules name. */
  List<SurveyedTable> tables(Chain chain) {
    List<SurveyedTable> all = new ArrayList<>(tables.values());
    for (String glob : chain.tables()) {
      if (tables.keySet().stream()
          .noneMatch(topic -> TableName.of(topic).matches(Wildcards.glob(glob)))) {
        all.add(
            new SurveyedTable(
                glob, glob, Map.of(), Map.of(), Set.of(), false, DryBinding.of(chain, glob)));
      }
    }
    return all;
  }
}
