package io.rowsmith.connect;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowsmith.dev.stack.ChildProcess;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Memory stays flat in a small heap, however many records, schemas, keys and topics go by. */
class MemoryIT {
  /** Less than a leak of two bytes for each record, 60 for each key or 70 for each topic. */
  private static final long SLACK = 4 << 20;

  @ParameterizedTest
  @EnumSource
  void theHeapDoesNotGrowOnceTheCachesAreFull(LongRun run, @TempDir Path folder) {
    String output =
        ChildProcess.runMain(
            LongRun.class,
            List.of("-Xmx256m", "-XX:+UseSerialGC", "-XX:MarkSweepDeadRatio=0"),
            List.of(run.name()),
            folder.resolve("run.log"));

    List<Long> used =
        output
            .lines()
            .filter(line -> line.startsWith("used "))
            .map(line -> Long.valueOf(line.substring("used ".length())))
            .toList();
    assertThat(used).hasSize(LongRun.PARTS);
    // The caches fill during the first three parts, and what they hold then varies a little.
    long full = Collections.max(used.subList(0, 3));
    assertThat(used).allSatisfy(bytes -> assertThat(bytes).isLessThan(full + SLACK));
  }
}
