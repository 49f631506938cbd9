package io.rowsmith.document;

import java.nio.file.Path;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Limits the files that one thread reads through {@link TextFile}. Text can name a file at any
 * depth, even inside another file, so the limit lies where all of them are opened.
 */
public final class ReadableFiles {
  private static final ThreadLocal<Consumer<Path>> GUARD =
      ThreadLocal.withInitial(() -> anyFile -> {});

  private ReadableFiles() {}

  /** Does the work, during which the guard is shown each file first, and may throw a fault. */
  public static <T> T guardedBy(Consumer<Path> guard, Supplier<T> work) {
    Consumer<Path> outer = GUARD.get();
    GUARD.set(guard);
    try {
      return work.get();
    } finally {
      GUARD.set(outer);
    }
  }

  static void check(Path file) {
    GUARD.get().accept(file);
  }
}
