package io.rowsmith.dev.stack;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Consumer;

/** Releases processes and folders when the JVM ends, on Ctrl-C too, newest first. */
public final class Cleanup {
  private static final Deque<Runnable> PENDING = new ArrayDeque<>();
  private static volatile boolean exiting;

  static {
    Runtime.getRuntime().addShutdownHook(new Thread(Cleanup::releaseAll, "stack-cleanup"));
  }

  interface Acquisition<T> {
    T acquire() throws IOException;
  }

  private Cleanup() {}

  /** True once the JVM is ending, when failures of the stack are only the result of that. */
  public static boolean exiting() {
    return exiting;
  }

  /** Acquires and registers in one step, so that a signal between the two cannot leak anything. */
  static synchronized <T> T atExit(Acquisition<T> acquisition, Consumer<T> release) {
    if (exiting) {
      throw new IllegalStateException("The JVM is ending");
    }
    try {
      T resource = acquisition.acquire();
      PENDING.push(() -> release.accept(resource));
      return resource;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void releaseAll() {
    exiting = true;
    synchronized (Cleanup.class) {
      for (Runnable release : PENDING) {
        try {
          release.run();
        } catch (RuntimeException e) {
          System.err.println("Could not clean up: " + e);
        }
      }
    }
  }
}
