package io.rowsmith.error;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Gathers problems, so that reading goes on after a fault and all are told at once. */
public final class Problems {
  /** Past this many, reading stops: a file that is wrong throughout is refused quickly. */
  private static final int MOST = 100;

  private final Set<Problem> found = new LinkedHashSet<>();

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
      fault.problems().forEach(this::add);
      return Optional.empty();
    }
  }

  public void check(Runnable check) {
    try {
      check.run();
    } catch (Fault fault) {
      fault.problems().forEach(this::add);
    }
  }

  public void add(Problem problem) {
    found.add(problem);
    if (found.size() >= MOST) {
      throwIfAny();
    }
  }

  public List<Problem> list() {
    return List.copyOf(found);
  }

  public void throwIfAny() {
    if (!found.isEmpty()) {
      throw new ConfigFault(list());
    }
  }
}
