package io.rowsmith.connect.schema;

import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.kafka.connect.data.Field;
import org.apache.kafka.connect.data.Schema;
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

  /** From the schemas of a struct's fields before a rule, and after it. */
  StructNames(Collection<Schema> earlier, Collection<Schema> columns) {
    earlier.forEach(column -> eachStruct(column, untouched::add));
    columns.forEach(column -> eachStruct(column, this::reserve));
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

  /** A column's schema with the names that its Structs need. The path is the column's name. */
  Schema named(Schema schema, String path) {
    if (schema.type().isPrimitive() || LogicalTypes.of(schema) != null) {
      return schema;
    }
    if (schema.type() != Schema.Type.STRUCT) {
      Schema values = named(schema.valueSchema(), path);
      return values.equals(schema.valueSchema())
          ? schema
          : new SchemaCopy(schema).items(values).build();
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
    Schema struct =
        new SchemaCopy(schema)
            .name(name)
            .fields(field -> named(field.schema(), path + "." + legal(field.name())))
            .build();
    return definition.equals(new StructDefinition(struct)) ? schema : struct;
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
}
