package io.rowsmith.connect;

import static io.rowsmith.connect.Changes.columns;
import static io.rowsmith.connect.Changes.pipeline;
import static io.rowsmith.connect.Changes.schemaless;

import io.rowsmith.transforms.Pipeline;
import java.lang.management.ManagementFactory;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaBuilder;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.source.SourceRecord;

/** Workloads that would show a leak. Each runs in a JVM of its own, started by {@link MemoryIT}. */
enum LongRun {
  /** Ten million changes, under a schema that changes every thousand. */
  SCHEMAS(
      10_000,
      """
      filters: amount >= 0
      columns: [{source: ssn, drop: true}, {source: id, cast: int64, dest: key}]
      computed: {twice: amount * 2}
      """) {
    @Override
    void round(Pipeline<SourceRecord> pipeline, int round) {
      Map<String, Schema> columns =
          columns(
              "id",
              Schema.INT32_SCHEMA,
              "amount",
              Schema.INT64_SCHEMA,
              "ssn",
              Schema.STRING_SCHEMA);
      IntStream.range(0, 5)
          .forEach(i -> columns.put("c" + round + "_" + i, Schema.OPTIONAL_STRING_SCHEMA));
      Changes table = new Changes("shop.t" + round % 10, columns);
      for (int i = 0; i < 1_000; i++) {
        long amount = round * 1_000L + i;
        expect(
            Changes.after(pipeline.apply(table.create(i, amount, "000-00-0000"))).get("twice"),
            amount * 2);
      }
    }
  },

  /** Rows without a schema whose keys never repeat, under a glob. */
  GLOB(10_000, "columns: [{source: 'k*', cast: string}]") {
    @Override
    void round(Pipeline<SourceRecord> pipeline, int round) {
      Map<String, Object> row = newKeys(round);
      Map<String, Object> expected = new HashMap<>(row);
      expected.replaceAll((key, value) -> value.toString());
      expect(pipeline.apply(schemaless("t", row)).value(), expected);
    }
  },

  /** The same keys inside a column that is flattened. */
  FLATTEN(10_000, "columns: [{source: json, flatten: true}]") {
    @Override
    void round(Pipeline<SourceRecord> pipeline, int round) {
      Map<String, Object> expected = new HashMap<>();
      newKeys(round).forEach((key, value) -> expected.put("json." + key, value));
      expect(pipeline.apply(schemaless("t", Map.of("json", newKeys(round)))).value(), expected);
    }
  },

  /** Topics that never repeat, with a schema and without. */
  TOPICS(80_000, "columns: [{source: json, flatten: true}]") {
    private final Schema json = SchemaBuilder.struct().field("a", Schema.INT32_SCHEMA).build();

    @Override
    void round(Pipeline<SourceRecord> pipeline, int round) {
      Changes table =
          new Changes("typed" + round, columns("id", Schema.INT32_SCHEMA, "json", json));
      expect(
          Changes.after(pipeline.apply(table.create(1, new Struct(json).put("a", round))))
              .get("json.a"),
          round);
      expect(
          pipeline.apply(schemaless("plain" + round, Map.of("json", Map.of("a", "b")))).value(),
          Map.of("json.a", "b"));
    }
  };

  /** The heap is measured after each of so many equal parts. */
  static final int PARTS = 5;

  private final int rounds;
  private final String rules;

  LongRun(int rounds, String rules) {
    this.rounds = rounds;
    this.rules = rules;
  }

  abstract void round(Pipeline<SourceRecord> pipeline, int round);

  /** Prints the bytes in use after each part of the named run. */
  public static void main(String[] arguments) {
    LongRun run = valueOf(arguments[0]);
    try (Pipeline<SourceRecord> pipeline = pipeline(run.rules)) {
      for (int round = 1; round <= run.rounds; round++) {
        run.round(pipeline, round);
        if (round % (run.rounds / PARTS) == 0) {
          System.gc();
          System.out.println(
              "used " + ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed());
        }
      }
    }
  }

  static Map<String, Object> newKeys(int round) {
    Map<String, Object> row = new HashMap<>();
    LongStream.range(0, 20).forEach(i -> row.put("k" + round + "_" + i, i));
    return row;
  }

  static void expect(Object actual, Object expected) {
    if (!expected.equals(actual)) {
      throw new AssertionError("expected " + expected + " but got " + actual);
    }
  }
}
