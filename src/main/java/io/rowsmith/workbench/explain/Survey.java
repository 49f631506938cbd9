package io.rowsmith.workbench.explain;

import io.rowsmith.connect.envelope.RecordParts;
import io.rowsmith.connect.schema.SchemaStorage;
import io.rowsmith.expression.ColumnPath;
import io.rowsmith.rule.Lineage;
import io.rowsmith.rule.RuleTrait;
import io.rowsmith.rule.TableName;
import io.rowsmith.text.Wildcards;
import io.rowsmith.type.Kind;
import io.rowsmith.type.Types;
import io.rowsmith.workbench.config.TransformConfig;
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
import java.util.stream.Stream;
import org.apache.kafka.connect.connector.ConnectRecord;
import org.apache.kafka.connect.data.Schema;
import org.jspecify.annotations.Nullable;

/** What sample records show of each table: its columns before and after, and its rules. */
public final class Survey {
  private static final int MAX_TOPICS = 1_000;
  private static final int MAX_COLUMNS = 5_000;

  private final Map<String, SurveyedTable> tables = new LinkedHashMap<>();

  /**
   * One table. Without a sample it has no columns, or only those that it is assumed to have.
   *
   * @param input types by column
   * @param inputParts types by path, for the fields of structs. The keys of maps and of JSON may be
   *     data, so they are known only where a rule names them.
   * @param passes the way that its records take
   */
  record SurveyedTable(
      String name,
      String destination,
      Map<String, String> input,
      Map<String, String> inputParts,
      Map<String, String> output,
      Map<String, String> outputParts,
      Set<String> key,
      boolean schemaless,
      boolean isSeen,
      List<Result.Pass> passes) {
    static SurveyedTable unseen(
        String name,
        Map<String, String> input,
        Map<String, String> output,
        List<Result.Pass> passes) {
      return new SurveyedTable(
          name, name, input, Map.of(), output, Map.of(), Set.of(), false, false, passes);
    }

    List<BoundRule> steps() {
      return DryBinding.steps(passes);
    }

    /** False if its records are dropped or refused because no entry lists it. */
    boolean arrives() {
      return steps().stream()
          .map(BoundRule::rule)
          .noneMatch(
              rule ->
                  rule.is(RuleTrait.DROPS_UNLISTED_TABLE)
                      || rule.is(RuleTrait.REFUSES_UNLISTED_TABLE));
    }

    Lineage lineage() {
      return BoundRule.lineage(steps(), input.keySet());
    }

    /** The output's columns and their known parts. Without a sample, what the rules write. */
    List<String> outputPaths(Lineage lineage) {
      return Stream.of(
              output.keySet().stream(),
              outputParts.keySet().stream(),
              lineage.written().keySet().stream()
                  .filter(path -> input.isEmpty() || isInside(path, output)))
          .flatMap(paths -> paths)
          .distinct()
          .toList();
    }

    /** The transforms on the way that are not Rowsmith's and may change columns. */
    List<String> unknownTransforms() {
      return passes.stream()
          .map(pass -> pass.stage().link())
          .filter(link -> link.type() == null && !link.simpleName().matches("Filter|\\w*Router"))
          .map(TransformConfig::title)
          .toList();
    }
  }

  static boolean isInside(String path, Map<String, String> columns) {
    return columns.keySet().stream().anyMatch(column -> ColumnPath.isWithin(path, column));
  }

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
    boolean isEmptyTable = "r".equals(to.op()) && RecordView.rowSchema(output) != null;
    if ((to.row().isEmpty() && !isEmptyTable)
        || (from.after() == null && to.after() != null)
        || (known == null && tables.size() >= MAX_TOPICS)) {
      return;
    }
    tables.put(
        from.topic(),
        new SurveyedTable(
            from.topic(),
            to.topic(),
            columns(known == null ? new LinkedHashMap<>() : known.input(), result.input(), from),
            parts(known == null ? new LinkedHashMap<>() : known.inputParts(), result.input()),
            columns(known == null ? new LinkedHashMap<>() : known.output(), output, to),
            parts(known == null ? new LinkedHashMap<>() : known.outputParts(), output),
            to.key().isEmpty() ? RecordView.types(output.keySchema()).keySet() : to.key().keySet(),
            result.input().valueSchema() == null,
            true,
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

  private static Map<String, String> parts(Map<String, String> known, ConnectRecord<?> record) {
    Schema row = RecordView.rowSchema(record);
    if (row != null) {
      row.fields().forEach(column -> addParts(column.name(), column.schema(), known));
    }
    return known;
  }

  private static void addParts(String path, Schema schema, Map<String, String> parts) {
    if (schema.type() == Schema.Type.ARRAY) {
      addParts(path + "[*]", schema.valueSchema(), parts);
    } else if (SchemaStorage.of(schema).type().kind() == Kind.STRUCT
        && !SchemaStorage.of(schema).isLogicalStruct()) {
      RecordView.types(schema)
          .forEach(
              (name, type) -> {
                parts.put(path + "." + name, type);
                addParts(path + "." + name, schema.field(name).schema(), parts);
              });
    }
  }

  private static String jsonType(@Nullable Object value) {
    return value == null
        ? ""
        : value instanceof Map
            ? "map"
            : value instanceof List ? "array" : Types.of(value).toString();
  }

  /** Whether a row of the topic came through the chain. */
  public boolean hasSeen(String topic) {
    return tables.containsKey(topic);
  }

  /** What becomes of each column, table by table. */
  public List<ColumnMap> columnMaps(Chain chain) {
    return tables(chain).stream().map(ColumnMap::of).toList();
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
    List<Result.Pass> passes = DryBinding.of(chain, name, List.copyOf(columns));
    Lineage lineage = BoundRule.lineage(DryBinding.steps(passes), Set.copyOf(columns));
    Map<String, String> input = new LinkedHashMap<>();
    Map<String, String> output = new LinkedHashMap<>();
    columns.forEach(column -> input.put(column, ""));
    columns.stream()
        .filter(column -> !lineage.isGone(column))
        .forEach(column -> output.put(column, ""));
    lineage.written().keySet().stream()
        .filter(path -> !lineage.isField(path))
        .forEach(path -> output.put(path, ""));
    return SurveyedTable.unseen(name, input, output, passes);
  }

  /** The tables that were seen, and then those that only the rules name. */
  List<SurveyedTable> tables(Chain chain) {
    List<SurveyedTable> all = new ArrayList<>(tables.values());
    for (String glob : chain.tables()) {
      if (tables.keySet().stream()
          .noneMatch(topic -> TableName.of(topic).matches(Wildcards.glob(glob)))) {
        all.add(SurveyedTable.unseen(glob, Map.of(), Map.of(), DryBinding.of(chain, glob)));
      }
    }
    // An entry named * lists no table, so its rules may be those for unlisted tables.
    return all.stream().filter(SurveyedTable::arrives).toList();
  }
}
