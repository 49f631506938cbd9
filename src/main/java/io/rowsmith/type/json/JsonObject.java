package io.rowsmith.type.json;

import java.util.AbstractMap;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * An object in JSON text, as a map that cannot be changed. A key means the same however it is
 * escaped, and a repeated key has its last value, as in PostgreSQL.
 */
public final class JsonObject extends AbstractMap<String, @Nullable Object>
    implements JsonContainer {
  /** A few searches through the keys cost less than hashing them all. */
  private static final int SEARCHES = 16;

  private final JsonMembers members;
  private int searches;
  private @Nullable Map<String, Integer> positions;
  private @Nullable Map<String, @Nullable Object> entries;

  JsonObject(JsonMembers members) {
    this.members = members;
  }

  @Override
  public JsonMembers members() {
    return members;
  }

  /** The position among the {@link #members} of the last one with this key, or -1. */
  public int positionOf(@Nullable Object key) {
    if (members.count() > SEARCHES && searches++ >= SEARCHES) {
      return positions().getOrDefault(key, -1);
    }
    int position = members.count() - 1;
    while (position >= 0 && !members.name(position).equals(key)) {
      position--;
    }
    return position;
  }

  private Map<String, Integer> positions() {
    if (positions == null) {
      positions = new LinkedHashMap<>();
      for (int i = 0; i < members.count(); i++) {
        positions.put(members.name(i), i);
      }
    }
    return positions;
  }

  @Override
  public @Nullable Object getOrDefault(@Nullable Object key, @Nullable Object absent) {
    int position = positionOf(key);
    return position < 0 ? absent : members.value(position);
  }

  @Override
  public @Nullable Object get(@Nullable Object key) {
    return getOrDefault(key, null);
  }

  @Override
  public boolean containsKey(@Nullable Object key) {
    return positionOf(key) >= 0;
  }

  @Override
  public int size() {
    return members.count() < 2 ? members.count() : positions().size();
  }

  @Override
  public Set<String> keySet() {
    return Collections.unmodifiableSet(positions().keySet());
  }

  @Override
  public Set<Entry<String, @Nullable Object>> entrySet() {
    if (entries == null) {
      entries = new LinkedHashMap<>();
      for (int i = 0; i < members.count(); i++) {
        entries.put(members.name(i), members.value(i));
      }
    }
    return Collections.<String, @Nullable Object>unmodifiableMap(entries).entrySet();
  }
}
