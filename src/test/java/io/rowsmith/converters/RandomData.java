package io.rowsmith.converters;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import org.apache.kafka.connect.data.Date;
import org.apache.kafka.connect.data.Decimal;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaBuilder;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.data.Time;
import org.apache.kafka.connect.data.Timestamp;

/** Seeded schemas, values and options, of the kinds that Kafka's converter handles rightly. */
final class RandomData {
  /** Random text often holds this, so that a test can look for values in messages. */
  static final String SECRET = "s3cr3t";

  private static final List<String> PIECES =
      List.of("a", "Zo\u00eb", "\"", "\\", "\n", "\0", "\u2028", "\ud83d\ude00", "}", "/", " ");
  private static final List<String> TRAPS = List.of("payload", "schema", ",\"payload\":", "type");

  private final Random random;

  RandomData(Random random) {
    this.random = random;
  }

  Map<String, Object> options() {
    return Map.of(
        "schemas.enable", random.nextInt(4) > 0,
        "schemas.cache.size", oneOf(List.of(0, 2, 1000)),
        "decimal.format", oneOf(List.of("base64", "NUMERIC", "numeric")),
        "replace.null.with.default", random.nextBoolean());
  }

  Schema schema(int depth) {
    SchemaBuilder schema = depth > 0 && random.nextInt(3) > 0 ? container(depth - 1) : scalar();
    if (random.nextBoolean()) {
      schema.optional();
    }
    if (schema.name() == null && random.nextInt(3) == 0) {
      schema.name(name()).version(random.nextInt(5)).doc(text());
    }
    for (int i = random.nextInt(6) - 3; i > 0; i--) {
      schema.parameter("p" + i, text());
    }
    // Kafka's converter cannot read the default of a struct.
    if (schema.type() != Schema.Type.STRUCT && random.nextInt(3) == 0) {
      schema.defaultValue(notNull(schema));
    }
    return schema.build();
  }

  private SchemaBuilder scalar() {
    return switch (random.nextInt(13)) {
      case 0 -> Decimal.builder(random.nextInt(14) - 2);
      case 1 -> Date.builder();
      case 2 -> Time.builder();
      case 3 -> Timestamp.builder();
      default -> SchemaBuilder.type(Schema.Type.values()[random.nextInt(9)]);
    };
  }

  private SchemaBuilder container(int depth) {
    return switch (random.nextInt(5)) {
      case 0 -> SchemaBuilder.array(schema(depth));
      case 1 ->
          SchemaBuilder.map(
              oneOf(List.of(Schema.STRING_SCHEMA, Schema.OPTIONAL_INT32_SCHEMA, Date.SCHEMA)),
              schema(depth));
      default -> {
        SchemaBuilder struct = SchemaBuilder.struct();
        for (String name : some(this::name)) {
          if (struct.field(name) == null) {
            struct.field(name, schema(depth));
          }
        }
        yield struct;
      }
    };
  }

  Object value(Schema schema) {
    return schema.isOptional() && random.nextInt(4) == 0 ? null : notNull(schema);
  }

  private Object notNull(Schema schema) {
    return switch (String.valueOf(schema.name())) {
      case Decimal.LOGICAL_NAME ->
          new BigDecimal(
              new BigInteger(random.nextInt(150), random).subtract(BigInteger.TEN),
              Integer.parseInt(schema.parameters().get(Decimal.SCALE_FIELD)));
      case Date.LOGICAL_NAME -> Date.toLogical(schema, (int) whole());
      case Time.LOGICAL_NAME -> Time.toLogical(schema, random.nextInt(25) * 3_600_000);
      case Timestamp.LOGICAL_NAME -> new java.util.Date(whole());
      default -> plain(schema);
    };
  }

  private Object plain(Schema schema) {
    return switch (schema.type()) {
      case INT8 -> (byte) whole();
      case INT16 -> (short) whole();
      case INT32 -> (int) whole();
      case INT64 -> whole();
      case FLOAT32 -> Math.scalb(random.nextFloat() - 0.5f, random.nextInt(240) - 120);
      case FLOAT64 -> fraction();
      case BOOLEAN -> random.nextBoolean();
      case STRING -> text();
      case BYTES -> bytes();
      case ARRAY -> some(() -> value(schema.valueSchema()));
      case MAP -> map(() -> value(schema.keySchema()), () -> value(schema.valueSchema()));
      case STRUCT -> {
        Struct struct = new Struct(schema);
        schema.fields().forEach(field -> struct.put(field, value(field.schema())));
        yield struct;
      }
    };
  }

  Object schemaless(int depth) {
    return switch (random.nextInt(depth > 0 ? 9 : 3)) {
      case 0 -> random.nextBoolean() ? null : text();
      case 1, 2 -> plain(SchemaBuilder.type(Schema.Type.values()[random.nextInt(9)]));
      case 3, 4 -> some(() -> schemaless(depth - 1));
      case 5 -> map(() -> schemaless(0), () -> schemaless(depth - 1));
      default -> map(this::text, () -> schemaless(depth - 1));
    };
  }

  private long whole() {
    return random.nextInt(10) == 0
        ? oneOf(List.of(Long.MIN_VALUE, Long.MAX_VALUE, 1L << 31, (1L << 31) - 1, 128L, 32_767L))
        : random.nextLong() >> random.nextInt(64);
  }

  private double fraction() {
    return random.nextBoolean()
        ? random.nextInt(100_000) / 100.0
        : Math.scalb(random.nextDouble() - 0.5, random.nextInt(2060) - 1040);
  }

  private Object bytes() {
    byte[] bytes = new byte[random.nextInt(100)];
    random.nextBytes(bytes);
    return random.nextBoolean() ? bytes : ByteBuffer.wrap(bytes);
  }

  private String name() {
    return random.nextInt(4) == 0 ? oneOf(TRAPS) : oneOf(PIECES) + random.nextInt(10);
  }

  private String text() {
    String text = String.join("", some(() -> random.nextInt(3) == 0 ? SECRET : oneOf(PIECES)));
    // Now and then longer than Jackson's buffers.
    return random.nextInt(10) == 0 ? text.repeat(random.nextInt(10) == 0 ? 1_000 : 20) : text;
  }

  private Map<Object, Object> map(Supplier<Object> keys, Supplier<Object> values) {
    Map<Object, Object> map = new HashMap<>();
    some(keys).forEach(key -> map.put(key, values.get()));
    return map;
  }

  private <T> List<T> some(Supplier<T> item) {
    List<T> items = new ArrayList<>();
    for (int i = random.nextInt(6); i > 0; i--) {
      items.add(item.get());
    }
    return items;
  }

  private <T> T oneOf(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
