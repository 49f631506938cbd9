package io.rowsmith.connect.schema;

import io.rowsmith.plan.Storage;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.kafka.connect.data.Field;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaBuilder;
import org.jspecify.annotations.Nullable;

/**
 * Avro and Protobuf allow one definition of a name, so a Struct that a rule made different from
 * others of its name moves to a namespace of its own: {@code shop.Address} in the column {@code
 * home} becomes {@code shop.home.Address}. Avro resolves records by their last name alone, so the
 * move keeps a schema compatible.
 */
final class StructNames {
  /** Converters know unions by this name, which all of them share. */
  private static final String AVRO_UNION = "io.confluent.connect.avro.Union";

  private final Set<StructDefinition> untouched = new HashSet<>();
  private final Set<String> taken = new HashSet<>();
  private final Map<StructDefinition, String> chosen = new HashMap<>();

  private record StructDefinition(@Nullable String name, List<Field> fields) {
    StructDefinition(Schema struct) {
      this(struct.name(), struct.fields());
    }
  }

  private StructNames() {}

  /** The columns whose Structs need other names, each with its new format and cell. */
  static List<Storage.StoredField> distinguish(
      List<Storage.StoredField> earlier, List<Storage.StoredField> columns) {
    StructNames names = new StructNames();
    earlier.forEach(
        column -> eachStruct(SchemaStorage.schemaOf(column.format()), names.untouched::add));
    columns.forEach(column -> eachStruct(SchemaStorage.schemaOf(column.format()), names::reserve));
    List<Storage.StoredField> renamed = new ArrayList<>();
    for (Storage.StoredField column : columns) {
      Schema schema = SchemaStorage.schemaOf(column.format());
      Schema named = names.named(schema, legal(column.name()));
      if (!named.equals(schema)) {
        renamed.add(
            new Storage.StoredField(
                column.name(),
                new SchemaStorage(named),
                column.cell().map(Reshaping.of(schema, named))));
      }
    }
    return renamed;
  }

  private static void eachStruct(Schema schema, Consumer<StructDefinition> action) {
    if (schema.type() == Schema.Type.STRUCT) {
      action.accept(new StructDefinition(schema));
      schema.fields().forEach(field -> eachStruct(field.schema(), action));
    } else if (!schema.type().isPrimitive()) {
      eachStruct(schema.valueSchema(), action);
    }
  }

  private void reserve(StructDefinition struct) {
    if (struct.name() != null && untouched.contains(struct)) {
      taken.add(struct.name());
    }
  }

  private Schema named(Schema schema, String path) {
    if (schema.type().isPrimitive() || LogicalTypes.of(schema) != null) {
      return schema;
    }
    if (schema.type() != Schema.Type.STRUCT) {
      Schema values = named(schema.valueSchema(), path);
      return values.equals(schema.valueSchema()) ? schema : Schemas.withItems(schema, values);
    }
    StructDefinition definition = new StructDefinition(schema);
    if (untouched.contains(definition)) {
      return schema;
    }
    String given = schema.name();
    String name =
        given == null || given.equals(AVRO_UNION)
            ? given
            : chosen.computeIfAbsent(definition, first -> claim(given, path));
    SchemaBuilder struct = SchemaBuilder.struct();
    schema
        .fields()
        .forEach(
            field ->
                struct.field(
                    field.name(), named(field.schema(), path + "." + legal(field.name()))));
    return Objects.equals(name, given) && struct.fields().equals(schema.fields())
        ? schema
        : like(schema, name, struct);
  }

  private String claim(String name, String path) {
    int last = name.lastIndexOf('.') + 1;
    String candidate = name;
    for (String space = path; !taken.add(candidate); space += "_") {
      candidate = name.substring(0, last) + space + "." + name.substring(last);
    }
    return candidate;
  }

  static String legal(String column) {
    return column.replaceAll("^(?=\\d)|\\W|^$", "_");
  }

  private static Schema like(Schema schema, @Nullable String name, SchemaBuilder builder) {
    return Schemas.describe(
            builder.name(name).version(schema.version()),
            schema,
            schema.isOptional(),
            parameter -> true)
        .build();
  }
}
