package io.rowsmith.connect;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.rowsmith.connect.schema.SchemaStorage;
import io.rowsmith.error.DataFault;
import io.rowsmith.text.Hasher;
import io.rowsmith.type.Casts;
import io.rowsmith.type.Order;
import io.rowsmith.type.Text;
import io.rowsmith.type.Type;
import org.apache.kafka.connect.data.Date;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaBuilder;
import org.apache.kafka.connect.data.Struct;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The forms of time that only some of Debezium's precision modes write. */
class DebeziumTimesTest {
  private static final Schema STRUCTURED =
      SchemaBuilder.struct()
          .name("io.debezium.time.StructuredZonedTimestamp")
          .field("year", Schema.OPTIONAL_INT32_SCHEMA)
          .field("month", Schema.OPTIONAL_INT8_SCHEMA)
          .field("day", Schema.OPTIONAL_INT8_SCHEMA)
          .field("hour", Schema.OPTIONAL_INT8_SCHEMA)
          .field("minute", Schema.OPTIONAL_INT8_SCHEMA)
          .field("second", Schema.OPTIONAL_INT8_SCHEMA)
          .field("nanos", Schema.OPTIONAL_INT32_SCHEMA)
          .field("offsetSeconds", Schema.OPTIONAL_INT32_SCHEMA)
          .field("specialValue", Schema.OPTIONAL_STRING_SCHEMA)
          .build();

  @ParameterizedTest
  @CsvSource({
    "IsoDate, +5877611-06-21Z, infinity",
    "IsoDate, -5877611-06-21Z, infinity",
    "IsoDate, -5877611-06-22Z, -infinity",
    "IsoDate, +5874897-12-31Z, +5874897-12-31",
    "IsoTimestamp, +292278994-08-16T23:00:00Z, infinity",
    "IsoTimestamp, -292275055-05-16T23:00:00Z, -infinity",
    "IsoTime, 24:00:00Z, 24:00:00"
  })
  void isoTextAtTheEndsOfItsRange(String name, String stored, String text) {
    Schema schema = SchemaBuilder.string().name("io.debezium.time." + name).build();

    assertThat(Text.of(new SchemaStorage(schema).decode(stored))).isEqualTo(text);
  }

  @ParameterizedTest
  @ValueSource(strings = {"2024-02-29T23:11:12.000000345+05:45", "1970-01-01T00:00:00Z"})
  void structuredPartsAreWrittenAsTheyAreRead(String text) {
    SchemaStorage storage = new SchemaStorage(STRUCTURED);
    Object stored = storage.encode(Casts.exact(text, Type.TIMESTAMPTZ));

    assertThat(Text.of(storage.decode(stored))).isEqualTo(text);
  }

  @Test
  void aStructuredZeroDateIsABadValue() {
    Struct zero = new Struct(STRUCTURED).put("year", 0).put("month", (byte) 0).put("day", (byte) 0);

    assertThatThrownBy(() -> new SchemaStorage(STRUCTURED).decode(zero))
        .isInstanceOf(DataFault.class)
        .hasMessageContaining("no real date");
  }

  @Test
  void theInfinityThatOlderDebeziumsStreamSortsLastAndKeepsItsHash() {
    Schema days = SchemaBuilder.int32().name("io.debezium.time.Date").build();
    Object streamed = SchemaStorage.of(days).decode(-2_147_472_692);
    Object connect =
        SchemaStorage.of(Date.SCHEMA).decode(new java.util.Date(-2_147_472_692 * 86_400_000L));

    assertThat(Text.of(streamed)).isEqualTo(Text.of(connect)).isEqualTo("infinity");
    assertThat(Order.compare(streamed, SchemaStorage.of(days).decode(2_146_033_979))).isZero();
    assertThat(Text.of(SchemaStorage.of(days).decode(-2_147_472_691))).isEqualTo("-infinity");
    assertThat(Hasher.bytes(streamed)).asString().isEqualTo("-infinity");
  }
}
