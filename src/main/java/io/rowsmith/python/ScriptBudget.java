package io.rowsmith.python;

import java.time.Duration;

/**
 * What a script may use.
 *
 * @param timeout the time for one row
 * @param memoryMb the heap of the process that runs it, Python's own needs included
 */
public record ScriptBudget(Duration timeout, int memoryMb) {
  public static final int DEFAULT_MEMORY_MB = 256;

  /** Enough to start Python and run a small script. */
  public static final int LEAST_MEMORY_MB = 64;

  public static final int MOST_MEMORY_MB = 64 << 10;
}
