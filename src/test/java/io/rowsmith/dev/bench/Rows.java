package io.rowsmith.dev.bench;

import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.connect.data.Decimal;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaBuilder;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.data.Timestamp;
import org.apache.kafka.connect.source.SourceRecord;

/**
 * The records that the benchmarks run on. Columns repeat int32, string, int64, timestamp and
 * decimal.
 */
final class Rows {
  static final int COUNT = 400;

  private static final Schema[] KINDS = {
    Schema.INT32_SCHEMA,
    Schema.OPTIONAL_STRING_SCHEMA,
    Schema.INT64_SCHEMA,
    Timestamp.SCHEMA,
    Decimal.schema(2)
  };

  private static final List<String> SOURCE_TEXTS =
      List.of("version", "connector", "name", "db", "sequence", "schema", "table");
  private static final List<String> SOURCE_NUMBERS =
      List.of("ts_ms", "ts_us", "ts_ns", "txId", "lsn");
  private static final List<String> HEADERS =
      Stream.of("connectorLogicalName", "taskId", "connectorName", "runId")
          .map(name -> "__debezium.context." + name)
          .toList();

  private Rows() {}

  private static SourceRecord[] generate(IntFunction<SourceRecord> record) {
    return IntStream.range(0, COUNT).mapToObj(record).toArray(SourceRecord[]::new);
  }

  private static Schema schema(String topic, int width) {
    SchemaBuilder builder = SchemaBuilder.struct().name(topic + ".Value").optional();
    IntStream.range(0, width).forEach(i -> builder.field("c" + i, KINDS[i % KINDS.length]));
    return builder.build();
  }

  private static Struct row(Schema schema, int n) {
    Object[] values = {
      n,
      "text" + n,
      n * 1000L,
      new java.util.Date(1_700_000_000_000L + n * 86_400_000L),
      BigDecimal.valueOf(n * 100L + 5, 2)
    };
    Struct row = new Struct(schema);
    schema.fields().forEach(field -> row.put(field, values[field.index() % values.length]));
    return row;
  }

  /** From {@code t0} on, and unlike each other, as real names are. */
  static String tableName(int table) {
    return "t" + Integer.toUnsignedString(table * 0x9E3779B1, Character.MAX_RADIX);
  }

  /** Plain rows of some tables in turn. */
  static SourceRecord[] plain(int tables, int width) {
    List<String> topics =
        IntStream.range(0, tables).mapToObj(table -> "db.public." + tableName(table)).toList();
    List<Schema> schemas = topics.stream().map(topic -> schema(topic, width)).toList();
    return IntStream.range(0, Math.max(COUNT, tables))
        .mapToObj(
            n ->
                new SourceRecord(
                    null,
                    null,
                    topics.get(n % tables),
                    schemas.get(n % tables),
                    row(schemas.get(n % tables), n)))
        .toArray(SourceRecord[]::new);
  }

  /** The {@code source} block of Debezium's connector for PostgreSQL. */
  private static Schema sourceSchema() {
    SchemaBuilder source = SchemaBuilder.struct().name("io.debezium.connector.postgresql.Source");
    SOURCE_TEXTS.forEach(name -> source.field(name, SchemaBuilder.string().build()));
    SOURCE_NUMBERS.forEach(name -> source.field(name, SchemaBuilder.int64().optional().build()));
    return source
        .field(
            "snapshot",
            SchemaBuilder.string()
                .optional()
                .name("io.debezium.data.Enum")
                .parameter("allowed", "true,last,false")
                .defaultValue("false")
                .build())
        .field("xmin", Schema.OPTIONAL_INT64_SCHEMA)
        .field("origin", Schema.OPTIONAL_STRING_SCHEMA)
        .field("origin_lsn", Schema.OPTIONAL_INT64_SCHEMA)
        .build();
  }

  /**
   * Debezium's updates, with both images, {@code c0} as the key, and four headers. As in a worker,
   * the schema of the {@code source} block is a copy of the one that the envelope declares.
   */
  static SourceRecord[] updates(int width) {
    String topic = "db.public.t0";
    Schema row = schema(topic, width);
    Schema key =
        SchemaBuilder.struct().name(topic + ".Key").field("c0", Schema.INT32_SCHEMA).build();
    Schema sourceSchema = sourceSchema();
    Schema envelope =
        SchemaBuilder.struct()
            .name(topic + ".Envelope")
            .field("before", row)
            .field("after", row)
            .field("source", sourceSchema())
            .field("op", Schema.STRING_SCHEMA)
            .field("ts_ms", Schema.OPTIONAL_INT64_SCHEMA)
            .build();
    return generate(
        n -> {
          Struct source = new Struct(sourceSchema).put("snapshot", "false");
          SOURCE_TEXTS.forEach(name -> source.put(name, name.equals("table") ? "t0" : name));
          SOURCE_NUMBERS.forEach(name -> source.put(name, 1_700_000_000_000L + n));
          Struct value =
              new Struct(envelope)
                  .put("before", row(row, n + 1).put("c0", n))
                  .put("after", row(row, n))
                  .put("source", source)
                  .put("op", "u")
                  .put("ts_ms", 2L + n);
          SourceRecord update =
              new SourceRecord(
                  null, null, topic, key, new Struct(key).put("c0", n), envelope, value);
          HEADERS.forEach(name -> update.headers().addString(name, "text"));
          return update;
        });
  }

  /** Maps as JsonConverter reads them, where each value is null one time in five. */
  static SourceRecord[] schemaless(int width) {
    Random random = new Random(1);
    return generate(
        n -> {
          Object[] values = {
            (long) n, "text" + n, n * 1000L, 1_700_000_000_000L + n * 86_400_000L, n + 0.05
          };
          Map<String, Object> row = new HashMap<>();
          IntStream.range(0, width)
              .forEach(
                  i ->
                      row.put(
                          ("c" + i).intern(),
                          random.nextInt(5) == 0 ? null : values[i % values.length]));
          return new SourceRecord(null, null, "db.public.t0", null, row);
        });
  }

  /** Rows of an id and a nested Struct of ten columns. */
  static SourceRecord[] nested() {
    Schema inner = schema("db.public.inner", 10);
    Schema outer =
        SchemaBuilder.struct().field("id", Schema.INT32_SCHEMA).field("details", inner).build();
    return generate(
        n ->
            new SourceRecord(
                null,
                null,
                "db.public.t0",
                outer,
                new Struct(outer).put("id", n).put("details", row(inner, n))));
  }

  /**
   * Twenty columns, of which {@code status} is active in two rows of three and {@code amount} a
   * decimal.
   */
  static SourceRecord[] orders() {
    Schema others = schema("db.public.orders", 18);
    SchemaBuilder builder =
        SchemaBuilder.struct()
            .field("status", Schema.STRING_SCHEMA)
            .field("amount", Decimal.schema(2));
    others.fields().forEach(field -> builder.field(field.name(), field.schema()));
    Schema schema = builder.build();
    Random random = new Random(1);
    return generate(
        n -> {
          // A connector decodes each value anew, so none is the same object as a constant.
          String status =
              new StringBuilder(random.nextInt(3) == 0 ? "closed" : "active").toString();
          Struct order =
              new Struct(schema)
                  .put("status", status)
                  .put("amount", BigDecimal.valueOf(random.nextInt(30_000), 2));
          Struct rest = row(others, n);
          others.fields().forEach(field -> order.put(field.name(), rest.get(field)));
          return new SourceRecord(null, null, "db.public.orders", schema, order);
        });
  }
}
