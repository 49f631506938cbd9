package io.rowsmith.transforms;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaAndValue;
import org.apache.kafka.connect.data.SchemaBuilder;
import org.apache.kafka.connect.source.SourceRecord;

/**
 * A table in one of the forms in which its records reach a transform. One column holds {@link
 * #PLANTED}, and so does every place to which that column's value is copied.
 *
 * @param inJson whether the JSON column {@code meta} has a key of the same name and value
 */
record PlantedTable(
    String column, Form form, Key key, Route route, boolean schemas, boolean inJson) {
  static final String PLANTED = "pl4nted";

  /** The value of a column that no rule hides. */
  static final String HARMLESS = "harmless";

  enum Form {
    ENVELOPE,
    UNWRAPPED,
    ICEBERG,
    PLAIN_ROW
  }

  /** Whether the key is another column, a Struct or Map with the planted one, or its text. */
  enum Key {
    OTHER,
    PLANTED,
    PLANTED_TEXT
  }

  enum Route {
    DIRECT("shop.public.customers", "customers"),
    ROUTED("everything", "customers"),
    UNDERSCORES("shop_public_customers", "customers"),
    PARTITION("shop.public.customers_2026", "customers_2026");

    final String topic;
    final String table;

    Route(String topic, String table) {
      this.topic = topic;
      this.table = table;
    }
  }

  static PlantedTable random(Random random) {
    return new PlantedTable(
        pick(random, "email", "last_name", "TaxNumber"),
        pick(random, Form.ENVELOPE, Form.ENVELOPE, Form.UNWRAPPED, Form.ICEBERG, Form.PLAIN_ROW),
        pick(random, Key.OTHER, Key.OTHER, Key.PLANTED, Key.PLANTED, Key.PLANTED_TEXT),
        pick(random, Route.DIRECT, pick(random, Route.values())),
        random.nextBoolean(),
        random.nextInt(4) == 0);
  }

  @SafeVarargs
  static <T> T pick(Random random, T... choices) {
    return choices[random.nextInt(choices.length)];
  }

  /** Whether a record still says which table it is from, so that {@code tables} can find it. */
  boolean showsItsName() {
    return form == Form.ENVELOPE
        || route == Route.DIRECT
        || route == Route.PARTITION
        || (route == Route.ROUTED && schemas && key != Key.PLANTED_TEXT);
  }

  /** Some changes, each delete with its tombstone. Some rows have an amount that is no number. */
  List<SourceRecord> records(Random random) {
    List<SourceRecord> records = new ArrayList<>();
    for (int i = 0; i < 4; i++) {
      String op = pick(random, "r", "c", "u", "u", "d");
      ObjectNode after = op.equals("d") ? null : row(random);
      ObjectNode before = op.equals("d") || op.equals("u") ? row(random) : null;
      List<SourceRecord> change = new ArrayList<>(List.of(change(op, before, after)));
      if (after == null) {
        change.add(record(before, SchemaAndValue.NULL));
      }
      if (!op.matches("[ru]") && random.nextBoolean()) {
        SchemaAndValue other = read(keySchema(), keyOf(row(random)));
        String header = after == null ? Table.NEW_KEY : Table.OLD_KEY;
        change.forEach(record -> record.headers().add(header, other));
      }
      records.addAll(change);
    }
    if (key != Key.OTHER) {
      records.add(random.nextBoolean() ? 0 : records.size(), notification());
    }
    return records;
  }

  private ObjectNode row(Random random) {
    String value = PLANTED + random.nextInt(100);
    ObjectNode meta = Wire.object().put("plan", "basic");
    return Wire.object()
        .put("id", random.nextInt(100))
        .put(column, value)
        .put("note", HARMLESS)
        .put("amount", pick(random, "7", "12", "12", "many"))
        .put("meta", (inJson ? meta.put(column, value) : meta).toString());
  }

  private SchemaBuilder rowSchema() {
    return SchemaBuilder.struct()
        .name(name("Value"))
        .field("id", Schema.INT32_SCHEMA)
        .field(column, key == Key.OTHER ? Schema.OPTIONAL_STRING_SCHEMA : Schema.STRING_SCHEMA)
        .field("note", Schema.OPTIONAL_STRING_SCHEMA)
        .field("amount", Schema.OPTIONAL_STRING_SCHEMA)
        .field("meta", Table.schema("Json?"));
  }

  private SourceRecord change(String op, ObjectNode before, ObjectNode after) {
    ObjectNode image = after == null ? before : after;
    String statement = "update customers set " + column + " = " + image.get(column);
    SchemaBuilder schema = rowSchema();
    ObjectNode value = image.deepCopy();
    ObjectNode copies = Wire.object();
    switch (form) {
      case ENVELOPE -> {
        return record(image, envelope(op, before, after, statement));
      }
      case UNWRAPPED -> {
        copies.put("__op", op).put("__deleted", String.valueOf(after == null));
        copies.put("__query", statement).put("__source_query", statement);
        copies.set("__before_" + column, before == null ? null : before.get(column));
        copies.set("__after_" + column, after == null ? null : after.get(column));
        copies.fieldNames().forEachRemaining(name -> schema.field(name, Table.schema("string?")));
        value.setAll(copies);
      }
      case ICEBERG -> {
        schema.field(
            "_cdc",
            SchemaBuilder.struct()
                .field("op", Schema.STRING_SCHEMA)
                .field("source", Schema.STRING_SCHEMA)
                .field("key", keySchema())
                .build());
        value
            .putObject("_cdc")
            .put("op", after == null ? "D" : before == null ? "I" : "U")
            .put("source", "public." + route.table)
            .set("key", keyOf(image));
      }
      case PLAIN_ROW -> {}
    }
    SourceRecord record = record(image, read(schema.build(), value));
    copies
        .properties()
        .forEach(copy -> record.headers().addString(copy.getKey(), copy.getValue().textValue()));
    return record;
  }

  private SchemaAndValue envelope(String op, JsonNode before, JsonNode after, String statement) {
    ObjectNode value = Wire.object().put("op", op).put("ts_ms", 5);
    value.<ObjectNode>set("before", before).set("after", after);
    ObjectNode source =
        value
            .putObject("source")
            .put("connector", "oracle")
            .put("name", "shop")
            .put("db", "shop")
            .put("schema", "public")
            .put("table", route.table)
            .put("query", statement)
            .put("redo_sql", statement);
    SchemaBuilder sourceSchema = SchemaBuilder.struct().name("io.debezium.connector.oracle.Source");
    source.fieldNames().forEachRemaining(name -> sourceSchema.field(name, Table.schema("string?")));
    Schema row = rowSchema().optional().build();
    return read(
        SchemaBuilder.struct()
            .name(name("Envelope"))
            .field("before", row)
            .field("after", row)
            .field("source", sourceSchema.build())
            .field("op", Schema.STRING_SCHEMA)
            .field("ts_ms", Schema.OPTIONAL_INT64_SCHEMA)
            .build(),
        value);
  }

  private SourceRecord notification() {
    String name = "io.debezium.connector.common.Notification";
    SchemaAndValue id =
        read(
            SchemaBuilder.struct().name(name + "Key").field("id", Schema.STRING_SCHEMA).build(),
            Wire.json("{id: 's1'}"));
    SchemaAndValue value =
        read(
            SchemaBuilder.struct()
                .name(name)
                .field("id", Schema.STRING_SCHEMA)
                .field("type", Schema.STRING_SCHEMA)
                .field("aggregate_type", Schema.STRING_SCHEMA)
                .field("additional_data", Table.schema("map(string)?"))
                .field("timestamp", Schema.INT64_SCHEMA)
                .build(),
            Wire.json(
                """
                {id: 's1', type: 'IN_PROGRESS', aggregate_type: 'Incremental Snapshot', timestamp: 5,
                 additional_data: {connector_name: 'shop', data_collections: 'public.%s',
                                   last_processed_key: '%2$s1', maximum_key: '%2$s9'}}
                """
                    .formatted(route.table, PLANTED)));
    return new SourceRecord(
        null, null, "progress", id.schema(), id.value(), value.schema(), value.value());
  }

  private SourceRecord record(JsonNode image, SchemaAndValue value) {
    SchemaAndValue recordKey =
        key == Key.PLANTED_TEXT
            ? read(Schema.STRING_SCHEMA, image.get(column))
            : read(keySchema(), keyOf(image));
    return new SourceRecord(
        null,
        null,
        route.topic,
        recordKey.schema(),
        recordKey.value(),
        value.schema(),
        value.value());
  }

  private String keyColumn() {
    return key == Key.OTHER ? "id" : column;
  }

  private Schema keySchema() {
    return SchemaBuilder.struct()
        .name(name("Key"))
        .field(keyColumn(), rowSchema().field(keyColumn()).schema())
        .build();
  }

  private JsonNode keyOf(JsonNode image) {
    return Wire.object().set(keyColumn(), image.get(keyColumn()));
  }

  /** A router changes the topic alone, while {@code topic.delimiter} changes schema names too. */
  private String name(String part) {
    return (route == Route.ROUTED ? Route.DIRECT : route).topic + "." + part;
  }

  private SchemaAndValue read(Schema schema, JsonNode payload) {
    return Wire.read(schemas ? schema : null, payload);
  }
}
