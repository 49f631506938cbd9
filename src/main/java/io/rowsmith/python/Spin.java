package io.rowsmith.python;

/**
 * A short busy wait, for one thread. Waking a thread on another core takes longer than a small
 * script does, but spinning is waste when the other process is slow or has no core, so each miss
 * makes it rarer.
 */
final class Spin {
  private static final int MOST_SKIPPED = 1023;

  private final long nanos;
  private int skipAfterMiss;
  private int toSkip;

  Spin(long nanos) {
    this.nanos = nanos;
  }

  /** Returns when there is something to read, or when it is better to block on the pipe. */
  void awaitMail(Mailbox inbox) {
    if (toSkip > 0) {
      toSkip--;
      return;
    }
    if (!inbox.isEmpty()) {
      // This does not show that spinning pays: the other process may have just used this core.
      return;
    }
    long start = System.nanoTime();
    while (inbox.isEmpty()) {
      if (System.nanoTime() - start > nanos) {
        toSkip = skipAfterMiss;
        skipAfterMiss = Math.min(2 * skipAfterMiss + 1, MOST_SKIPPED);
        return;
      }
      Thread.onSpinWait();
    }
    skipAfterMiss /= 2;
  }
}
