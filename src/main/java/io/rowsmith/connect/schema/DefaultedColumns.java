package io.rowsmith.connect.schema;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.kafka.connect.data.Field;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.Struct;
import org.jspecify.annotations.Nullable;

/**
 * The places in a schema where a converter would write a default in place of NULL: those that are
 * optional and have one. Each is known by a path, which for a top-level column is a dot and its
 * name.
 */
public final class DefaultedColumns {
  private final String path;
  private final boolean hasDefault;
  private final DefaultedField[] members;
  private final @Nullable DefaultedColumns items;

  private record DefaultedField(Field field, DefaultedColumns inside) {}

  private DefaultedColumns(
      String path,
      boolean hasDefault,
      List<DefaultedField> members,
      @Nullable DefaultedColumns items) {
    this.path = path;
    this.hasDefault = hasDefault;
    this.members = members.toArray(DefaultedField[]::new);
    this.items = items;
  }

  /** Null if the schema has no such place. */
  static @Nullable DefaultedColumns of(Schema schema) {
    return of(schema, "");
  }

  private static @Nullable DefaultedColumns of(Schema schema, String path) {
    List<DefaultedField> members = new ArrayList<>();
    for (Field field : Schemas.fields(schema)) {
      DefaultedColumns inside = of(field.schema(), pathOf(schema, path, field));
      if (inside != null) {
        members.add(new DefaultedField(Schemas.withoutDefault(field), inside));
      }
    }
    Schema item = Schemas.items(schema);
    DefaultedColumns items = item == null ? null : of(item, path + "[]");
    boolean hasDefault = Schemas.replacesNull(schema);
    return hasDefault || items != null || !members.isEmpty()
        ? new DefaultedColumns(path, hasDefault, members, items)
        : null;
  }

  /** Avro allows one definition of a name, so all nested Structs of one name change together. */
  private static String pathOf(Schema struct, String path, Field field) {
    return (path.isEmpty() || struct.name() == null ? path : struct.name()) + "." + field.name();
  }

  /** The paths with those added where the value is NULL, or the very same set if there is none. */
  public Set<String> addNulls(@Nullable Object value, Set<String> paths) {
    if (value == null) {
      if (!hasDefault || paths.contains(path)) {
        return paths;
      }
      Set<String> more = new HashSet<>(paths);
      more.add(path);
      return more;
    }
    Set<String> all = paths;
    for (DefaultedField member : members) {
      all = member.inside().addNulls(((Struct) value).get(member.field()), all);
    }
    if (items != null) {
      for (Object item : value instanceof Map<?, ?> map ? map.values() : (Collection<?>) value) {
        all = items.addNulls(item, all);
      }
    }
    return all;
  }

  /** The schema without the defaults at these paths; itself if it has none of them. */
  static Schema without(Schema schema, Predicate<String> paths) {
    return without(schema, "", paths);
  }

  private static Schema without(Schema schema, String path, Predicate<String> paths) {
    boolean dropped = Schemas.replacesNull(schema) && paths.test(path);
    if (schema.type() == Schema.Type.STRUCT) {
      Schema struct =
          new SchemaCopy(schema)
              .fields(field -> without(field.schema(), pathOf(schema, path, field), paths))
              .build();
      return dropped || !struct.fields().equals(schema.fields()) ? struct : schema;
    }
    Schema items = Schemas.items(schema);
    Schema newItems = items == null ? null : without(items, path + "[]", paths);
    return dropped || !Objects.equals(items, newItems)
        ? new SchemaCopy(schema).items(newItems).build()
        : schema;
  }
}
