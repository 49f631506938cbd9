package io.rowsmith.plan.schemaless;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;

/** A test of a map's keys that remembers its verdicts, since the same keys come in every row. */
final class NameTest implements Predicate<String> {
  private static final int REMEMBERED_KEYS = 4_096;

  private final Predicate<String> test;
  private final Map<String, Boolean> verdicts = new ConcurrentHashMap<>();

  NameTest(Predicate<String> test) {
    this.test = test;
  }

  @Override
  public boolean test(String key) {
    Boolean verdict = verdicts.get(key);
    if (verdict == null) {
      if (verdicts.size() >= REMEMBERED_KEYS) {
        verdicts.clear();
      }
      verdict = test.test(key);
      verdicts.put(key, verdict);
    }
    return verdict;
  }
}
