package io.rowsmith.dev.bench;

import io.rowsmith.converters.JsonConverter;
import io.rowsmith.dev.stack.Connector;
import io.rowsmith.dev.stack.Database;
import io.rowsmith.dev.stack.Stack;
import io.rowsmith.dev.stack.Worker;
import io.rowsmith.dev.stack.WorkerOptions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** A snapshot through a real worker, in each {@link Setup} by turns. */
final class SnapshotBenchmark {
  private static final int ROWS = Integer.getInteger("bench.rows", 300_000);
  private static final int ROUNDS = 5;
  private static final List<String> FULL_SPEED = List.of("-Xms1g", "-XX:+UseG1GC");
  private static final Set<Setup> SCRIPTS = Set.of(Setup.SMALL_SCRIPT, Setup.MODULES_SCRIPT);

  private static final String TABLE =
      """
      create table policies (id int primary key, email text, ssn text, holder text, status text, smoker text,
        premium numeric(18,2), seats int, effective date, updated_at timestamp, region text, notes text);
      insert into policies select n, 'user' || n || '@example.com', lpad(n::text, 9, '0'), '  holder ' || n,
        (array['A', 'C', 'P'])[1 + n %% 3], (array['Y', 'N'])[1 + n %% 2], n %% 5000 + 0.25, n %% 40,
        date '2020-01-01' + n %% 2000, timestamp '2025-01-01' + n * interval '1 second', 'east', 'note ' || n
      from generate_series(1, %d) n"""
          .formatted(ROWS);

  /**
   * The filter keeps every row, and as many columns are added as dropped: both sides write as much.
   */
  private static final String TEN_STEPS =
      """
      {"tables": {"policies": {"steps": [
        {"type": "FilterRows", "where": "premium > 0 and status != 'X'"},
        {"type": "DropColumns", "columns": "ssn"},
        {"type": "HashColumns", "columns": "email", "algorithm": "SHA-256"},
        {"type": "CastColumns", "casts": "id:int64,seats:int64"},
        {"type": "RenameColumns", "renames": "id:policy_id"},
        {"type": "CleanseText", "columns": "holder"},
        {"type": "ToBoolean", "columns": "smoker", "truthy": ["y"]},
        {"type": "MapValues", "columns": "status", "mapping": {"A": "Active", "C": "Cancelled", "P": "Pending"}},
        {"type": "ConvertDate", "columns": "effective", "to": "MM/DD/YYYY"},
        {"type": "ComputeColumns", "expressions": "yearly = premium * 12"}]}}}
      """;

  private enum Setup {
    STOCK("No transform, Kafka's converter"),
    STEPS("Ten steps, Kafka's converter"),
    CONVERTER("Ten steps, Rowsmith's converter"),
    BATCHED_STOCK("Large batches, no transform, Kafka's converter"),
    BATCHED_CONVERTER("Large batches, ten steps, Rowsmith's converter"),
    SMALL_SCRIPT("Python, small script"),
    MODULES_SCRIPT("Python, four modules");

    private final String description;

    Setup(String description) {
      this.description = description;
    }

    Connector apply(Connector source) {
      String converter = JsonConverter.class.getName();
      return switch (this) {
        case STOCK -> source;
        case STEPS -> source.withTransform("rules", "Pipeline", "pipeline", TEN_STEPS);
        case CONVERTER ->
            STEPS.apply(source).with("key.converter", converter).with("value.converter", converter);
        case BATCHED_STOCK -> batched(source);
        case BATCHED_CONVERTER -> batched(CONVERTER.apply(source));
        case SMALL_SCRIPT -> scripted(source, PythonBenchmark.SMALL_PYTHON);
        case MODULES_SCRIPT -> scripted(source, PythonBenchmark.MODULES_PYTHON);
      };
    }

    private static Connector batched(Connector source) {
      return source.with("producer.override.batch.size", "524288");
    }

    private static Connector scripted(Connector source, String script) {
      String forThisTable =
          script.replace("c0", "id").replace("c1", "email").replace("c3", "updated_at");
      return source.withTransform("python", "RunPython", "script", forThisTable, "target", "out");
    }
  }

