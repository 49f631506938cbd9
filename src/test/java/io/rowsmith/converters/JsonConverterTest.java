package io.rowsmith.converters;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.connect.data.Date;
import org.apache.kafka.connect.data.Decimal;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaAndValue;
import org.apache.kafka.connect.data.SchemaBuilder;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.data.Time;
import org.apache.kafka.connect.errors.DataException;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Where the converter differs from Kafka's, and its options and limits. */
class JsonConverterTest {
  private static final Schema ORDER =
      SchemaBuilder.struct()
          .field("state", SchemaBuilder.string().optional().defaultValue("new").build())
          .field("tries", SchemaBuilder.int32().defaultValue(3).build())
          .build();

  private final JsonConverter typed = converter(Map.of());
  private final JsonConverter plain = converter(Map.of("schemas.enable", "false"));

  private static JsonConverter converter(Map<String, ?> options) {
    JsonConverter converter = new JsonConverter();
    converter.configure(options, false);
    return converter;
  }

  private static SchemaAndValue read(JsonConverter converter, String json) {
    return converter.toConnectData("t", json.replace('\'', '"').getBytes(UTF_8));
  }

  private static String write(JsonConverter converter, Schema schema, Object value) {
    return new String(converter.fromConnectData("t", schema, value), UTF_8).replace('"', '\'');
  }

  private static String envelope(String type, String payload) {
    return "{'schema':{'type':'" + type + "'},'payload':" + payload + "}";
  }

  private static void assertRefused(ThrowingCallable work, String message) {
    assertThatThrownBy(work)
        .isInstanceOf(DataException.class)
        .hasMessageContaining(message)
        .hasNoCause();
  }

  @Test
  void nullStaysNullUnlessTheFieldIsRequired() {
    String message = write(typed, ORDER, new Struct(ORDER));
    assertThat(message).endsWith("'payload':{'state':null,'tries':3}}");

    Struct order = (Struct) read(typed, message.replace("'tries':3", "'tries':null")).value();
    assertThat(order.getWithoutDefault("state")).isNull();
    assertThat(order.getWithoutDefault("tries")).isEqualTo(3);
  }

  @ParameterizedTest
  @CsvSource({
    "9223372036854775807, Long",
    "18446744073709551615, BigDecimal",
    "-9223372036854775809, BigDecimal",
    "0.1, Double",
    "-0.0, Double",
    "0.30000000000000004, Double",
    "4.9E-324, Double",
    "12345678901234567.89, BigDecimal",
    "0.10000000000000001, BigDecimal",
    "1E+400, BigDecimal",
    "1E-400, BigDecimal"
  })
  void aSchemalessNumberKeepsEveryDigit(String number, String javaClass) {
    Object value = read(plain, number).value();
    assertThat(value.getClass().getSimpleName()).isEqualTo(javaClass);
    assertThat(write(plain, null, value)).isEqualTo(number);
  }

