package io.rowsmith.connect.schema;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import org.apache.kafka.connect.data.Field;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaBuilder;
import org.jspecify.annotations.Nullable;

/**
 * Builds a schema that is like another but for what is set here. A struct's default never comes
 * along, since it names the old schema.
 */
public final class SchemaCopy {
  private final Schema original;
  private final Map<String, String> parameters = new LinkedHashMap<>();
  private final Map<String, Schema> fields = new LinkedHashMap<>();
  private boolean isOptional;
  private @Nullable String name;
  private @Nullable String doc;
  private @Nullable Schema items;
  private @Nullable Object defaultValue;

  public SchemaCopy(Schema original) {
    this.original = original;
    isOptional = original.isOptional();
    name = original.name();
    items = Schemas.items(original);
    defaultValue = original.type() == Schema.Type.STRUCT ? null : original.defaultValue();
    Schemas.fields(original).forEach(field -> fields.put(field.name(), field.schema()));
    notesOf(original, parameter -> true);
  }

  /** A change takes the default away: converters would write it for the column's new NULLs. */
  public SchemaCopy optional(boolean is) {
    defaultValue = is == isOptional ? defaultValue : null;
    isOptional = is;
    return this;
  }

  public SchemaCopy defaultValue(@Nullable Object value) {
    defaultValue = value;
    return this;
  }

  SchemaCopy name(@Nullable String other) {
    name = other;
    return this;
  }

  /** Sets a parameter or, for null, removes it. */
  SchemaCopy parameter(String key, @Nullable String value) {
    parameters.remove(key);
    parameters.computeIfAbsent(key, absent -> value);
    return this;
  }

  SchemaCopy withoutParameters(Predicate<String> keys) {
    parameters.keySet().removeIf(keys);
    return this;
  }

  /** Adds some parameters of another schema, and its doc if this has none. */
  SchemaCopy notesOf(Schema other, Predicate<String> keys) {
    doc = doc == null ? other.doc() : doc;
    if (other.parameters() != null) {
      other.parameters().entrySet().stream()
          .filter(parameter -> keys.test(parameter.getKey()))
          .forEach(parameter -> parameters.put(parameter.getKey(), parameter.getValue()));
    }
    return this;
  }

  /** Gives an array or map other items, and so no default. */
  SchemaCopy items(@Nullable Schema others) {
    items = others;
    return defaultValue(null);
  }

  public SchemaCopy fields(Map<String, Schema> others) {
    fields.clear();
    fields.putAll(others);
    return this;
  }

  /** Gives each field of the original another schema, or none to leave it out. */
  public SchemaCopy fields(Function<Field, @Nullable Schema> schemas) {
    original
        .fields()
        .forEach(field -> fields.compute(field.name(), (same, old) -> schemas.apply(field)));
    return this;
  }

  public Schema build() {
    SchemaBuilder builder =
        switch (original.type()) {
          case ARRAY -> SchemaBuilder.array(items);
          case MAP -> SchemaBuilder.map(original.keySchema(), items);
          default -> SchemaBuilder.type(original.type());
        };
    builder.name(name).version(original.version()).doc(doc).parameters(parameters);
    fields.forEach(builder::field);
    if (isOptional) {
      builder.optional();
    }
    return (defaultValue == null ? builder : builder.defaultValue(defaultValue)).build();
  }
}
