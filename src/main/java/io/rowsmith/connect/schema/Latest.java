package io.rowsmith.connect.schema;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Remembers a function's result for the very object that it was last asked about. */
public final class Latest<K, V> {
  private final Function<K, V> function;

  /** Read and written without a lock: it is immutable, and any thread's will do. */
  private @Nullable Entry<K, V> last;

  private record Entry<K, V>(K key, V value) {}

  public Latest(Function<K, V> function) {
    this.function = function;
  }

  @SuppressWarnings("ReferenceEquality")
  public V get(K key) {
    Entry<K, V> known = last;
    if (known == null || known.key() != key) {
      known = new Entry<>(key, function.apply(key));
      last = known;
    }
    return known.value();
  }
}
