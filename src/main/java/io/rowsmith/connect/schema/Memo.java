package io.rowsmith.connect.schema;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A cache of limited size that starts no thread. Each bound table has several, and most stay empty,
 * so it takes up no memory until it is first used.
 */
public final class Memo<K, V> {
  private final int capacity;
  private volatile @Nullable Cache<K, V> cache;

  /** A small one, for what a single table needs. */
  public Memo() {
    this(256);
  }

  public Memo(int capacity) {
    this.capacity = capacity;
  }

  public V get(K key, Function<K, V> maker) {
    return cache().get(key, maker);
  }

  public @Nullable V find(K key) {
    return cache().getIfPresent(key);
  }

  public void put(K key, V value) {
    cache().put(key, value);
  }

  private Cache<K, V> cache() {
    Cache<K, V> made = cache;
    return made != null ? made : make();
  }

  private synchronized Cache<K, V> make() {
    if (cache == null) {
      cache = Caffeine.newBuilder().maximumSize(capacity).executor(Runnable::run).build();
    }
    return cache;
  }
}
