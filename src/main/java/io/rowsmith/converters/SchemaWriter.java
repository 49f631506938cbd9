package io.rowsmith.converters;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.util.Map;
import org.apache.kafka.connect.data.Field;
import org.apache.kafka.connect.data.Schema;
import org.jspecify.annotations.Nullable;

/** Writes a schema as JSON, with its properties in the order of Kafka's converter. */
final class SchemaWriter {
  private final ValueWriter defaults;

  SchemaWriter(ValueWriter defaults) {
    this.defaults = defaults;
  }

  void write(JsonGenerator json, @Nullable Schema schema) throws IOException {
    if (schema == null) {
      json.writeNull();
    } else {
      json.writeStartObject();
      properties(json, schema);
      json.writeEndObject();
    }
  }

  private void properties(JsonGenerator json, Schema schema) throws IOException {
    json.writeStringField("type", SchemaRules.typeName(schema.type()));
    switch (schema.type()) {
      case ARRAY -> part(json, "items", schema.valueSchema());
      case MAP -> {
        part(json, "keys", schema.keySchema());
        part(json, "values", schema.valueSchema());
      }
      case STRUCT -> fields(json, schema);
      default -> {}
    }
    json.writeBooleanField("optional", schema.isOptional());
    if (schema.name() != null) {
      json.writeStringField("name", schema.name());
    }
    if (schema.version() != null) {
      json.writeNumberField("version", schema.version());
    }
    if (schema.doc() != null) {
      json.writeStringField("doc", schema.doc());
    }
    if (schema.parameters() != null) {
      json.writeObjectFieldStart("parameters");
      for (Map.Entry<String, String> parameter : schema.parameters().entrySet()) {
        json.writeStringField(parameter.getKey(), parameter.getValue());
      }
      json.writeEndObject();
    }
    if (schema.defaultValue() != null) {
      json.writeFieldName("default");
      try {
        defaults.write(json, schema, schema.defaultValue());
      } catch (ConversionFault fault) {
        throw fault.within("'s default");
      }
    }
  }

  private void part(JsonGenerator json, String name, @Nullable Schema schema) throws IOException {
    json.writeFieldName(name);
    write(json, schema);
  }

  private void fields(JsonGenerator json, Schema struct) throws IOException {
    json.writeArrayFieldStart("fields");
    for (Field field : struct.fields()) {
      json.writeStartObject();
      try {
        properties(json, field.schema());
      } catch (ConversionFault fault) {
        throw fault.within("." + field.name());
      }
      json.writeStringField("field", field.name());
      json.writeEndObject();
    }
    json.writeEndArray();
  }
}
