package io.rowsmith.bind.scope;

import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A map by name that is copied in constant time, because the copies share all that was put before.
 * It keeps the order in which the names first came.
 */
final class ForkableMap<V> {
  /**
   * Never changed. Each layer has at most half as many entries as the one below, so there are few.
   */
  private record Layer<V>(Map<String, V> entries, @Nullable Layer<V> below) {}

  private Map<String, V> own = new LinkedHashMap<>();
  private @Nullable Layer<V> shared;

  @Nullable V get(String name) {
    V value = own.get(name);
    for (Layer<V> layer = shared; value == null && layer != null; layer = layer.below()) {
      value = layer.entries().get(name);
    }
    return value;
  }

  void put(String name, V value) {
    own.put(name, value);
  }

  /** All entries, to be read only. */
  Map<String, V> entries() {
    Map<String, V> all = own;
    for (Layer<V> layer = shared; layer != null; layer = layer.below()) {
      all = merged(layer, all);
    }
    return all;
  }

  ForkableMap<V> fork() {
    if (!own.isEmpty()) {
      while (shared != null && shared.entries().size() < 2 * own.size()) {
        own = merged(shared, own);
        shared = shared.below();
      }
      shared = new Layer<>(own, shared);
      own = new LinkedHashMap<>();
    }
    ForkableMap<V> fork = new ForkableMap<>();
    fork.shared = shared;
    return fork;
  }

  private static <V> Map<String, V> merged(Layer<V> below, Map<String, V> above) {
    Map<String, V> both = new LinkedHashMap<>(below.entries());
    both.putAll(above);
    return both;
  }
}
