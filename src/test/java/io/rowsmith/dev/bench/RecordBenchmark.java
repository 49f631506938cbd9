package io.rowsmith.dev.bench;

import java.util.concurrent.TimeUnit;
import java.util.function.UnaryOperator;
import org.apache.kafka.connect.source.SourceRecord;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.infra.Blackhole;

/** The time of one record through one of the {@link Workloads}. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Fork(
    value = 2,
    jvmArgsAppend = {"-Xms512m", "-Xmx512m", "-XX:+UseG1GC"})
@Warmup(iterations = 4, time = 500, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 4, time = 400, timeUnit = TimeUnit.MILLISECONDS)
public class RecordBenchmark {
  @Param("six20/rowsmith")
  public String workload;

  private SourceRecord[] records;
  private UnaryOperator<SourceRecord> transform;

  @Setup
  public void setUp() {
    Workloads.Workload chosen = Workloads.named(workload);
    records = chosen.records();
    transform = chosen.transform();
  }

  @Benchmark
  @OperationsPerInvocation(Rows.COUNT)
  public void apply(Blackhole sink) {
    for (SourceRecord record : records) {
      sink.consume(transform.apply(record));
    }
  }
}
