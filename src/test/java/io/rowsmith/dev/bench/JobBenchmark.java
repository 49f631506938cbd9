package io.rowsmith.dev.bench;

import io.rowsmith.cli.InProcess;
import io.rowsmith.dev.bench.Stopwatch.Cost;
import io.rowsmith.dev.bench.Stopwatch.Side;
import io.rowsmith.dev.bench.Workloads.Workload;
import io.rowsmith.transforms.Pipeline;
import io.rowsmith.type.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.connect.source.SourceRecord;

/** Times each job through its transform, a pipeline and the command, beside its rival. */
final class JobBenchmark {
  private static final String[] SIZES = {"small", "large"};

  private record Sides(Side rival, Side transform, Side pipeline, Side command) {}

  private JobBenchmark() {}

  static void run(List<Job> all, String filter) throws IOException {
    Path folder = Files.createDirectories(Benchmarks.FOLDER);
    Map<String, List<Sides>> jobs = new LinkedHashMap<>();
    for (Job job : all) {
      if (job.name().contains(filter)) {
        jobs.put(
            job.name(),
            List.of(
                sides(job, job.input().small(), folder), sides(job, job.input().large(), folder)));
      }
    }
    List<Sides> every = jobs.values().stream().flatMap(List::stream).toList();
    Map<Side, Cost> costs =
        Stopwatch.ofThread(8, 14)
            .measure(
                every.stream()
                    .flatMap(one -> Stream.of(one.rival, one.transform, one.pipeline))
                    .toList());
    costs.putAll(Stopwatch.ofThread(1, 2).measure(every.stream().map(Sides::command).toList()));
    System.out.printf("%n| Work |");
    for (String size : SIZES) {
      System.out.printf(" ns, %s | Transform | Pipeline | Command, us |", size);
    }
    System.out.printf("%n|---|%s%n", "--:|".repeat(4 * SIZES.length));
    jobs.forEach(
        (name, sizes) -> {
          System.out.printf("| %s |", name);
          for (Sides one : sizes) {
            double rival = costs.get(one.rival).nanos();
            double ours = costs.get(one.transform).nanos();
            System.out.printf(
                Locale.ROOT,
                " %,.0f | %.2fx | %.2fx | %,.0f |",
                ours,
                ours / rival,
                costs.get(one.pipeline).nanos() / rival,
                costs.get(one.command).nanos() / 1e3);
          }
          System.out.println();
        });
  }

  private static Sides sides(Job job, SourceRecord[] records, Path folder) throws IOException {
    Workload transform = new Workload(records, job.transform());
    Pipeline<SourceRecord> oneStep = new Pipeline<>();
    oneStep.configure(job.asPipeline());
    Workload pipeline = new Workload(records, oneStep::apply);
    Workload rival =
        new Workload(
            records, job.rival().prepare(records[0], transform.transform().apply(records[0])));
    if (job.repeatable()) {
      Comparison.requireSameRows(job.name(), transform, rival);
      Comparison.requireSameRows(job.name(), pipeline, rival);
    }
    String name = job.name().replaceAll("\\W+", "-") + records.length;
    Map<String, String> config =
        new HashMap<>(Map.of("transforms", "p", "transforms.p.type", Pipeline.class.getName()));
    job.asPipeline().forEach((option, value) -> config.put("transforms.p." + option, value));
    String rules = Files.writeString(folder.resolve(name + ".json"), Json.write(config)).toString();
    String sample =
        CommandBenchmark.write(records, records.length, folder.resolve(name + ".jsonl"));
    return new Sides(
        Side.of(rival),
        Side.of(transform),
        Side.of(pipeline),
        new Side(
            records.length,
            () -> InProcess.run(folder, "preview", rules, sample, "--output=jsonl")));
  }
}
