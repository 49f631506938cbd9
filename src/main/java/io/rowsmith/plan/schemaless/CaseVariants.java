package io.rowsmith.plan.schemaless;

import io.rowsmith.plan.Accessor;
import io.rowsmith.plan.Frame;
import io.rowsmith.type.Limits;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The names that a plan's {@link PresenceCheck}s would take for another spelling. With them a map's
 * keys are searched once, however many of the columns it lacks, and each key is judged once.
 */
public final class CaseVariants {

  private final List<Predicate<String>> tests = new ArrayList<>();
  private final NameTest variants =
      new NameTest(key -> tests.stream().anyMatch(test -> test.test(key)));

  private final List<Predicate<String>> deepTests = new ArrayList<>();
  private final NameTest deepVariants =
      new NameTest(key -> deepTests.stream().anyMatch(test -> test.test(key)));

  /** Holds the last map of the image that had nothing to look into. */
  private final int slot;

  public CaseVariants(Accessor.Slot slot) {
    this.slot = slot.index();
  }

  void add(Predicate<String> resembles) {
    tests.add(resembles);
  }

  void add(DeeperSearch search) {
    deepTests.add(search.firstPart());
  }

  /** Whether a key of the map is such a name, or holds one that a deeper search looks for. */
  @SuppressWarnings("ReferenceEquality")
  boolean isSuspect(Map<?, ?> map, Frame frame) {
    if (frame.slots[slot] == map) {
      return false;
    }
    for (Map.Entry<?, ?> entry : map.entrySet()) {
      Object value = entry.getValue();
      boolean isScalar = value instanceof String || value instanceof Number;
      if ((!isScalar && !deepTests.isEmpty() && holdsVariant(value, 0))
          || (entry.getKey() instanceof String key && isVariant(key))) {
        return true;
      }
    }
    frame.slots[slot] = map;
    return false;
  }

  private boolean holdsVariant(@Nullable Object value, int depth) {
    if (depth > Limits.DEPTH) {
      return false;
    }
    if (value instanceof Map<?, ?> map) {
      for (Map.Entry<?, ?> entry : map.entrySet()) {
        if ((entry.getKey() instanceof String key && deepVariants.test(key))
            || holdsVariant(entry.getValue(), depth + 1)) {
          return true;
        }
      }
    } else if (value instanceof List<?> items) {
      for (Object item : items) {
        if (holdsVariant(item, depth + 1)) {
          return true;
        }
      }
    }
    return false;
  }

  boolean isVariant(String key) {
    return variants.test(key);
  }
}