  private SnapshotBenchmark() {}

  /** The CPU times are microseconds for each record. */
  private record Result(double recordsPerSecond, double workerCpu, double brokerCpu) {}

  static void run(String filter) throws InterruptedException {
    List<Setup> chosen =
        Stream.of(Setup.values())
            .filter(setup -> setup == Setup.STOCK || setup.description.contains(filter))
            .toList();
    // The first two warm the worker up. A script runs once, since each task's Python starts cold.
    List<Setup> turns = new ArrayList<>(List.of(Setup.STEPS, Setup.CONVERTER));
    int warming = turns.size();
    for (int round = 0; round < ROUNDS; round++) {
      chosen.stream().filter(setup -> !SCRIPTS.contains(setup)).forEach(turns::add);
    }
    chosen.stream().filter(SCRIPTS::contains).forEach(turns::add);
    Stack stack = new Stack(FULL_SPEED);
    Database database = stack.postgres().createDatabase("snapshot");
    database.execute(TABLE);
    Map<Setup, List<Result>> rounds = new EnumMap<>(Setup.class);
    try (Worker worker =
        stack.startWorker(
            WorkerOptions.defaults().withJvmOptions(FULL_SPEED.toArray(String[]::new)))) {
      for (int turn = 0; turn < turns.size(); turn++) {
        Result result = snapshot(stack, worker, database, "snapshot_" + turn, turns.get(turn));
        if (turn >= warming) {
          rounds.computeIfAbsent(turns.get(turn), first -> new ArrayList<>()).add(result);
        }
      }
    }
    System.out.printf(
        "%n| Setup | Records a second | Beside the first | Worker's CPU, µs | Broker's CPU, µs |%n|---|--:|--:|--:|--:|%n");
    double stock = median(rounds.get(Setup.STOCK), Result::recordsPerSecond);
    rounds.forEach(
        (setup, results) ->
            System.out.printf(
                Locale.ROOT,
                "| %s | %,.0f | %.2fx | %.0f | %.0f |%n",
                setup.description,
                median(results, Result::recordsPerSecond),
                median(results, Result::recordsPerSecond) / stock,
                median(results, Result::workerCpu),
                median(results, Result::brokerCpu)));
  }

  private static double median(List<Result> rounds, ToDoubleFunction<Result> figure) {
    return rounds.stream().mapToDouble(figure).sorted().toArray()[rounds.size() / 2];
  }

  /**
   * The rate is from the first records in the topic to the last, which leaves out the connector's
   * start. The CPU times include it.
   */
  private static Result snapshot(
      Stack stack, Worker worker, Database database, String name, Setup setup)
      throws InterruptedException {
    Connector source =
        Connector.source(database)
            .withName(name)
            .with("topic.prefix", name)
            .with("slot.name", name)
            .with("slot.drop.on.stop", "true");
    Connector connector = setup.apply(source);
    String topic = name + ".public.policies";
    Duration workerBefore = worker.cpuTime();
    Duration brokerBefore = stack.broker().cpuTime();
    worker.client().start(connector);
    while (!stack.topics().names().contains(topic) || stack.topics().size(topic) < ROWS) {
      worker.client().requireHealthy(connector);
      // Asking often would take CPU from the worker.
      Thread.sleep(1_500);
    }
    Duration workerCpu = worker.cpuTime().minus(workerBefore);
    Duration brokerCpu = stack.broker().cpuTime().minus(brokerBefore);
    worker.client().delete(connector);
    int first = ROWS / 100;
    Duration elapsed =
        Duration.between(
            stack.topics().sentAt(topic, first), stack.topics().sentAt(topic, ROWS - 1));
    stack.topics().delete(topic);
    return new Result(
        (ROWS - 1 - first) * 1000.0 / elapsed.toMillis(),
        workerCpu.toNanos() / 1000.0 / ROWS,
        brokerCpu.toNanos() / 1000.0 / ROWS);
  }
}
