package io.rowsmith.python;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * The process that last checked a script, kept for a few seconds. A start is costly, and a check is
 * often followed by another, or by the first row of a task. It has run no script's code, unless
 * {@link #reuse} is set.
 */
final class SpareProcess {
  private static final long SECONDS_KEPT = 10;

  /** Compared by identity, so that a process that is kept again gets its full time again. */
  private static final AtomicReference<@Nullable Kept> SPARE = new AtomicReference<>();

  private static final long SECONDS_KEPT_FOR_REUSE = 1_800;

  /** A process never forgets a script that it has loaded. */
  private static final int MOST_SCRIPTS = 300;

  private static volatile boolean reuses;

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

  static void reuse(boolean reuse) {
    reuses = reuse;
    if (!reuse) {
      end(SPARE.getAndSet(null));
    }
  }

  /** Ends a process that has run scripts, or keeps it if processes are reused. */
  static void release(PythonProcess process) {
    if (reuses && process.isAlive() && process.scripts() < MOST_SCRIPTS) {
      keep(process);
    } else {
      process.close();
    }
  }

  static void keep(PythonProcess process) {
    Kept kept = new Kept(process);
    end(SPARE.getAndSet(kept));
    CompletableFuture.delayedExecutor(
            reuses ? SECONDS_KEPT_FOR_REUSE : SECONDS_KEPT, TimeUnit.SECONDS, Runnable::run)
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
