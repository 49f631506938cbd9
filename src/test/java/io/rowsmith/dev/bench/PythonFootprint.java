package io.rowsmith.dev.bench;

import io.rowsmith.transforms.RunPython;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.kafka.connect.source.SourceRecord;

/** Prints what Python costs to start and to keep, and whether closing gives all of it back. */
public final class PythonFootprint {
  private static final int TASKS = 5;
  private static final int CYCLES = 200;
  private static final SourceRecord RECORD = Rows.plain(1, 20)[0];

  private PythonFootprint() {}

  /** Needs a JVM in which Python has not run. */
  public static void main(String[] arguments) {
    System.out.println("| Python | Seconds | Heap, MB | Threads |\n|---|--:|--:|--:|");
    List<RunPython<SourceRecord>> tasks = new ArrayList<>();
    measure("First task of a worker, up to its first row", 1, () -> tasks.add(started()));
    measure("Each further task", TASKS, () -> tasks.add(started()));
    tasks.forEach(RunPython::close);
    tasks.clear();
    measure(
        "Left after " + CYCLES + " cycles of configure, one row and close",
        1,
        () -> {
          for (int i = 0; i < CYCLES; i++) {
            started().close();
          }
        });
  }

  private static RunPython<SourceRecord> started() {
    RunPython<SourceRecord> transform = new RunPython<>();
    transform.configure(Map.of("script", PythonBenchmark.MODULES_PYTHON, "target", "out"));
    transform.apply(RECORD);
    return transform;
  }

  /** Prints the time that the work takes, and the heap and threads that it adds, on average. */
  private static void measure(String name, int times, Runnable work) {
    long heap = liveHeap();
    int threads = ManagementFactory.getThreadMXBean().getThreadCount();
    long start = System.nanoTime();
    for (int i = 0; i < times; i++) {
      work.run();
    }
    System.out.printf(
        Locale.ROOT,
        "| %s | %.1f | %.1f | %d |%n",
        name,
        (System.nanoTime() - start) / 1e9 / times,
        (liveHeap() - heap) / 1e6 / times,
        (ManagementFactory.getThreadMXBean().getThreadCount() - threads) / times);
  }

  private static long liveHeap() {
    System.gc();
    System.gc();
    return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
  }
}
