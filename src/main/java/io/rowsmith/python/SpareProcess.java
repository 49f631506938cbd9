package io.rowsmith.python;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * The process that last checked a script, kept for a few seconds. A start is costly, and a check is
 * often followed by another, or by the first row of a task. It has run no script's code.
 */
final class SpareProcess {
  private static final long SECONDS_KEPT = 10;

  /** Compared by identity, so that a process that is kept again gets its full time again. */
  private static final AtomicReference<@Nullable Kept> SPARE = new AtomicReference<>();

  private record Kept(PythonProcess process) {}

  private SpareProcess() {}

  static PythonProcess takeOrStart(int memoryMb) throws PythonProcess.Unavailable {
    Kept kept = SPARE.getAndSet(null);
    if (kept != null && kept.process.isAlive() && kept.process.memoryMb() == memoryMb) {
      return kept.process;
    }
    end(kept);
    return PythonProcess.start(JavaCommand.of(memoryMb), memoryMb);
  }

  static void keep(PythonProcess process) {
    Kept kept = new Kept(process);
    end(SPARE.getAndSet(kept));
    CompletableFuture.delayedExecutor(SECONDS_KEPT, TimeUnit.SECONDS, Runnable::run)
        .execute(
            () -> {
              if (SPARE.compareAndSet(kept, null)) {
                end(kept);
              }
            });
  }

  private static void end(@Nullable Kept kept) {
    if (kept != null) {
      kept.process.close();
    }
  }
}
