package io.rowsmith.connect.schema;

import java.util.List;
import org.apache.kafka.connect.data.Field;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.Struct;
import org.jspecify.annotations.Nullable;

/** Reads the parts of any schema, where Connect's own methods throw or give null for some. */
public final class Schemas {
  /**
   * Tables share their equal nameless fields, so that these stay in the processor's cache when the
   * records of many tables take turns.
   */
  private static final Memo<Field, Field> SHARED_FIELDS = new Memo<>(10_000);

  private Schemas() {}

  /** A Struct's own schema, which a record need not declare, or else the declared one. */
  public static @Nullable Schema of(@Nullable Object value, @Nullable Schema declared) {
    return value instanceof Struct struct ? struct.schema() : declared;
  }

  public static boolean isStruct(@Nullable Schema schema) {
    return schema != null && schema.type() == Schema.Type.STRUCT;
  }

  public static List<Field> fields(@Nullable Schema schema) {
    return schema != null && isStruct(schema) ? schema.fields() : List.of();
  }

  public static List<String> names(@Nullable Schema schema) {
    return fields(schema).stream().map(Field::name).toList();
  }

  /** The schema of a struct's field, or null. */
  public static @Nullable Schema member(@Nullable Schema schema, String name) {
    Field field = schema != null && isStruct(schema) ? schema.field(name) : null;
    return field == null ? null : field.schema();
  }

  /** The schema of an array's or a map's values, or null. */
  public static @Nullable Schema items(Schema schema) {
    return schema.type().isPrimitive() || isStruct(schema) ? null : schema.valueSchema();
  }

  static @Nullable String parameter(Schema schema, String name) {
    return schema.parameters() == null ? null : schema.parameters().get(name);
  }

  /** Whether {@code Struct.get} and converters give the default for a value that is truly NULL. */
  static boolean replacesNull(Schema schema) {
    return schema.isOptional() && schema.defaultValue() != null;
  }

  /**
   * A field for {@code Struct.put}. It has no name, because Kafka 4 builds an error message from
   * the name on every call, needed or not, which costs more than the rest of the call.
   */
  public static Field forPut(Field field) {
    Field nameless = new Field(null, field.index(), field.schema());
    // Checking a Struct against its very own schema is quick, and against an equal one is not.
    return field.schema().type().isPrimitive()
        ? SHARED_FIELDS.get(nameless, same -> same)
        : nameless;
  }

  /** A field for {@code Struct.get}, which looks at nothing but the position and the default. */
  static Field forGet(Field field) {
    return field.schema().defaultValue() != null
        ? field
        : forPut(new Field(null, field.index(), Schema.OPTIONAL_STRING_SCHEMA));
  }

  /** A field for {@code Struct.get} that reads NULL as NULL rather than as the default. */
  public static Field withoutDefault(Field field) {
    return replacesNull(field.schema())
        ? new Field(field.name(), field.index(), Schema.OPTIONAL_STRING_SCHEMA)
        : field;
  }
}
