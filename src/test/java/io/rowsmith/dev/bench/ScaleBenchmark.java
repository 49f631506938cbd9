package io.rowsmith.dev.bench;

import io.rowsmith.dev.bench.Stopwatch.Side;
import io.rowsmith.dev.bench.Workloads.Workload;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaBuilder;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.source.SourceRecord;

/** The same kind of work at two sizes: for each record, and from the configuration to the first. */
final class ScaleBenchmark {
  private ScaleBenchmark() {}

  static void run(String filter) {
    Comparison.print(
        List.of(
            pair("%,d columns", 200, 20, n -> Side.of(Workloads.named("six" + n + "/rowsmith"))),
            pair("%,d steps", 60, 6, n -> Side.of(steps(n))),
            pair("%,d tables in turn", 5_000, 200, n -> Side.of(tables(n))),
            pair("%,d lookup entries", 100_000, 10_000, n -> Side.of(lookup(n))),
            pair("%,d `json_extract` on one column", 10, 1, n -> Side.of(extracts(n)))),
        filter,
        Stopwatch.ofThread(40, 10));
    Comparison.print(
        List.of(
            pair("Starting with %,d tables", 1_000, 100, n -> start(() -> tables(n))),
            pair("Starting with %,d mapped columns", 5_000, 500, n -> start(() -> mapping(n))),
            pair(
                "Starting with %,d inferring flattens",
                1_000, 100, n -> start(() -> flattens(n, true))),
            pair(
                "Starting with %,d schemaless flattens",
                1_000, 100, n -> start(() -> flattens(n, false)))),
        filter,
        Stopwatch.ofThread(40, 3));
  }

  private static Comparison pair(String name, int large, int small, IntFunction<Side> side) {
    return new Comparison(
        String.format(Locale.ROOT, name, large),
        side.apply(large),
        String.format(Locale.ROOT, "%,d", small),
        side.apply(small));
  }

  private static Side start(Supplier<Workload> workload) {
    return new Side(1, () -> Side.of(workload.get()).work().run());
  }

  private static String join(int count, String separator, IntFunction<String> part) {
    return IntStream.range(0, count).mapToObj(part).collect(Collectors.joining(separator));
  }

  private static Workload inPipeline(SourceRecord[] records, int count, IntFunction<String> step) {
    return new Workload(
        records,
        Workloads.pipeline("{\"tables\": {\"*\": {\"steps\": [" + join(count, ",", step) + "]}}}"));
  }

  private static Workload steps(int count) {
    return inPipeline(
        Rows.plain(1, 20),
        count,
        i -> "{\"type\": \"ComputeColumns\", \"expressions\": \"c2 = c2 + 1\"}");
  }

  private static Workload tables(int count) {
    String entries =
        join(
            count,
            ",",
            i ->
                "\""
                    + Rows.tableName(i)
                    + "\": {\"columns\": [{\"source\": \"c1\", \"dest\": \"name\"}]}");
    return new Workload(
        Rows.plain(count, 5), Workloads.pipeline("{\"tables\": {" + entries + "}}"));
  }

  private static Workload lookup(int count) {
    String entries = join(count, ",", i -> "\"text" + i + "\": \"label" + i + "\"");
    return new Workload(
        Rows.plain(1, 20),
        Job.transform("MapValues", "columns", "c1", "mapping", "{" + entries + "}"));
  }

  private static Workload extracts(int count) {
    String document = "{" + join(100, ",", i -> "\"k" + i + "\": \"value " + i + "\"") + "}";
    String calls = join(count, ";", i -> "x" + i + " = json_extract(c0, '$.k" + 9 * i + "')");
    SourceRecord[] records = new SourceRecord[Rows.COUNT];
    Arrays.fill(records, texts(1, document, true)[0]);
    return new Workload(records, Job.transform("ComputeColumns", "expressions", calls));
  }

  private static Workload mapping(int count) {
    String entries =
        join(count, ",", i -> "{\"source\": \"c" + i + "\", \"target\": \"d" + i + "\"}");
    return new Workload(
        texts(count, "a", true), Job.transform("MapColumns", "mappings", "[" + entries + "]"));
  }

  private static Workload flattens(int count, boolean hasSchema) {
    return inPipeline(
        texts(count, "{\"a\": 1, \"b\": \"x\"}", hasSchema),
        count,
        i -> "{\"type\": \"FlattenJson\", \"columns\": \"c" + i + "\"}");
  }

  /** One record whose columns all hold the same text. */
  private static SourceRecord[] texts(int width, String text, boolean hasSchema) {
    SchemaBuilder builder = SchemaBuilder.struct();
    Map<String, Object> entries = new HashMap<>();
    for (int i = 0; i < width; i++) {
      builder.field("c" + i, Schema.STRING_SCHEMA);
      entries.put("c" + i, text);
    }
    Struct row = new Struct(builder.build());
    entries.forEach(row::put);
    return new SourceRecord[] {
      new SourceRecord(
          null, null, "db.public.t0", hasSchema ? row.schema() : null, hasSchema ? row : entries)
    };
  }
}
