package io.rowsmith.connect.metrics;

import java.util.concurrent.atomic.AtomicLongArray;

/**
 * Exact counts for any number of threads. A task has one, so the thread that makes the counters
 * gets its own, which need no atomic instruction.
 */
final class Counters {
  private final Thread owner = Thread.currentThread();
  private final AtomicLongArray owned;
  private final AtomicLongArray others;

  Counters(int size) {
    owned = new AtomicLongArray(size);
    others = new AtomicLongArray(size);
  }

  void increment(int index) {
    if (Thread.currentThread().equals(owner)) {
      owned.setOpaque(index, owned.getPlain(index) + 1);
    } else {
      others.incrementAndGet(index);
    }
  }

  long get(int index) {
    return owned.getOpaque(index) + others.get(index);
  }
}
