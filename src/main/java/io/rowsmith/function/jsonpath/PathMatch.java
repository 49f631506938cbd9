package io.rowsmith.function.jsonpath;

import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A value that a path selects, and where it stands.
 *
 * @param parent the map or list that holds it, or null for the value that a query starts from
 * @param key its name or index there
 */
record PathMatch(@Nullable Object parent, Object key, Object value) {
  /** Array items give way to a marker first, so that the indexes of the others stay valid. */
  @SuppressWarnings("unchecked")
  static void remove(List<PathMatch> matches) {
    Object removed = new Object();
    Set<List<?>> arrays = Collections.newSetFromMap(new IdentityHashMap<>());
    for (PathMatch match : matches) {
      if (match.parent instanceof Map<?, ?> object) {
        object.remove(match.key);
      } else if (match.parent instanceof List<?> array) {
        ((List<Object>) array).set((Integer) match.key, removed);
        arrays.add(array);
      }
    }
    arrays.forEach(array -> array.removeIf(removed::equals));
  }
}
