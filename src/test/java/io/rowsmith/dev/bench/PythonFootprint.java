package io.rowsmith.dev.bench;

import io.rowsmith.transforms.RunPython;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.kafka.connect.source.SourceRecord;

/** Prints what a task's Python process costs to start and to keep. It reads Linux's /proc. */
final class PythonFootprint {
  private static final int ROWS = 100_000;
  private static final Duration IDLE = Duration.ofSeconds(5);
  private static final SourceRecord[] RECORDS = Rows.plain(1, 20);
  private static final Map<String, String> OPTIONS =
      Map.of("script", PythonBenchmark.MODULES_PYTHON, "target", "out");

  private PythonFootprint() {}

  /** Needs a JVM in which Python has not run. */
  static void run() throws IOException, InterruptedException {
    System.out.printf(
        "%n| Python | Seconds | CPU of its process, s | Resident, MB |%n|---|--:|--:|--:|%n");
    measure("The first check of a script, in a new process", () -> check(OPTIONS));
    measure(
        "A check of another script",
        () -> check(Map.of("script", "retvalue = 1", "target", "out")));
    try (RunPython<SourceRecord> first = new RunPython<>()) {
      measure("A task's first row, soon after a check", () -> start(first));
    }
    try (RunPython<SourceRecord> task = new RunPython<>()) {
      measure("A task's first row, in a new process", () -> start(task));
      measure(
          String.format(Locale.ROOT, "%,d more rows", ROWS),
          () -> {
            for (int row = 0; row < ROWS; row++) {
              task.apply(RECORDS[row % RECORDS.length]);
            }
          });
      // The compiler may still have work queued.
      Thread.sleep(IDLE.toMillis());
      measure("Five idle seconds", () -> Thread.sleep(IDLE.toMillis()));
    }
    System.out.printf("%nProcesses left after the tasks closed: %d%n", processes().size());
  }

  private interface Work {
    void run() throws InterruptedException;
  }

  private static void check(Map<String, String> options) {
    new RunPython<>().config().validate(options);
  }

  private static void start(RunPython<SourceRecord> task) {
    task.configure(OPTIONS);
    task.apply(RECORDS[0]);
  }

  private static void measure(String name, Work work) throws IOException, InterruptedException {
    double cpuBefore = cpuSeconds();
    long start = System.nanoTime();
    work.run();
    System.out.printf(
        Locale.ROOT,
        "| %s | %.2f | %.2f | %d |%n",
        name,
        (System.nanoTime() - start) / 1e9,
        cpuSeconds() - cpuBefore,
        residentKilobytes(processes().get(0)) >> 10);
  }

  private static List<ProcessHandle> processes() {
    return ProcessHandle.current()
        .children()
        .filter(child -> child.info().commandLine().orElse("").contains("+ExitOnOutOfMemoryError"))
        .toList();
  }

  private static double cpuSeconds() {
    return processes().stream()
        .mapToDouble(child -> child.info().totalCpuDuration().orElseThrow().toMillis() / 1e3)
        .sum();
  }

  private static long residentKilobytes(ProcessHandle process) throws IOException {
    return Files.readAllLines(Path.of("/proc/" + process.pid() + "/status")).stream()
        .filter(line -> line.startsWith("VmRSS:"))
        .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")))
        .sum();
  }
}
