package io.rowsmith.dev.bench;

import io.rowsmith.transforms.CastColumns;
import io.rowsmith.transforms.ComputeColumns;
import io.rowsmith.transforms.ConvertDate;
import io.rowsmith.transforms.DropColumns;
import io.rowsmith.transforms.FilterRows;
import io.rowsmith.transforms.FlattenJson;
import io.rowsmith.transforms.Pipeline;
import io.rowsmith.transforms.RenameColumns;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.script.Bindings;
import javax.script.Compilable;
import javax.script.CompiledScript;
import javax.script.ScriptEngine;
import javax.script.ScriptEngineManager;
import javax.script.ScriptException;
import org.apache.kafka.connect.source.SourceRecord;
import org.apache.kafka.connect.transforms.Cast;
import org.apache.kafka.connect.transforms.Flatten;
import org.apache.kafka.connect.transforms.InsertField;
import org.apache.kafka.connect.transforms.MaskField;
import org.apache.kafka.connect.transforms.ReplaceField;
import org.apache.kafka.connect.transforms.TimestampConverter;
import org.apache.kafka.connect.transforms.Transformation;

/** Each piece of work by name, as {@code work/side}: the records, and one way to transform them. */
final class Workloads {
  record Workload(SourceRecord[] records, UnaryOperator<SourceRecord> transform) {}

  static final String SIX_STEPS =
      """
      {"tables": {"*": {"steps": [
        {"type": "DropColumns", "columns": "c6,c11"},
        {"type": "ComputeColumns", "expressions": "c1 = '***'"},
        {"type": "CastColumns", "casts": "c0:int64,c2:string"},
        {"type": "RenameColumns", "renames": "c5:five,c7:seven"},
        {"type": "ConvertDate", "columns": "c3", "to": "%Y-%m-%d"},
        {"type": "ComputeColumns", "expressions": "src = 'legacy'"}]}}}
      """;

  /** Kafka's mask leaves a null alone, and without a schema the unit of a time must be given. */
  private static final String SIX_STEPS_SCHEMALESS =
      SIX_STEPS
          .replace("'***'", "if_else(c1 is null, null, '***')")
          .replace("\"to\"", "\"from\": \"epoch_ms\", \"to\"");

  private Workloads() {}

  static Workload named(String name) {
    String work = name.substring(0, name.indexOf('/'));
    String side = name.substring(name.indexOf('/') + 1);
    boolean ours = side.equals("rowsmith");
    return switch (work) {
      case "six20" -> sixSteps(Rows.plain(1, 20), side);
      case "six200" -> sixSteps(Rows.plain(1, 200), side);
      case "tables" -> sixSteps(Rows.plain(200, 20), side);
      case "updates" -> sixSteps(Rows.updates(20), side);
      case "schemaless" -> sixSteps(Rows.schemaless(20), side);
      case "converter-write" -> ConverterWorkloads.writing(ours, true);
      case "converter-read" -> ConverterWorkloads.reading(ours, true);
      case "converter-write-bare" -> ConverterWorkloads.writing(ours, false);
      case "converter-read-bare" -> ConverterWorkloads.reading(ours, false);
      case "drop" -> alone(ours ? of(new DropColumns<>(), "columns", "c6,c11") : drop());
      case "mask" -> alone(ours ? of(new ComputeColumns<>(), "expressions", "c1 = '***'") : mask());
      case "cast" -> alone(ours ? of(new CastColumns<>(), "casts", "c0:int64,c2:string") : cast());
      case "rename" ->
          alone(ours ? of(new RenameColumns<>(), "renames", "c5:five,c7:seven") : rename());
      case "date" ->
          alone(ours ? of(new ConvertDate<>(), "columns", "c3", "to", "%Y-%m-%d") : date());
      case "constant" ->
          alone(ours ? of(new ComputeColumns<>(), "expressions", "src = 'legacy'") : constant());
      case "flatten" ->
          new Workload(
              Rows.nested(),
              ours ? of(new FlattenJson<>(), "columns", "details") : of(new Flatten.Value<>()));
      case "filter" ->
          new Workload(
              Rows.orders(),
              ours
                  ? of(new FilterRows<>(), "where", "status = 'active' and amount > 100")
                  : groovyFilter());
      case "constant-schemaless" ->
          new Workload(
              Rows.schemaless(20),
              ours ? of(new ComputeColumns<>(), "expressions", "src = 'legacy'") : constant());
      default -> throw new IllegalArgumentException(name);
    };
  }

