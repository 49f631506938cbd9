package io.rowsmith.transforms;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.time.LocalDate;
import java.util.Collections;
import java.util.Date;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaBuilder;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.data.Time;
import org.apache.kafka.connect.data.Timestamp;
import org.apache.kafka.connect.errors.DataException;
import org.apache.kafka.connect.source.SourceRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class ConvertDateTest {
  private static final Schema CONNECT_DATE = org.apache.kafka.connect.data.Date.SCHEMA;
  private static final Schema DAYS = debezium(Schema.Type.INT32, "Date");
  private static final Schema MILLIS = debezium(Schema.Type.INT64, "Timestamp");
  private static final Schema MICROS = debezium(Schema.Type.INT64, "MicroTimestamp");
  private static final Schema NANOS = debezium(Schema.Type.INT64, "NanoTimestamp");
  private static final Schema ZONED = debezium(Schema.Type.STRING, "ZonedTimestamp");
  private static final Schema MICRO_TIME = debezium(Schema.Type.INT64, "MicroTime");
  private static final Schema ZONED_TIME = debezium(Schema.Type.STRING, "ZonedTime");

  private static Schema debezium(Schema.Type type, String name) {
    return SchemaBuilder.type(type).name("io.debezium.time." + name).version(1).build();
  }

  /** A transform of the column {@code at}, with options written {@code name=value; name=value}. */
  private static ConvertDate<SourceRecord> transform(String options) {
    Map<String, String> config = new HashMap<>();
    for (String option : ("columns=at; " + options).split("; ")) {
      config.put(option.split("=", 2)[0], option.split("=", 2)[1]);
    }
    ConvertDate<SourceRecord> transform = new ConvertDate<>();
    transform.configure(config);
    return transform;
  }

  private static SourceRecord apply(String options, Struct key, Schema schema, Object value) {
    try (ConvertDate<SourceRecord> transform = transform(options)) {
      return transform.apply(
          new SourceRecord(
              null,
              null,
              "shop.public.visits",
              key == null ? null : key.schema(),
              key,
              schema,
              value));
    }
  }

  private static Struct row(Schema schema, Object value) {
    return new Struct(SchemaBuilder.struct().field("at", schema).build()).put("at", value);
  }

  private static Struct convert(String options, Schema schema, Object value) {
    Struct row = row(schema, value);
    return (Struct) apply(options, null, row.schema(), row).value();
  }

  private static Object schemaless(String options, Object value) {
    return ((Map<?, ?>) apply(options, null, null, Collections.singletonMap("at", value)).value())
        .get("at");
  }

  static Stream<Arguments> logicalTypes() {
    return Stream.of(
        arguments(CONNECT_DATE, new Date(-86_400_000L), "1969-12-31"),
        arguments(CONNECT_DATE, new Date(-719_162 * 86_400_000L), "0001-01-01"),
        arguments(Time.SCHEMA, new Date(3_600_001L), "01:00:00.001"),
        arguments(Timestamp.SCHEMA, new Date(-1L), "1969-12-31T23:59:59.999Z"),
        arguments(DAYS, 19_723, "2024-01-01"),
        arguments(debezium(Schema.Type.INT32, "Time"), 86_400_000, "24:00:00"),
        arguments(MICRO_TIME, 1L, "00:00:00.000001"),
        arguments(debezium(Schema.Type.INT64, "NanoTime"), 1L, "00:00:00.000000001"),
        arguments(MILLIS, 1L, "1970-01-01T00:00:00.001"),
        arguments(MICROS, -1L, "1969-12-31T23:59:59.999999"),
        arguments(NANOS, 1L, "1970-01-01T00:00:00.000000001"),
        arguments(ZONED, "2026-01-15T10:00:00.500000+02:00", "2026-01-15T10:00:00.500+02:00"),
        arguments(ZONED_TIME, "10:00:00Z", "10:00:00Z"),
        arguments(debezium(Schema.Type.STRING, "IsoDate"), "2026-01-15Z", "2026-01-15"),
        arguments(debezium(Schema.Type.STRING, "IsoTime"), "10:00:00.25Z", "10:00:00.250"),
        arguments(
            debezium(Schema.Type.STRING, "IsoTimestamp"),
            "2026-01-15T10:00:00Z",
            "2026-01-15T10:00:00"));
  }

  @ParameterizedTest
  @MethodSource("logicalTypes")
  void readsEveryLogicalTypeWhateverFromSays(Schema schema, Object value, String iso) {
    Struct row = convert("from=epoch_s", schema, value);
    assertThat(row.get("at")).isEqualTo(iso);
    assertThat(row.schema().field("at").schema()).isEqualTo(Schema.STRING_SCHEMA);
  }

  static Stream<Arguments> resultTypes() {
    return Stream.of(
        arguments("date", CONNECT_DATE.name(), new Date(0)),
        arguments("time", Time.LOGICAL_NAME, new Date(3_600_123L)),
        arguments("time[us]", MICRO_TIME.name(), 3_600_123_456L),
        arguments("timestamp", Timestamp.LOGICAL_NAME, new Date(-3_599_877L)),
        arguments("timestamp[us]", MICROS.name(), -3_599_876_544L),
        arguments("timestamp[ns]", NANOS.name(), -3_599_876_543_211L),
        arguments("timestamptz", ZONED.name(), "1970-01-01T01:00:00.123456789+02:00"),
        arguments("epoch_s", null, -3_600L),
        arguments("epoch_days", null, 0L));
  }

  @ParameterizedTest
  @MethodSource("resultTypes")
  void writesEveryTypeAndDropsFinerDigits(String to, String schemaName, Object expected) {
    Struct row = convert("to=" + to, Schema.STRING_SCHEMA, "1970-01-01T01:00:00.123456789+02:00");
    assertThat(row.get("at")).isEqualTo(expected);
    assertThat(row.schema().field("at").schema().name()).isEqualTo(schemaName);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      from=["MM/DD/YYYY", "DD-MMM-YYYY"]                  | 15-jan-2026               | 2026-01-15
      from=[%d/%b/%Y]; to=M/D/YY                          | [05/Jan/2026]             | 1/5/26
      from=epoch_ms; to=%F %T                             | 1704067200000             | 2024-01-01 00:00:00
      from=%I:%M %p                                       | 08:30 PM                  | 20:30:00
      to=%H:%M%z                                          | 2026-01-15T10:00:00+02:00 | 10:00+0200
      source.zone=US/Eastern                              | 2026-01-15 10:00          | 2026-01-15T10:00:00-05:00
      source.zone=US/Eastern; target.zone=UTC             | 2026-07-15 10:00          | 2026-07-15T14:00:00Z
      source.zone=US/Eastern; target.zone=UTC             | 2026-03-08 02:30          | 2026-03-08T07:30:00Z
      source.zone=US/Eastern; target.zone=UTC             | 2026-11-01 01:30          | 2026-11-01T05:30:00Z
      source.zone=US/Eastern; target.zone=UTC             | 2026-01-15T10:00:00+02:00 | 2026-01-15T08:00:00Z
      source.zone=US/Eastern; from=epoch_s                | 0                         | 1970-01-01T00:00:00Z
      target.zone=Asia/Kolkata                            | 2026-01-15 20:00          | 2026-01-16T01:30:00+05:30
      source.zone=Asia/Tokyo; target.zone=US/Hawaii       | 2026-01-15                | 2026-01-15
      target.zone=US/Hawaii; from=YYYYMMDD; to=%F %T      | 20260115                  | 2026-01-15 00:00:00
      source.zone=+02:00; target.zone=-01:00              | 01:00                     | 22:00:00-01:00
      source.zone=US/Eastern; to=HH:mm                    | 24:00:00                  | 24:00
      target.zone=UTC                                     | 24:00:00                  | 24:00:00Z
      source.zone=US/Eastern; target.zone=UTC; to=%Y      | -infinity                 | -infinity
      to=%F %T                                            | 2026-12-31T24:00:00       | 2027-01-01 00:00:00
      """)
  void convertsTextAlikeWithAndWithoutASchema(String options, String text, String expected) {
    assertThat(convert(options, Schema.STRING_SCHEMA, text).get("at")).isEqualTo(expected);
    assertThat(schemaless(options, text)).isEqualTo(expected);
  }

  @Test
  void writesTypesWithoutASchemaAsJsonValues() {
    assertThat(schemaless("from=epoch_days; to=date", 19_723)).isEqualTo("2024-01-01");
    assertThat(schemaless("from=epoch_s; to=timestamp", 1.5)).isEqualTo("1970-01-01T00:00:01.500Z");
    assertThat(schemaless("to=epoch_s", "1970-01-02")).isEqualTo(86_400L);
    assertThat(schemaless("column.types=at:timestamp[us]; source.zone=+01:00; to=epoch_s", 0L))
        .isEqualTo(-3_600L);
  }

  @Test
  void aZoneMovesAZonelessResultButNeverAnInstant() {
    assertThat(convert("target.zone=+01:00; to=timestamp[us]", MICROS, 0L).get("at"))
        .isEqualTo(3_600_000_000L);
    assertThat(convert("source.zone=+01:00; to=timestamp[us]", MICROS, 0L).get("at"))
        .isEqualTo(-3_600_000_000L);
    assertThat(convert("target.zone=-01:00; to=date", MICROS, 0L).get("at"))
        .isEqualTo(new Date(-86_400_000L));
    assertThat(
            convert(
                    "source.zone=+02:00; target.zone=+01:00; to=timestamp",
                    Timestamp.SCHEMA,
                    new Date(0))
                .get("at"))
        .isEqualTo(new Date(0));
    assertThat(convert("source.zone=+01:00; to=timestamp", DAYS, 0).get("at"))
        .isEqualTo(new Date(0));
  }

  static Stream<Arguments> infinities() {
    return Stream.of(
        arguments(DAYS, 2_146_033_979, "infinity"),
        arguments(MILLIS, 9_223_372_036_825_200_000L, "infinity"),
        arguments(MILLIS, -9_223_372_036_832_400_000L, "-infinity"),
        arguments(MICROS, Long.MAX_VALUE, "infinity"),
        arguments(ZONED, "-infinity", "-infinity"));
  }

  @ParameterizedTest
  @MethodSource("infinities")
  void infinityCanOnlyBecomeText(Schema schema, Object value, String text) {
    assertThat(convert("to=YYYY; target.zone=Asia/Tokyo", schema, value).get("at")).isEqualTo(text);
    for (String to : List.of("date", "time", "timestamp", "timestamptz", "epoch_s")) {
      assertThatThrownBy(() -> convert("to=" + to, schema, value))
          .isInstanceOf(DataException.class)
          .hasMessageContainingAll("at", "infinite");
    }
  }

  @Test
  void blankTextIsNullSoItsColumnBecomesOptional() {
    Struct row = convert("to=date", Schema.STRING_SCHEMA, " ");
    assertThat(row.get("at")).isNull();
    assertThat(row.schema().field("at").schema().isOptional()).isTrue();
    assertThat(schemaless("to=date", "")).isNull();
    assertThat(
            convert("from=YYYYMMDD", Schema.INT32_SCHEMA, 20_260_115)
                .schema()
                .field("at")
                .schema()
                .isOptional())
        .isFalse();
  }

  @Test
  void nullStaysNullAndTheDefaultIsConverted() {
    Struct row =
        convert(
            "from=MM/DD/YYYY; column.defaults=keep",
            SchemaBuilder.string().optional().defaultValue("01/15/2026").build(),
            null);
    assertThat(row.getWithoutDefault("at")).isNull();
    assertThat(row.schema().field("at").schema().defaultValue()).isEqualTo("2026-01-15");
  }

  @Test
  void onlyPythonsCodesGiveATimeADate() {
    assertThat(schemaless("from=%H:%M; to=%F %T", "10:30")).isEqualTo("1900-01-01 10:30:00");
    assertThatThrownBy(() -> schemaless("to=%F %T", "10:30"))
        .isInstanceOf(DataException.class)
        .hasMessageContaining("no date");
  }

  @Test
  void targetKeepsTheSource() {
    Struct row = convert("target=year; to=YYYY", DAYS, 19_723);
    assertThat(row.get("at")).isEqualTo(19_723);
    assertThat(row.get("year")).isEqualTo("2024");
  }

  @Test
  void aBadValueNamesTheColumnAndFormatButNotItself() {
    assertThatThrownBy(() -> convert("from=MM/DD/YYYY", Schema.STRING_SCHEMA, "02/30/1987"))
        .isInstanceOf(DataException.class)
        .hasMessageContainingAll("ConvertDate", "shop.public.visits", "'at'", "MM/DD/YYYY")
        .hasMessageNotContaining("1987")
        .hasNoCause();
    assertThat(convert("on.error=null", Schema.STRING_SCHEMA, "1987-02-30").get("at")).isNull();
    assertThatThrownBy(() -> schemaless("to=iso", 1_704_067_200L))
        .isInstanceOf(DataException.class)
        .hasMessageContaining("epoch unit");
    assertThatThrownBy(() -> schemaless("to=iso", true))
        .isInstanceOf(DataException.class)
        .hasMessageContaining("boolean");
    assertThatThrownBy(() -> convert("target.zone=Europe/Paris", ZONED_TIME, "10:00:00Z"))
        .isInstanceOf(DataException.class)
        .hasMessageContaining("+02:00");
    assertThatThrownBy(() -> convert("to=timestamp[ns]", Schema.STRING_SCHEMA, "9999-12-31"))
        .isInstanceOf(DataException.class)
        .hasMessageContaining("range");
  }

  @Test
  void aWrongTypeFailsWhateverOnErrorSays() {
    assertThatThrownBy(() -> convert("on.error=null", Schema.INT64_SCHEMA, 1L))
        .isInstanceOf(DataException.class)
        .hasMessageContainingAll("'at'", "epoch unit");
    assertThatThrownBy(() -> convert("on.error=null", Schema.BOOLEAN_SCHEMA, true))
        .isInstanceOf(DataException.class)
        .hasMessageContaining("boolean");
    assertThatThrownBy(() -> convert("on.error=null; to=%F", MICRO_TIME, 1L))
        .isInstanceOf(DataException.class)
        .hasMessageContaining("no date");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      to          | yyyy-MM-dd      | YYYY-MM-DD
      to          | int64           | epoch_ms
      from        | ["iso", "%Q"]   | %Q
      from        | []              | empty
      from        | ["iso"          | JSON
      source.zone | PST             | America/New_York
      target.zone | Europe/Pariss   | Europe/Paris
      """)
  void refusesABadOptionByName(String option, String value, String words) {
    assertThatThrownBy(() -> transform(option + "=" + value))
        .isInstanceOf(ConfigException.class)
        .hasMessageContainingAll(option, words);
  }

  @Test
  void convertsBothImagesAndForgivesTheBadValueThatAnUpdateCorrects() {
    Schema image =
        SchemaBuilder.struct()
            .name("shop.public.visits.Value")
            .optional()
            .field("at", Schema.STRING_SCHEMA)
            .build();
    Schema source = SchemaBuilder.struct().field("table", Schema.STRING_SCHEMA).build();
    Schema envelope =
        SchemaBuilder.struct()
            .name("shop.public.visits.Envelope")
            .field("before", image)
            .field("after", image)
            .field("source", source)
            .field("op", Schema.STRING_SCHEMA)
            .build();
    for (String before : List.of("01/14/2026", "02/30/2026")) {
      String expected = before.startsWith("01") ? "2026-01-14" : null;
      Struct update =
          new Struct(envelope)
              .put("before", new Struct(image).put("at", before))
              .put("after", new Struct(image).put("at", "01/15/2026"))
              .put("source", new Struct(source).put("table", "visits"))
              .put("op", "u");
      Struct typed = (Struct) apply("from=MM/DD/YYYY", null, envelope, update).value();
      assertThat(typed.getStruct("before").get("at")).isEqualTo(expected);
      assertThat(typed.getStruct("after").get("at")).isEqualTo("2026-01-15");

      Map<String, Object> plain =
          Map.of(
              "before",
              Map.of("at", before),
              "after",
              Map.of("at", "01/15/2026"),
              "source",
              Map.of("table", "visits"),
              "op",
              "u");
      Map<?, ?> untyped = (Map<?, ?>) apply("from=MM/DD/YYYY", null, null, plain).value();
      assertThat(untyped.get("before")).isEqualTo(Collections.singletonMap("at", expected));
      assertThat(untyped.get("after")).isEqualTo(Map.of("at", "2026-01-15"));
    }
  }

  @Test
  void changesAKeyOnlyWhenAllowed() {
    Struct key = row(DAYS, 19_723);
    assertThatThrownBy(() -> apply("to=iso", key, key.schema(), key))
        .isInstanceOf(DataException.class)
        .hasMessageContaining("key.changes=allow");
    assertThat(apply("target=day", key, key.schema(), key).key()).isEqualTo(key);

    SourceRecord changed = apply("key.changes=allow", key, key.schema(), key);
    assertThat(changed.key()).isEqualTo(row(Schema.STRING_SCHEMA, "2024-01-01"));
    assertThat(apply("key.changes=allow", key, null, null).key()).isEqualTo(changed.key());
  }

  @Test
  void aKeyStaysRequiredAndNeverBecomesNull() {
    Struct key = row(Schema.STRING_SCHEMA, "20260115");
    assertThat(apply("from=YYYYMMDD; key.changes=allow", key, key.schema(), key).key())
        .isEqualTo(row(Schema.STRING_SCHEMA, "2026-01-15"));

    Struct blank = row(Schema.STRING_SCHEMA, " ");
    assertThatThrownBy(
            () -> apply("key.changes=allow; on.error=null", blank, blank.schema(), blank))
        .isInstanceOf(DataException.class)
        .hasMessageContaining("blank");
  }

  @Test
  void servesManyThreadsAtOnce() {
    try (ConvertDate<SourceRecord> transform = transform("from=%Y%m%d; to=YYYY-MM-DD")) {
      assertThat(
              IntStream.range(0, 20_000)
                  .parallel()
                  .mapToObj(day -> LocalDate.ofEpochDay(day).toString())
                  .filter(
                      iso ->
                          !transform
                              .apply(
                                  new SourceRecord(
                                      null,
                                      null,
                                      "visits",
                                      null,
                                      Map.of("at", iso.replace("-", ""))))
                              .value()
                              .equals(Map.of("at", iso))))
          .isEmpty();
    }
  }
}
