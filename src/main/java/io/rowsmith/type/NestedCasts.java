package io.rowsmith.type;

import io.rowsmith.error.DataFault;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Exact casts to arrays, maps and structs, from others or from JSON text. */
public final class NestedCasts {
  private final BiFunction<Object, Type, Object> scalars;
  private long size;

  private NestedCasts(BiFunction<Object, Type, Object> scalars) {
    this.scalars = scalars;
  }

  /** The document as a value of any type, or null if it is JSON's null. */
  public static @Nullable Object fromJson(String text, Type to) {
    return new NestedCasts(Casts::exact).cast(Json.parse(text), to, true);
  }

  /** The function converts each value that is to be no array, map or struct. */
  static Object exact(Object value, Type to, BiFunction<Object, Type, Object> scalars) {
    Object result = new NestedCasts(scalars).cast(value, to, false);
    if (result == null) {
      throw new DataFault(
          "the JSON is null, not " + wanted(to) + ". Use from_json, which reads it as NULL");
    }
    return result;
  }

  /** Text that was parsed out of JSON is a string there, and no document of its own. */
  private @Nullable Object cast(@Nullable Object value, Type to, boolean isParsed) {
    size += Limits.ELEMENT_SIZE;
    Limits.checkSize(size);
    if (value == null) {
      return null;
    }
    if (to.members().isEmpty()) {
      Object result =
          isParsed && to.kind() == Kind.JSON ? Json.write(value) : scalars.apply(value, to);
      size += result instanceof Number ? Limits.sizeOf(result) : 0;
      return result;
    }
    if (value instanceof String text && !isParsed) {
      return cast(Json.parse(text), to, true);
    }
    if (to.kind() == Kind.ARRAY && value instanceof List<?> items) {
      List<@Nullable Object> array = new ArrayList<>(items.size());
      items.forEach(item -> array.add(cast(item, to.element(), isParsed)));
      return array;
    }
    if (to.kind() == Kind.ARRAY || !(value instanceof Map<?, ?> entries)) {
      throw new DataFault(
          "a value is not " + wanted(to) + ", as " + to + " needs. Correct the value or the type");
    }
    Map<String, @Nullable Object> result = new LinkedHashMap<>();
    if (to.kind() == Kind.MAP) {
      entries.forEach(
          (key, item) -> result.put(Text.ofKey(key), cast(item, to.element(), isParsed)));
      return result;
    }
    for (Type.Member member : to.members()) {
      result.put(member.name(), cast(entries.get(member.name()), member.type(), isParsed));
    }
    for (Object key : entries.keySet()) {
      if (!result.containsKey(key)) {
        throw unlisted(String.valueOf(key));
      }
    }
    return result;
  }

  /** A key that does not look like a name may be data, and so is not shown. */
  private static DataFault unlisted(String key) {
    return new DataFault(
        "the object has "
            + (key.matches("[A-Za-z_]\\w{0,63}") ? "the key '" + key + "'" : "a key")
            + ", which the struct has no field for. Add the field, or drop the key first");
  }

  private static String wanted(Type to) {
    return to.kind() == Kind.ARRAY ? "an array" : "an object";
  }
}