  private static Workload alone(UnaryOperator<SourceRecord> transform) {
    return new Workload(Rows.plain(1, 20), transform);
  }

  private static Workload sixSteps(SourceRecord[] records, String side) {
    SourceRecord sample = records[0];
    String steps = sample.valueSchema() == null ? SIX_STEPS_SCHEMALESS : SIX_STEPS;
    return new Workload(
        records,
        switch (side) {
          case "rowsmith" -> pipeline(steps);
          case "kafka" -> chain(List.of(drop(), mask(), cast(), rename(), date(), constant()));
          default ->
              sample.key() == null
                  ? ByHand.rows(
                      sample,
                      chain(List.of(drop(), mask(), cast(), rename(), date(), constant()))
                          .apply(sample))
                  : ByHand.envelopes(sample, pipeline(steps).apply(sample));
        });
  }

  static UnaryOperator<SourceRecord> pipeline(String text) {
    return of(new Pipeline<>(), "pipeline", text);
  }

  private static UnaryOperator<SourceRecord> drop() {
    return of(new ReplaceField.Value<>(), "exclude", "c6,c11");
  }

  private static UnaryOperator<SourceRecord> mask() {
    return of(new MaskField.Value<>(), "fields", "c1", "replacement", "***");
  }

  private static UnaryOperator<SourceRecord> cast() {
    return of(new Cast.Value<>(), "spec", "c0:int64,c2:string");
  }

  private static UnaryOperator<SourceRecord> rename() {
    return of(new ReplaceField.Value<>(), "renames", "c5:five,c7:seven");
  }

  private static UnaryOperator<SourceRecord> date() {
    return of(
        new TimestampConverter.Value<>(),
        "field",
        "c3",
        "target.type",
        "string",
        "format",
        "yyyy-MM-dd");
  }

  private static UnaryOperator<SourceRecord> constant() {
    return of(new InsertField.Value<>(), "static.field", "src", "static.value", "legacy");
  }

  static UnaryOperator<SourceRecord> of(Transformation<SourceRecord> transform, String... options) {
    transform.configure(
        IntStream.range(0, options.length / 2)
            .boxed()
            .collect(Collectors.toMap(i -> options[2 * i], i -> options[2 * i + 1])));
    return transform::apply;
  }

  static UnaryOperator<SourceRecord> chain(List<UnaryOperator<SourceRecord>> transforms) {
    return input -> {
      SourceRecord record = input;
      for (UnaryOperator<SourceRecord> transform : transforms) {
        record = transform.apply(record);
      }
      return record;
    };
  }

  /** As Debezium's scripting filter runs it: compiled once, with fresh bindings for each record. */
  private static UnaryOperator<SourceRecord> groovyFilter() {
    ScriptEngine engine = new ScriptEngineManager().getEngineByName("groovy");
    try {
      CompiledScript script =
          ((Compilable) engine)
              .compile("value.get('status') == 'active' && value.get('amount') > 100");
      return record -> {
        Bindings bindings = engine.createBindings();
        bindings.put("key", record.key());
        bindings.put("value", record.value());
        bindings.put("topic", record.topic());
        try {
          return (Boolean) script.eval(bindings) ? record : null;
        } catch (ScriptException e) {
          throw new IllegalStateException(e);
        }
      };
    } catch (ScriptException e) {
      throw new IllegalStateException(e);
    }
  }
}
