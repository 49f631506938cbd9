package io.rowsmith.plan.schemaless;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Predicate;

/** Remembers what a function says of a map's keys, since the same keys come in every row. */
final class NameMemo<V> {
  private static final int REMEMBERED_KEYS = 4_096;

  private final Function<String, V> judge;
  private final Map<String, V> verdicts = new ConcurrentHashMap<>();

  NameMemo(Function<String, V> judge) {
    this.judge = judge;
  }

  static Predicate<String> of(Predicate<String> test) {
    return new NameMemo<>(test::test)::get;
  }

  V get(String key) {
    V verdict = verdicts.get(key);
    if (verdict == null) {
      if (verdicts.size() >= REMEMBERED_KEYS) {
        verdicts.clear();
      }
      verdict = judge.apply(key);
      verdicts.put(key, verdict);
    }
    return verdict;
  }
}
