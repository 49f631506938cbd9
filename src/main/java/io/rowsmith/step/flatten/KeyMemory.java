package io.rowsmith.step.flatten;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The keys that one step has met, by topic and column. It outlives the step's plans. */
public final class KeyMemory {
  private static final int REPORTED_COLUMNS = 1_000;

  private final Map<List<String>, InferredKeys> inferred = new ConcurrentHashMap<>();
  private final Cache<List<String>, InferredKeys> reported =
      Caffeine.newBuilder().maximumSize(REPORTED_COLUMNS).executor(Runnable::run).build();

  /** These are never forgotten, so that a table's schema only grows. */
  public InferredKeys withSchema(List<String> column) {
    return inferred.computeIfAbsent(column, first -> new InferredKeys());
  }

  /** These only feed the log, and may be forgotten. */
  public InferredKeys withoutSchema(List<String> column) {
    return reported.get(column, first -> new InferredKeys());
  }
}
