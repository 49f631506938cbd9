package io.rowsmith.connect.schema;

import static org.apache.kafka.connect.data.Schema.Type.INT32;
import static org.apache.kafka.connect.data.Schema.Type.INT64;
import static org.apache.kafka.connect.data.Schema.Type.STRING;

import io.rowsmith.type.Type;
import java.util.List;
import org.apache.kafka.connect.data.Date;
import org.apache.kafka.connect.data.Decimal;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaBuilder;
import org.apache.kafka.connect.data.Time;
import org.apache.kafka.connect.data.Timestamp;
import org.jspecify.annotations.Nullable;

/** The schemas of Connect's and Debezium's logical types, in both directions. */
public final class LogicalTypes {
  public static final String PRECISION = "connect.decimal.precision";

  private static final String VARIABLE_DECIMAL = "io.debezium.data.VariableScaleDecimal";

  /** Converters number unnamed Structs by position, so a new column would rename the later ones. */
  private static final String COMPUTED_STRUCT = "io.rowsmith.Struct";

  /** A logical type: its schema's name and type, and what it means. */
  record Logical(String name, Schema.Type stored, Type type, Encoding encoding) {}

  /** A type is written as its first entry. */
  private static final List<Logical> ALL =
      List.of(
          new Logical(Date.LOGICAL_NAME, INT32, Type.DATE, Encoding.CONNECT_DATE),
          new Logical(Time.LOGICAL_NAME, INT32, Type.TIME, Encoding.CONNECT_TIME),
          new Logical(Timestamp.LOGICAL_NAME, INT64, Type.TIMESTAMP, Encoding.CONNECT_TIMESTAMP),
          new Logical(
              VARIABLE_DECIMAL, Schema.Type.STRUCT, Type.NUMERIC, Encoding.VARIABLE_DECIMAL),
          new Logical("io.debezium.data.Json", STRING, Type.JSON, Encoding.SAME),
          new Logical("io.debezium.data.Bits", Schema.Type.BYTES, Type.BITS, Encoding.BYTES),
          time("Date", INT32, Type.DATE, Encoding.EPOCH_DAYS),
          time("Time", INT32, Type.TIME, Encoding.TIME_COUNT),
          time("MicroTime", INT64, Type.TIME_MICROS, Encoding.TIME_COUNT),
          time("NanoTime", INT64, Type.TIME_NANOS, Encoding.TIME_COUNT),
          time("Timestamp", INT64, Type.LOCAL_MILLIS, Encoding.TIMESTAMP_COUNT),
          time("MicroTimestamp", INT64, Type.LOCAL_MICROS, Encoding.TIMESTAMP_COUNT),
          time("NanoTimestamp", INT64, Type.LOCAL_NANOS, Encoding.TIMESTAMP_COUNT),
          time("ZonedTime", STRING, Type.TIMETZ, Encoding.ISO_TEXT),
          time("ZonedTimestamp", STRING, Type.TIMESTAMPTZ, Encoding.ISO_TEXT),
          time("IsoDate", STRING, Type.DATE, Encoding.ISO_TEXT),
          time("IsoTime", STRING, Type.TIME_NANOS, Encoding.ISO_TEXT),
          time("IsoTimestamp", STRING, Type.LOCAL_NANOS, Encoding.ISO_TEXT),
          structured("Date", Type.DATE),
          structured("Time", Type.TIME_NANOS),
          structured("ZonedTime", Type.TIMETZ),
          structured("Timestamp", Type.LOCAL_NANOS),
          structured("ZonedTimestamp", Type.TIMESTAMPTZ));

  private LogicalTypes() {}

  private static Logical time(String name, Schema.Type stored, Type type, Encoding encoding) {
    return new Logical("io.debezium.time." + name, stored, type, encoding);
  }

  private static Logical structured(String name, Type type) {
    return time("Structured" + name, Schema.Type.STRUCT, type, Encoding.TIME_FIELDS);
  }

  /** The logical type of a schema, or null if it has none that means more than its storage. */
  static @Nullable Logical of(Schema schema) {
    if (Decimal.LOGICAL_NAME.equals(schema.name()) && schema.parameters() != null) {
      int precision = Integer.parseInt(schema.parameters().getOrDefault(PRECISION, "0"));
      int scale = Integer.parseInt(schema.parameters().getOrDefault(Decimal.SCALE_FIELD, "0"));
      return new Logical(
          Decimal.LOGICAL_NAME,
          Schema.Type.BYTES,
          Type.decimal(precision, scale),
          Encoding.DECIMAL);
    }
    for (Logical logical : ALL) {
      if (logical.name().equals(schema.name()) && logical.stored() == schema.type()) {
        return logical;
      }
    }
    return null;
  }

  /** The schema that values of a type are written in. */
  public static SchemaBuilder builder(Type type) {
    for (Logical logical : ALL) {
      if (logical.type().equals(type)) {
        SchemaBuilder builder =
            SchemaBuilder.type(logical.stored()).name(logical.name()).version(1);
        // Avro allows one definition of a record's name, so this must equal Debezium's own.
        return logical.stored() == Schema.Type.STRUCT
            ? builder
                .doc("Variable scaled decimal")
                .field("scale", Schema.INT32_SCHEMA)
                .field("value", Schema.BYTES_SCHEMA)
            : builder;
      }
    }
    return switch (type.kind()) {
      case DECIMAL ->
          type.precision() == 0
              ? Decimal.builder(type.scale())
              : Decimal.builder(type.scale())
                  .parameter(PRECISION, Integer.toString(type.precision()));
      case ARRAY -> SchemaBuilder.array(builder(type.element()).optional().build());
      case MAP ->
          SchemaBuilder.map(
              builder(type.members().get(0).type()).build(),
              builder(type.element()).optional().build());
      case STRUCT -> {
        SchemaBuilder struct = SchemaBuilder.struct().name(COMPUTED_STRUCT);
        type.members()
            .forEach(
                member -> struct.field(member.name(), builder(member.type()).optional().build()));
        yield struct;
      }
      default -> SchemaBuilder.type(Schema.Type.valueOf(type.kind().name()));
    };
  }
}
