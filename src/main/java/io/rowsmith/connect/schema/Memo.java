package io.rowsmith.connect.schema;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/**
 * A small cache that starts over when it is full. Each bound table has several, most of them empty
 * for good, so it costs next to nothing to make.
 */
public final class Memo<K, V> {
  private static final int CAPACITY = 256;

  private final Map<K, V> entries = new ConcurrentHashMap<>();

  public V get(K key, Function<K, V> maker) {
    V value = entries.get(key);
    if (value != null) {
      return value;
    }
    if (entries.size() >= CAPACITY) {
      entries.clear();
    }
    return entries.computeIfAbsent(key, maker);
  }

  public void put(K key, V value) {
    entries.put(key, value);
  }
}
