package io.rowsmith.error;

import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Gathers problems, so that reading goes on after a fault and all are told at once. */
public final class Problems {
  /** Past this many, reading stops: a file that is wrong throughout is refused quickly. */
  private static final int MOST = 100;

  private final Set<Problem> found = new LinkedHashSet<>();
  private boolean failed;

  /** Reads every item, and then throws one fault with the problems of them all. */
  public static <T> void forEach(Iterable<T> items, Consumer<T> reader) {
    Problems problems = new Problems();
    items.forEach(item -> problems.check(() -> reader.accept(item)));
    problems.throwIfAny();
  }

  /** What the reader gives, or nothing if it meets a fault. */
  public <T> Optional<T> read(Supplier<T> reader) {
    try {
      return Optional.ofNullable(reader.get());
    } catch (Fault fault) {
      add(fault);
      return Optional.empty();
    }
  }

  public void check(Runnable check) {
    try {
      check.run();
    } catch (Fault fault) {
      add(fault);
    }
  }

  public void add(Fault fault) {
    failed = true;
    found.addAll(fault.problems());
    if (found.size() >= MOST) {
      throwIfAny();
    }
  }

  /**
   * Throws the problems, if there are any. Those of one document come in the order of its lines.
   */
  public void throwIfAny() {
    if (failed) {
      throw new ConfigFault(
          found.stream()
              .sorted(Comparator.comparingInt(problem -> problem.location().line()))
              .limit(MOST)
              .toList());
    }
  }
}
