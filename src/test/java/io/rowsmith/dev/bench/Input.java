package io.rowsmith.dev.bench;

import io.rowsmith.type.Json;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Date;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.apache.kafka.connect.data.Decimal;
import org.apache.kafka.connect.data.Field;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaBuilder;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.data.Timestamp;
import org.apache.kafka.connect.source.SourceRecord;

/**
 * Seeded records in two sizes. Most have an {@code id} and the column {@code v} that a job reads.
 */
record Input(SourceRecord[] small, SourceRecord[] large) {
  private static final int LARGE_ROWS = 40;
  private static final List<String> WORDS =
      List.of(
          "north", "Harbour", "ST.", "café", "12", "Müller", "road", "APT", "x-ray", "of", "2031");

  static final Input TEXT =
      of(
          Schema.STRING_SCHEMA,
          (random, large) -> " " + String.join(" ", words(random, large ? 400 : 4)));
  static final Input CODE =
      of(Schema.STRING_SCHEMA, (random, large) -> random.nextBoolean() ? "y" : "n");
  static final Input MONEY =
      of(
          Schema.STRING_SCHEMA,
          (random, large) -> String.format(Locale.ROOT, "$%,.2f", decimal(random, large)));
  static final Input DECIMAL = of(Decimal.schema(2), Input::decimal);
  static final Input DAY =
      of(
          Schema.STRING_SCHEMA,
          (random, large) -> LocalDate.ofEpochDay(random.nextInt(30_000)).toString());
  static final Input TIMESTAMP =
      of(Timestamp.SCHEMA, (random, large) -> new Date(random.nextLong(2_000_000_000_000L)));
  static final Input NUMBERS =
      of(
          SchemaBuilder.array(Schema.INT64_SCHEMA).build(),
          (random, large) ->
              new ArrayList<>(random.longs(large ? 500 : 5, 0, 1_000).boxed().toList()));
  static final Input TAGS =
      of(
          SchemaBuilder.array(Schema.STRING_SCHEMA).build(),
          (random, large) -> words(random, large ? 500 : 5));
  static final Input DOCUMENT = of(Schema.STRING_SCHEMA, Input::document);

  static final Schema LINE =
      SchemaBuilder.struct()
          .field("sku", Schema.STRING_SCHEMA)
          .field("note", Schema.STRING_SCHEMA)
          .build();
  static final Input LINES =
      of(
          SchemaBuilder.array(LINE).build(),
          (random, large) ->
              words(random, large ? 200 : 3).stream()
                  .map(word -> new Struct(LINE).put("sku", word).put("note", "gift"))
                  .toList());

  /** Whole rows and envelopes, of 10 columns and of 200. */
  static final Input ROWS =
      new Input(Rows.plain(1, 10), Arrays.copyOf(Rows.plain(1, 200), LARGE_ROWS));

  static final Input UPDATES =
      new Input(Rows.updates(10), Arrays.copyOf(Rows.updates(200), LARGE_ROWS));

  /** A large row has a large value or, where a value has one size, 200 more columns. */
  private static Input of(Schema type, BiFunction<Random, Boolean, Object> value) {
    return new Input(records(type, value, false), records(type, value, true));
  }

  private static SourceRecord[] records(
      Schema type, BiFunction<Random, Boolean, Object> value, boolean large) {
    Random random = new Random(7);
    Object sample = value.apply(random, true);
    int padding = large && !(sample instanceof List) && sample.toString().length() < 100 ? 200 : 0;
    SchemaBuilder builder =
        SchemaBuilder.struct().field("id", Schema.INT32_SCHEMA).field("v", type);
    IntStream.range(0, padding).forEach(i -> builder.field("c" + i, Schema.INT32_SCHEMA));
    Schema schema = builder.build();
    SourceRecord[] records = new SourceRecord[large ? LARGE_ROWS : Rows.COUNT];
    for (int n = 0; n < records.length; n++) {
      Struct row = new Struct(schema);
      for (Field field : schema.fields()) {
        row.put(field, field.index() == 1 ? value.apply(random, large) : n);
      }
      records[n] = new SourceRecord(null, null, "db.public.t0", schema, row);
    }
    return records;
  }

  private static List<String> words(Random random, int count) {
    return new ArrayList<>(random.ints(count, 0, WORDS.size()).mapToObj(WORDS::get).toList());
  }

  private static BigDecimal decimal(Random random, boolean large) {
    return BigDecimal.valueOf(random.nextLong(large ? 100_000_000_000_000L : 1_000_000L), 2);
  }

  /** An object whose keys hold text, integers, fractions and booleans in turn. */
  private static String document(Random random, boolean large) {
    Map<String, Object> object = new LinkedHashMap<>();
    for (int i = 0; i < (large ? 200 : 8); i++) {
      Object[] values = {
        String.join(" ", words(random, 2)),
        random.nextLong(100_000),
        decimal(random, false),
        random.nextBoolean()
      };
      object.put("k" + i, values[i % 4]);
    }
    return Json.write(object);
  }
}
