package io.rowsmith.python;

import java.lang.management.ManagementFactory;
import java.util.function.BooleanSupplier;

/**
 * Watches the thread that made it, in a Python process. It stops a script at its timeout, and ends
 * the process if the worker has gone. It sleeps while there is no work.
 *
 * <p>A timeout may cost a record, so a script is charged only for computing and sleeping. It is not
 * charged while it waits for a core, nor while Java loads the parts of GraalPy that it is the first
 * to use.
 */
final class Watchdog {
  private static final long TICK_MILLIS = 10;

  private final Thread watched = Thread.currentThread();
  private final long worker = parent();
  private volatile boolean counting;

  private long requests;
  private boolean working;
  private boolean asleep;
  private long nanosLeft;

  private record Measurement(long wallNanos, long cpuNanos, long classes) {}

  /** The interrupt returns whether the script has stopped. */
  void start(BooleanSupplier interrupt) {
    Runnable watch =
        () -> {
          try {
            watch(interrupt);
          } catch (InterruptedException unexpected) {
            Thread.currentThread().interrupt();
          } finally {
            Runtime.getRuntime().halt(1);
          }
        };
    new Thread(watch, "watchdog").start();
  }

  synchronized void begin(long timeoutNanos) {
    requests++;
    working = true;
    nanosLeft = timeoutNanos;
    if (asleep) {
      asleep = false;
      notifyAll();
    }
  }

  /** Whether the work ended in time. No interrupt comes after this. */
  synchronized boolean end() {
    working = false;
    // An interrupt of Python may leave the thread's own flag set.
    boolean unused = Thread.interrupted();
    return nanosLeft >= 0;
  }

  /** Starts or stops the script's clock, and returns whether it was running. */
  boolean count(boolean counted) {
    boolean before = counting;
    counting = counted;
    return before;
  }

  /** Returns when the worker has gone. */
  private synchronized void watch(BooleanSupplier interrupt) throws InterruptedException {
    while (true) {
      long request = requests;
      Measurement before = sample();
      wait(TICK_MILLIS);
      if (request != requests) {
        continue;
      }
      if (!working) {
        sleep();
      } else if (parent() != worker) {
        return;
      } else if (nanosLeft >= 0) {
        nanosLeft -= chargeSince(before);
        if (nanosLeft < 0 && !interrupt.getAsBoolean()) {
          Runtime.getRuntime().halt(Child.TIMED_OUT);
        }
      }
    }
  }

  private void sleep() throws InterruptedException {
    asleep = true;
    while (asleep) {
      wait();
    }
  }

  private long chargeSince(Measurement before) {
    Measurement now = sample();
    if (!counting || now.classes != before.classes) {
      return 0;
    }
    return watched.getState() == Thread.State.RUNNABLE && now.cpuNanos >= 0
        ? now.cpuNanos - before.cpuNanos
        : now.wallNanos - before.wallNanos;
  }

  private Measurement sample() {
    return new Measurement(
        System.nanoTime(),
        ManagementFactory.getThreadMXBean().getThreadCpuTime(watched.getId()),
        ManagementFactory.getClassLoadingMXBean().getTotalLoadedClassCount());
  }

  /** A process whose parent has died gets another, or none. */
  private static long parent() {
    return ProcessHandle.current().parent().map(ProcessHandle::pid).orElse(-1L);
  }
}