  @ParameterizedTest
  @ValueSource(doubles = {Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY, -0.0})
  void specialFloatsComeBack(Double value) {
    assertThat(read(typed, write(typed, Schema.FLOAT64_SCHEMA, value)).value()).isEqualTo(value);
    assertThat(read(typed, write(typed, Schema.FLOAT32_SCHEMA, value.floatValue())).value())
        .isEqualTo(value.floatValue());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          int8    | 128                  | a whole number from -128 to 127
          int16   | -32769               | a whole number from -32768
          int32   | 1.5                  | a whole number
          int64   | 18446744073709551615 | a whole number
          int32   | '12'                 | a number
          double  | '1.5'                | a number
          float   | 1e39                 | too large
          boolean | 'true'               | true or false
          string  | 12                   | a string
          string  | null                 | missing or NULL
          bytes   | 'no!'                | Base64
          bytes   | 12                   | Base64
          """)
  void aValueThatDoesNotFitItsSchemaIsRefused(String type, String payload, String message) {
    assertRefused(() -> read(typed, envelope(type, payload)), message);
  }

  @Test
  void aWholeNumberMayBeWrittenInAnyWay() {
    for (String twelve : List.of("12.0", "1.2e1", "012")) {
      assertThat(read(typed, envelope("int32", twelve)).value()).isEqualTo(12);
    }
  }

  @Test
  void anErrorGivesThePathButNoKeyOrValue() {
    Schema schema = SchemaBuilder.map(Schema.STRING_SCHEMA, ORDER).build();
    String message = write(typed, schema, Map.of("ann", new Struct(ORDER).put("tries", 7)));

    assertThatThrownBy(() -> read(typed, message.replace(":7", ":'seven'")))
        .hasMessage("Cannot read JSON: payload[].tries is not a number, as its schema requires");
    assertThatThrownBy(() -> write(typed, Schema.INT32_SCHEMA, "seven"))
        .hasMessage(
            "Cannot write JSON: payload is a java.lang.String, but its schema needs a java.lang.Integer");
  }

  @Test
  void aValueThatJsonWouldChangeIsNotWritten() {
    Schema map = SchemaBuilder.map(Schema.OPTIONAL_STRING_SCHEMA, Schema.INT32_SCHEMA).build();
    assertRefused(() -> write(plain, map, Collections.singletonMap(null, 1)), "NULL key");
    assertRefused(() -> write(plain, Date.SCHEMA, new java.util.Date(1)), "midnight");
    assertRefused(() -> write(plain, Date.SCHEMA, new java.util.Date(86_400_000L << 31)), "int32");
    assertRefused(() -> write(plain, Time.SCHEMA, new java.util.Date(-1)), "24:00");
    assertRefused(() -> write(plain, Decimal.schema(2), BigDecimal.ONE), "another scale");
    assertRefused(() -> write(plain, null, new Struct(ORDER)), "without a schema");
    assertRefused(() -> write(plain, SchemaBuilder.struct(), new Struct(ORDER)), "another schema");
  }

  @Test
  void aFieldsNameMayHoldHalfASurrogatePair() {
    Schema schema = SchemaBuilder.struct().field("a\ud83d", Schema.OPTIONAL_INT32_SCHEMA).build();
    String message = write(typed, schema, new Struct(schema));
    String empty = message.substring(0, message.indexOf("'payload'")) + "'payload':{'b':1}}";
    assertThat(read(typed, empty).value()).isEqualTo(new Struct(schema));
  }

  @Test
  void onlyTheRemainingBytesOfABufferAreWritten() {
    ByteBuffer buffer = ByteBuffer.wrap("xxabcxx".getBytes(UTF_8), 2, 3).asReadOnlyBuffer();
    assertThat(write(plain, Schema.BYTES_SCHEMA, buffer)).isEqualTo("'YWJj'");
    assertThat(buffer.remaining()).isEqualTo(3);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          {'id':1}                                     | schemas.enable=false
          ""                                           | schemas.enable=false
          {'schema':null,'payload':1,'extra':2}        | exactly
          {'schema':null,'payload':1,'payload':2}      | exactly
          {'schema':null,'payload':}                   | not valid JSON
          {'schema':null,'payload':1}{}                | more than one JSON value
          {'schema':{'type':'text'},'payload':1}       | schema needs a "type", one of int8
          {'schema':{'type':'array'},'payload':[]}     | schema.items needs a "type"
          {'schema':{'type':'struct'},'payload':{}}    | array of "fields"
          {'schema':{'type':'int8','default':''},'payload':1} | schema's default is not a number
          """)
  void aMalformedEnvelopeIsRefusedWhetherOrNotItsSchemaIsKnown(String json, String message) {
    assertRefused(() -> read(typed, json), message);
    read(typed, "{'schema':null,'payload':1}");
    assertRefused(() -> read(typed, json), message);
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
  void aByteOrderMarkAndALineEndChangeNothing(String charset) {
    String json = "\ufeff" + envelope("string", "'Zo\u00eb'").replace('\'', '"') + "\r\n";
    assertThat(typed.toConnectData("t", json.getBytes(Charset.forName(charset))))
        .isEqualTo(new SchemaAndValue(Schema.STRING_SCHEMA, "Zo\u00eb"));
  }

  @Test
  void inputIsReadUpToEachLimitAndRefusedPastIt() {
    String deepest = "[".repeat(1_000) + "]".repeat(1_000);
    String wrapped = "{'schema':null,'payload':" + deepest + "}";
    assertThat(write(typed, null, read(typed, wrapped).value())).isEqualTo(wrapped);
    assertThat(write(plain, null, read(plain, "9".repeat(10_000)).value())).hasSize(10_000);

    assertRefused(() -> read(plain, "[" + deepest + "]"), "1000 levels");
    assertRefused(() -> read(typed, "{'schema':" + "{'items':".repeat(100_000)), "1000 levels");
    assertRefused(() -> read(plain, "9".repeat(10_001)), "10000 digits");
    assertRefused(() -> read(plain, "1e999999999"), "10000 digits");
    assertRefused(() -> read(plain, "{'" + "n".repeat(50_001) + "':1}"), "50000 bytes");
    List<Object> cycle = new ArrayList<>();
    cycle.add(cycle);
    assertRefused(() -> write(plain, null, cycle), "1000 levels");
  }

  @Test
  void schemaContentReadsBarePayloadsAndDoesNotChangeWriting() {
    String content = "{\"type\": \"array\", \"items\": {\"type\": \"int8\"}}";
    JsonConverter fixed = converter(Map.of("schema.content", content));
    SchemaAndValue data = read(fixed, "[1]");

    assertThat(data.schema()).isEqualTo(SchemaBuilder.array(Schema.INT8_SCHEMA).build());
    assertThat(data.value()).isEqualTo(List.of((byte) 1));
    assertThat(write(fixed, null, 1)).isEqualTo("{'schema':null,'payload':1}");
    assertThat(read(converter(Map.of("schema.content", content, "schemas.enable", false)), "[1]"))
        .isEqualTo(new SchemaAndValue(null, List.of(1L)));
    assertThatThrownBy(() -> converter(Map.of("schema.content", "{}")))
        .isInstanceOf(ConfigException.class)
        .hasMessageStartingWith("schema.content cannot be used: schema needs a \"type\"");
  }

  @Test
  void itHasEveryOptionOfKafkasAndConvertsHeaders() {
    assertThat(typed.config().names())
        .containsAll(new org.apache.kafka.connect.json.JsonConverter().config().names());
    JsonConverter headers = new JsonConverter();
    headers.configure(Map.of("converter.type", "header"));
    byte[] header = headers.fromConnectHeader("t", "h", Schema.INT16_SCHEMA, (short) 4);

    assertThat(headers.toConnectHeader("t", "h", header))
        .isEqualTo(new SchemaAndValue(Schema.INT16_SCHEMA, (short) 4));
    assertThat(headers.fromConnectHeader("t", "h", null, null)).isNull();
    assertThat(headers.toConnectHeader("t", "h", null)).isEqualTo(SchemaAndValue.NULL);
  }

  @Test
  void aSchemaIsTheSameInstanceUntilTheCacheIsFull() {
    JsonConverter small = converter(Map.of("schemas.cache.size", 2));
    Schema first = read(small, envelope("int8", "1")).schema();
    read(small, envelope("int16", "1"));
    assertThat(read(small, envelope("int8", "2")).schema()).isSameAs(first);
    read(small, envelope("int32", "1"));
    assertThat(read(small, envelope("int8", "3")).schema()).isEqualTo(first).isNotSameAs(first);
  }

  @Test
  void threadsCanShareAConverterWhileItsCachesEvict() {
    JsonConverter shared = converter(Map.of("schemas.cache.size", 3));
    IntStream.range(0, 5_000)
        .parallel()
        .forEach(
            n -> {
              Schema schema = SchemaBuilder.int32().name("table" + n % 5).build();
              assertThat(read(shared, write(shared, schema, n)))
                  .isEqualTo(new SchemaAndValue(schema, n));
            });
  }
}
