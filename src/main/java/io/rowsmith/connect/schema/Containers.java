package io.rowsmith.connect.schema;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.apache.kafka.connect.data.Field;
import org.apache.kafka.connect.data.Struct;
import org.jspecify.annotations.Nullable;

/** Reads and copies the lists, maps and Structs inside a value. */
public final class Containers {
  private Containers() {}

  /** A field of a Struct or an entry of a Map, or null. A NULL is never read as a default. */
  public static @Nullable Object member(@Nullable Object container, String name) {
    if (container instanceof Struct struct) {
      Field field = struct.schema().field(name);
      return field == null ? null : struct.get(Schemas.withoutDefault(field));
    }
    return container instanceof Map<?, ?> map ? map.get(name) : null;
  }

  /** A Struct or Map with another value of one member. */
  public static Object with(Object container, String name, @Nullable Object value) {
    if (container instanceof Struct from) {
      Struct to = new Struct(from.schema());
      for (Field field : from.schema().fields()) {
        Object part = field.name().equals(name) ? value : from.get(Schemas.withoutDefault(field));
        if (part != null) {
          to.put(field.name(), part);
        }
      }
      return to;
    }
    Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>((Map<?, ?>) container);
    map.put(name, value);
    return map;
  }

  /** A list or map in its own order, with each key and item that is not null converted. */
  static Object convert(Object container, UnaryOperator<Object> keys, UnaryOperator<Object> items) {
    if (container instanceof List<?> given) {
      List<@Nullable Object> list = new ArrayList<>(given.size());
      given.forEach(item -> list.add(item == null ? null : items.apply(item)));
      return list;
    }
    Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
    ((Map<?, ?>) container)
        .forEach(
            (key, item) ->
                map.put(
                    key == null ? null : keys.apply(key), item == null ? null : items.apply(item)));
    return map;
  }

  /** Those of a Struct's fields or a Map's entries. */
  public static List<String> names(@Nullable Object container) {
    return container instanceof Struct struct
        ? Schemas.names(struct.schema())
        : container instanceof Map<?, ?> map
            ? map.keySet().stream().map(String::valueOf).toList()
            : List.of();
  }

  /** A new map of a Struct's fields or a Map's entries, in their order. */
  public static Map<String, @Nullable Object> members(@Nullable Object container) {
    Map<String, @Nullable Object> members = new LinkedHashMap<>();
    names(container).forEach(name -> members.put(name, member(container, name)));
    return members;
  }

  /** A copy of a map with only some of its entries. */
  public static Map<?, ?> only(Map<?, ?> map, Predicate<String> names) {
    Map<?, ?> rest = new LinkedHashMap<>(map);
    rest.keySet().removeIf(name -> !names.test(String.valueOf(name)));
    return rest;
  }
}
