package io.rowsmith.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.kafka.connect.data.Decimal;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaBuilder;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.json.JsonConverter;

/** The invented records that the editor's browser tests work on. */
final class EditorSamples {
  static final String MARKUP = "<img src=x onerror=\"document.title='run'\">";

  private static final String TOPIC = "shop.public.customers";
  private static final Schema TEXT = Schema.OPTIONAL_STRING_SCHEMA;
  private static final Schema KEY =
      SchemaBuilder.struct().name(TOPIC + ".Key").field("id", Schema.INT32_SCHEMA).build();
  private static final Schema ADDRESS =
      SchemaBuilder.struct().optional().field("zone", TEXT).build();
  private static final Schema ROW =
      SchemaBuilder.struct()
          .name(TOPIC + ".Value")
          .optional()
          .field("id", Schema.INT32_SCHEMA)
          .field("email", TEXT)
          .field("status", TEXT)
          .field("smoker", TEXT)
          .field("joined", TEXT)
          .field("premium", Decimal.builder(2).optional().build())
          .field("extras", SchemaBuilder.string().name("io.debezium.data.Json").optional().build())
          .field("serial", Schema.OPTIONAL_INT64_SCHEMA)
          .field(
              "seen",
              SchemaBuilder.int64().name("io.debezium.time.MicroTimestamp").optional().build())
          .field("remark", TEXT)
          .field("depot", ADDRESS)
          .build();
  private static final Schema ENVELOPE =
      SchemaBuilder.struct()
          .name(TOPIC + ".Envelope")
          .field("before", ROW)
          .field("after", ROW)
          .field("op", Schema.STRING_SCHEMA)
          .build();

  private EditorSamples() {}

  /** Three creates with a schema, whose statuses are A, L and X. */
  static String customers() {
    return customer(1, "A", "Y", "31/12/2025", "1.50")
        + customer(2, "L", "n", "01/02/2026", "80.00")
        + customer(3, "X", null, "15/03/2026", "240.10");
  }

  /** A thousand plain rows, one row of 500 columns, and 200 small tables. */
  static String large() {
    String columns =
        IntStream.range(0, 500)
            .mapToObj(i -> "\"c" + i + "\":\"v" + i + "\"")
            .collect(joining(","));
    return IntStream.rangeClosed(1, 1000)
            .mapToObj(i -> line("shop.public.events", "null", "{\"code\":\"e" + i + "\"}"))
            .collect(joining())
        + line("shop.public.wide", "null", "{" + columns + "}")
        + IntStream.range(100, 300)
            .mapToObj(i -> line("shop.stock.t" + i, "null", "{\"n\":1}"))
            .collect(joining());
  }

  private static String customer(
      int id, String status, String smoker, String joined, String premium) {
    Struct row =
        new Struct(ROW)
            .put("id", id)
            .put("email", "person" + id + "@example.com")
            .put("status", status)
            .put("smoker", smoker)
            .put("joined", joined)
            .put("premium", new BigDecimal(premium))
            .put("extras", "{\"plan\": \"basic\", \"seats\": " + id + "}")
            .put("serial", Long.MAX_VALUE)
            .put("seen", 1_767_225_600_000_001L)
            .put("remark", MARKUP)
            .put("depot", new Struct(ADDRESS).put("zone", "north"));
    return line(
        TOPIC,
        json(new Struct(KEY).put("id", id)),
        json(new Struct(ENVELOPE).put("after", row).put("op", "c")));
  }

  private static String json(Struct value) {
    JsonConverter converter = new JsonConverter();
    converter.configure(Map.of(), false);
    return new String(converter.fromConnectData(TOPIC, value.schema(), value), UTF_8);
  }

  private static String line(String topic, String key, String value) {
    return "{\"topic\":\"" + topic + "\",\"key\":" + key + ",\"value\":" + value + "}\n";
  }
}
