package io.rowsmith.connect.schema;

import java.util.function.Function;
import java.util.function.Predicate;
import org.apache.kafka.connect.data.Field;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaBuilder;
import org.jspecify.annotations.Nullable;

/** Copies of schemas with something changed. */
public final class Schemas {
  /**
   * Tables share their equal nameless fields, so that these stay in the processor's cache when the
   * records of many tables take turns.
   */
  private static final Memo<Field, Field> SHARED_FIELDS = new Memo<>(10_000);

  private Schemas() {}

  /** Everything of a schema but its fields, default and the parameters that the test refuses. */
  static SchemaBuilder shell(Schema schema, Predicate<String> keptParameter) {
    return shell(
        schema,
        schema.type() == Schema.Type.ARRAY || schema.type() == Schema.Type.MAP
            ? schema.valueSchema()
            : null,
        keptParameter);
  }

  private static SchemaBuilder shell(
      Schema schema, @Nullable Schema items, Predicate<String> keptParameter) {
    SchemaBuilder builder =
        switch (schema.type()) {
          case ARRAY -> SchemaBuilder.array(items);
          case MAP -> SchemaBuilder.map(schema.keySchema(), items);
          default -> SchemaBuilder.type(schema.type());
        };
    return describe(
        builder.name(schema.name()).version(schema.version()),
        schema,
        schema.isOptional(),
        keptParameter);
  }

  /** A schema with no default, which is optional or not whatever the given one is. */
  static SchemaBuilder typeOf(Schema schema, boolean optional, Predicate<String> keptParameter) {
    SchemaBuilder builder =
        switch (schema.type()) {
          case ARRAY -> SchemaBuilder.array(schema.valueSchema());
          case MAP -> SchemaBuilder.map(schema.keySchema(), schema.valueSchema());
          default -> SchemaBuilder.type(schema.type());
        };
    if (schema.type() == Schema.Type.STRUCT) {
      schema.fields().forEach(field -> builder.field(field.name(), field.schema()));
    }
    return describe(
        builder.name(schema.name()).version(schema.version()), schema, optional, keptParameter);
  }

  /** The schema with another value of one parameter, or with none. */
  static Schema withParameter(Schema schema, String name, @Nullable String value) {
    SchemaBuilder builder = copier(schema, false, other -> !other.equals(name));
    return (value == null ? builder : builder.parameter(name, value)).build();
  }

  /** Gives a builder a schema's doc and the parameters that the test accepts. */
  static SchemaBuilder describe(
      SchemaBuilder builder, Schema from, boolean optional, Predicate<String> keptParameter) {
    if (from.doc() != null && builder.doc() == null) {
      builder.doc(from.doc());
    }
    if (from.parameters() != null) {
      from.parameters()
          .forEach(
              (name, value) -> {
                if (keptParameter.test(name)) {
                  builder.parameter(name, value);
                }
              });
    }
    return optional ? builder.optional() : builder;
  }

  /**
   * A struct's default names its old schema, and converters would write one for the nulls of a
   * column that becomes optional. Neither comes along.
   */
  public static Schema copy(Schema schema, boolean optional, Predicate<String> keptParameter) {
    return copier(schema, optional, keptParameter).build();
  }

  private static SchemaBuilder copier(
      Schema schema, boolean optional, Predicate<String> keptParameter) {
    SchemaBuilder builder = shell(schema, keptParameter);
    if (optional && !schema.isOptional()) {
      builder.optional();
    }
    if (schema.type() == Schema.Type.STRUCT) {
      schema.fields().forEach(field -> builder.field(field.name(), field.schema()));
    } else if (schema.defaultValue() != null && builder.isOptional() == schema.isOptional()) {
      builder.defaultValue(schema.defaultValue());
    }
    return builder;
  }

  /** A struct with another schema for each field, or none to leave it out. It has no default. */
  public static Schema withFields(Schema struct, Function<Field, @Nullable Schema> schemas) {
    SchemaBuilder builder = shell(struct, name -> true);
    for (Field field : struct.fields()) {
      Schema schema = schemas.apply(field);
      if (schema != null) {
        builder.field(field.name(), schema);
      }
    }
    return builder.build();
  }

  /** A struct of one field, with another name for that field. */
  public static Schema withSingleField(Schema struct, String name) {
    return shell(struct, parameter -> true).field(name, struct.fields().get(0).schema()).build();
  }

  /** An array or map with other items, or a primitive with none. It has no default. */
  static Schema withItems(Schema schema, @Nullable Schema items) {
    return shell(schema, items, name -> true).build();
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
