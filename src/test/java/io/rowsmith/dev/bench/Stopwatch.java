package io.rowsmith.dev.bench;

import com.sun.management.ThreadMXBean;
import io.rowsmith.dev.bench.Workloads.Workload;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;
import org.apache.kafka.connect.source.SourceRecord;

/**
 * Times several pieces of work by turns, so that whatever else the machine does falls on them all.
 *
 * @param clock gives nanoseconds
 * @param turn how long each piece runs in one round, at the least
 * @param warming how many rounds come before those that count
 */
record Stopwatch(LongSupplier clock, Duration turn, int warming) {
  private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();
  private static final int ROUNDS = 7;

  /** Results are kept here, so that the compiler cannot leave their making out. */
  private static final Object[] RESULTS = new Object[Rows.COUNT];

  /** Work on some number of records, or of whatever else the cost is given for. */
  record Side(int count, Runnable work) {
    static Side of(Workload workload) {
      SourceRecord[] records = workload.records();
      return new Side(
          records.length,
          () -> {
            for (int i = 0; i < records.length; i++) {
              RESULTS[i % Rows.COUNT] = workload.transform().apply(records[i]);
            }
          });
    }
  }

  /** The time and the allocation for one record, in the median round. */
  record Cost(double nanos, double bytes) {}

  /** One that reads the CPU time of the calling thread. */
  static Stopwatch ofThread(int millisPerTurn, int warming) {
    return new Stopwatch(
        THREADS::getCurrentThreadCpuTime, Duration.ofMillis(millisPerTurn), warming);
  }

  Map<Side, Cost> measure(List<Side> sides) {
    Map<Side, List<Cost>> rounds = new HashMap<>();
    for (int round = -warming; round < ROUNDS; round++) {
      for (Side side : sides) {
        Cost cost = run(side);
        if (round >= 0) {
          rounds.computeIfAbsent(side, first -> new ArrayList<>()).add(cost);
        }
      }
    }
    Map<Side, Cost> medians = new HashMap<>();
    rounds.forEach(
        (side, costs) -> {
          costs.sort((a, b) -> Double.compare(a.nanos(), b.nanos()));
          medians.put(side, costs.get(ROUNDS / 2));
        });
    return medians;
  }

  private Cost run(Side side) {
    long bytes = THREADS.getCurrentThreadAllocatedBytes();
    long start = clock.getAsLong();
    double count = 0;
    long spent;
    do {
      side.work().run();
      count += side.count();
      spent = clock.getAsLong() - start;
    } while (spent < turn.toNanos());
    return new Cost(spent / count, (THREADS.getCurrentThreadAllocatedBytes() - bytes) / count);
  }
}
