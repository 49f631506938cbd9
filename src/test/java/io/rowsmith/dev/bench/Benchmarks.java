package io.rowsmith.dev.bench;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.source.SourceRecord;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.VerboseMode;

/**
 * Measures each {@link Goal} and prints the ratios as a Markdown table, then the runs that are not
 * JMH's. An argument picks the workloads whose name holds it, or {@code snapshot}, {@code scripted}
 * or {@code footprint}.
 */
public final class Benchmarks {
  private record Cost(double nanos, double bytes) {}

  private static final Map<String, Cost> MEASURED = new HashMap<>();

  private Benchmarks() {}

  public static void main(String[] arguments) throws Exception {
    String filter = arguments.length == 0 ? "" : arguments[0];
    List<Goal> goals =
        Goal.ALL.stream()
            .filter(goal -> (goal.isPython() ? "python" : goal.ours()).contains(filter))
            .toList();
    goals.stream().filter(Goal::givesSameRows).forEach(Benchmarks::checkSameRows);
    if (!goals.isEmpty()) {
      System.out.println(
          "| Work | Beside | ns | ns beside | Ratio | Goal | Bytes | Bytes beside | Met |\n|---|---|--:|--:|---|---|--:|--:|---|");
    }
    for (Goal goal : goals) {
      Cost ours = measure(goal.ours(), goal.isPython());
      Cost theirs = measure(goal.theirs(), goal.isPython());
      double ratio = ours.nanos() / theirs.nanos();
      boolean met =
          ratio <= goal.timeRatio() && !(ours.bytes() > goal.bytesRatio() * theirs.bytes());
      boolean faster = goal.timeRatio() <= 1;
      System.out.printf(
          Locale.ROOT,
          "| %s | %s | %,.0f | %,.0f | %.2fx %s | %.2fx | %,.0f | %,.0f | %s |%n",
          goal.work(),
          goal.beside(),
          ours.nanos(),
          theirs.nanos(),
          faster ? 1 / ratio : ratio,
          faster ? "the speed" : "the time",
          faster ? 1 / goal.timeRatio() : goal.timeRatio(),
          ours.bytes(),
          theirs.bytes(),
          met ? "yes" : "**no**");
    }
    if ("snapshot".contains(filter)) {
      SnapshotBenchmark.runSteps();
    }
    if ("scripted".contains(filter)) {
      SnapshotBenchmark.runScripts();
    }
    if ("footprint".contains(filter)) {
      PythonFootprint.run();
    }
    System.exit(0);
  }

  private static void checkSameRows(Goal goal) {
    Workloads.Workload ours = Workloads.named(goal.ours());
    Workloads.Workload theirs = Workloads.named(goal.theirs());
    for (SourceRecord record : ours.records()) {
      Object expected = content(theirs.transform().apply(record));
      Object actual = content(ours.transform().apply(record));
      if (!Objects.equals(expected, actual)) {
        throw new AssertionError(
            goal.ours() + " gives " + actual + " where " + goal.theirs() + " gives " + expected);
      }
    }
  }

  /**
   * A record's key and value as plain maps, since the two sides may name their schemas differently.
   */
  private static Object content(Object value) {
    if (value instanceof SourceRecord record) {
      return Arrays.asList(content(record.key()), content(record.value()));
    }
    if (!(value instanceof Struct struct)) {
      return value;
    }
    Map<String, Object> fields = new HashMap<>();
    struct.schema().fields().forEach(field -> fields.put(field.name(), content(struct.get(field))));
    return fields;
  }

  /** The median of the iterations, which one pause of the machine does not move. */
  private static Cost measure(String name, boolean python) throws RunnerException {
    if (!MEASURED.containsKey(name)) {
      ChainedOptionsBuilder options =
          new OptionsBuilder()
              .addProfiler("gc")
              .shouldFailOnError(true)
              .timeUnit(TimeUnit.NANOSECONDS)
              .verbosity(VerboseMode.SILENT);
      RunResult result =
          new Runner(
                  (python
                          ? options.include("PythonBenchmark\\." + name)
                          : options.include("RecordBenchmark").param("workload", name))
                      .build())
              .runSingle();
      MEASURED.put(
          name,
          new Cost(
              result.getPrimaryResult().getStatistics().getPercentile(50),
              result.getSecondaryResults().get("gc.alloc.rate.norm").getScore()));
    }
    return MEASURED.get(name);
  }
}
