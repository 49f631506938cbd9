package io.rowsmith.connect;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowsmith.connect.schema.LogicalTypes;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Date;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.avro.JsonProperties;
import org.apache.avro.Schema;
import org.apache.kafka.connect.data.Decimal;
import org.apache.kafka.connect.data.Field;
import org.apache.kafka.connect.data.Time;
import org.apache.kafka.connect.data.Timestamp;

/**
 * Maps Connect's schemas to Avro's by the conventions of Confluent's converter. That converter
 * writes a Struct with the first definition of its name; here a second one is an error.
 */
final class AvroSchemas {
  private static final int DEFAULT_PRECISION = 64;

  private final Map<String, Schema> records = new HashMap<>();
  private int unnamed;

  private AvroSchemas() {}

  /** Avro's parser has the last word on names and defaults, as in a schema registry. */
  static Schema of(org.apache.kafka.connect.data.Schema schema) {
    return new Schema.Parser()
        .setValidateDefaults(true)
        .parse(new AvroSchemas().convert(schema).toString());
  }

  /** A union's default must be of its first branch. */
  private Schema convert(org.apache.kafka.connect.data.Schema schema) {
    Schema required = required(schema);
    Schema nothing = Schema.create(Schema.Type.NULL);
    if (!schema.isOptional()) {
      return required;
    }
    return defaultOf(schema) == JsonProperties.NULL_VALUE
        ? Schema.createUnion(nothing, required)
        : Schema.createUnion(required, nothing);
  }

  private Schema required(org.apache.kafka.connect.data.Schema schema) {
    return switch (schema.type()) {
      case INT8, INT16, INT32 -> Schema.create(Schema.Type.INT);
      case INT64 -> Schema.create(Schema.Type.LONG);
      case FLOAT32 -> Schema.create(Schema.Type.FLOAT);
      case FLOAT64 -> Schema.create(Schema.Type.DOUBLE);
      case BOOLEAN -> Schema.create(Schema.Type.BOOLEAN);
      case STRING -> Schema.create(Schema.Type.STRING);
      case BYTES -> bytes(schema);
      case ARRAY -> Schema.createArray(convert(schema.valueSchema()));
      case MAP -> Schema.createMap(convert(schema.valueSchema()));
      case STRUCT -> record(schema);
    };
  }

  private static Schema bytes(org.apache.kafka.connect.data.Schema schema) {
    Schema bytes = Schema.create(Schema.Type.BYTES);
    if (!Decimal.LOGICAL_NAME.equals(schema.name())) {
      return bytes;
    }
    String precision = schema.parameters().get(LogicalTypes.PRECISION);
    return org.apache.avro.LogicalTypes.decimal(
            precision == null ? DEFAULT_PRECISION : Integer.parseInt(precision),
            Integer.parseInt(schema.parameters().get(Decimal.SCALE_FIELD)))
        .addToSchema(bytes);
  }

  private Schema record(org.apache.kafka.connect.data.Schema struct) {
    String name = struct.name();
    if (name == null) {
      name = "io.confluent.connect.avro.ConnectDefault" + (++unnamed == 1 ? "" : unnamed);
    }
    List<Schema.Field> fields = new ArrayList<>();
    for (Field field : struct.fields()) {
      fields.add(
          new Schema.Field(field.name(), convert(field.schema()), null, defaultOf(field.schema())));
    }
    Schema record = Schema.createRecord(name, null, null, false, fields);
    Schema first = records.computeIfAbsent(name, absent -> record);
    assertThat(record).as("the second definition of %s", name).isEqualTo(first);
    return first;
  }

  private static Object defaultOf(org.apache.kafka.connect.data.Schema schema) {
    Object value = schema.defaultValue();
    if (value instanceof BigDecimal decimal) {
      return Decimal.fromLogical(schema, decimal);
    }
    if (value instanceof Date date) {
      return switch (schema.name()) {
        case Timestamp.LOGICAL_NAME -> (Object) Timestamp.fromLogical(schema, date);
        case Time.LOGICAL_NAME -> Time.fromLogical(schema, date);
        default -> org.apache.kafka.connect.data.Date.fromLogical(schema, date);
      };
    }
    if (value instanceof Byte || value instanceof Short) {
      return ((Number) value).intValue();
    }
    return value == null && schema.isOptional() ? JsonProperties.NULL_VALUE : value;
  }
}
