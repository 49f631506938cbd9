package io.rowsmith.type.json;

import java.util.AbstractList;
import java.util.RandomAccess;
import org.jspecify.annotations.Nullable;

/** An array in JSON text, as a list that cannot be changed. */
public final class JsonArray extends AbstractList<@Nullable Object>
    implements JsonContainer, RandomAccess {
  private final JsonMembers members;

  JsonArray(JsonMembers members) {
    this.members = members;
  }

  @Override
  public JsonMembers members() {
    return members;
  }

  @Override
  public @Nullable Object get(int index) {
    return members.value(index);
  }

  @Override
  public int size() {
    return members.count();
  }
}
