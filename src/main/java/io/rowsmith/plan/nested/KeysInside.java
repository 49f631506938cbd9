package io.rowsmith.plan.nested;

import io.rowsmith.error.DataFault;
import io.rowsmith.plan.Accessor;
import io.rowsmith.plan.ErrorSite;
import io.rowsmith.plan.Frame;
import io.rowsmith.type.json.JsonObject;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Gives a map with the keys of a nested object or, within an array, of those in all its items. A
 * glob is bound to each key, so their number is limited.
 */
public record KeysInside(Accessor object, @Nullable ItemLoop loop, ErrorSite site)
    implements Accessor {
  private static final int MOST_KEYS = 10_000;

  @Override
  public @Nullable Object get(Frame frame) {
    if (loop == null) {
      Object value = object.get(frame);
      return value instanceof JsonObject document ? limited(document, frame) : value;
    }
    Map<Object, Boolean> keys = new LinkedHashMap<>();
    loop.forEach(
        frame,
        List.of(),
        item -> {
          if (object.get(item) instanceof Map<?, ?> map) {
            map.keySet().forEach(key -> keys.put(key, true));
            limited(keys, frame);
          }
        });
    return keys;
  }

  private Map<?, ?> limited(Map<?, ?> keys, Frame frame) {
    if (keys.size() > MOST_KEYS) {
      throw site.failure(
          new DataFault(
              "a glob or 'keep' meets more than 10,000 different keys, which is the limit. Name the keys, or the whole column"),
          frame);
    }
    return keys;
  }
}
