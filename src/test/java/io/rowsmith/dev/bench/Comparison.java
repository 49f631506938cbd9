package io.rowsmith.dev.bench;

import io.rowsmith.dev.bench.Stopwatch.Cost;
import io.rowsmith.dev.bench.Stopwatch.Side;
import io.rowsmith.dev.bench.Workloads.Workload;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.source.SourceRecord;

/** Two pieces of work that are timed side by side, and make one row of a table. */
record Comparison(String work, Side ours, String beside, Side theirs) {

  /** For two ways to do one job. It first checks that they give the same rows. */
  static Comparison ofEqual(String work, Workload ours, String beside, Workload theirs) {
    requireSameRows(work, ours, theirs);
    return new Comparison(work, Side.of(ours), beside, Side.of(theirs));
  }

  static void requireSameRows(String work, Workload ours, Workload theirs) {
    for (SourceRecord record : ours.records()) {
      Object expected = content(theirs.transform().apply(record));
      Object actual = content(ours.transform().apply(record));
      if (!Objects.equals(expected, actual)) {
        throw new AssertionError(work + " gives " + actual + " in place of " + expected);
      }
    }
  }

  /** A record as plain maps, since the two sides may name their schemas differently. */
  private static Object content(Object value) {
    if (value instanceof SourceRecord record) {
      return Arrays.asList(record.topic(), content(record.key()), content(record.value()));
    }
    if (value instanceof List<?> items) {
      return items.stream().map(Comparison::content).toList();
    }
    if (!(value instanceof Struct struct)) {
      return value;
    }
    Map<String, Object> fields = new HashMap<>();
    struct.schema().fields().forEach(field -> fields.put(field.name(), content(struct.get(field))));
    return fields;
  }

  static void print(List<Comparison> all, String filter, Stopwatch stopwatch) {
    List<Comparison> rows = all.stream().filter(row -> row.work.contains(filter)).toList();
    Map<Side, Cost> costs =
        stopwatch.measure(
            rows.stream().flatMap(row -> Stream.of(row.ours, row.theirs)).distinct().toList());
    System.out.printf(
        "%n| Work | Compared with | ns | Its ns | Ratio | Bytes | Its bytes |%n|---|---|--:|--:|---|--:|--:|%n");
    for (Comparison row : rows) {
      Cost ours = costs.get(row.ours);
      Cost theirs = costs.get(row.theirs);
      double ratio = ours.nanos() / theirs.nanos();
      System.out.printf(
          Locale.ROOT,
          "| %s | %s | %,.0f | %,.0f | %.2fx the %s | %,.0f | %,.0f |%n",
          row.work,
          row.beside,
          ours.nanos(),
          theirs.nanos(),
          Math.max(ratio, 1 / ratio),
          ratio < 1 ? "speed" : "time",
          ours.bytes(),
          theirs.bytes());
    }
  }
}
