package io.rowsmith.plan.schemaless;

import io.rowsmith.plan.Accessor;
import io.rowsmith.plan.Frame;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/**
 * The names that a plan's {@link PresenceCheck}s would take for another spelling. With them a map's
 * keys are searched once, however many of the columns it lacks, and each key is judged once.
 */
public final class CaseVariants {

  private final List<Predicate<String>> tests = new ArrayList<>();
  private final NameTest variants =
      new NameTest(key -> tests.stream().anyMatch(test -> test.test(key)));

  /** Holds the last map of the image that had nothing to look into. */
  private final int slot;

  public CaseVariants(Accessor.Slot slot) {
    this.slot = slot.index();
  }

  void add(Predicate<String> resembles) {
    tests.add(resembles);
  }

  /** Whether a key of the map is such a name, or holds an object or an array. */
  @SuppressWarnings("ReferenceEquality")
  boolean isSuspect(Map<?, ?> map, Frame frame) {
    if (frame.slots[slot] == map) {
      return false;
    }
    for (Map.Entry<?, ?> entry : map.entrySet()) {
      Object value = entry.getValue();
      boolean isScalar = value instanceof String || value instanceof Number;
      if ((!isScalar && (value instanceof Map || value instanceof List))
          || (entry.getKey() instanceof String key && isVariant(key))) {
        return true;
      }
    }
    frame.slots[slot] = map;
    return false;
  }

  boolean isVariant(String key) {
    return variants.test(key);
  }
}
