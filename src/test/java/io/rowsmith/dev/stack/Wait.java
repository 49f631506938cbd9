package io.rowsmith.dev.stack;

import java.time.Duration;
import java.util.concurrent.Callable;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;

/** Polling with one limit, generous enough for a small and busy machine. */
public final class Wait {
  static final Duration LIMIT = Duration.ofMinutes(3);

  private Wait() {}

  public static void until(String what, Callable<Boolean> condition) {
    patiently(what).until(condition);
  }

  public static ConditionFactory patiently(String what) {
    return Awaitility.await(what)
        .atMost(LIMIT)
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(200))
        .pollInSameThread()
        .dontCatchUncaughtExceptions();
  }
}
