package io.rowsmith.transforms;

import static io.rowsmith.transforms.Digest.hashed;
import static io.rowsmith.transforms.Table.NEW_KEY;
import static io.rowsmith.transforms.Table.OLD_KEY;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.stream.Stream;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaAndValue;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.errors.DataException;
import org.apache.kafka.connect.header.Header;
import org.apache.kafka.connect.source.SourceRecord;
import org.apache.kafka.connect.storage.HeaderConverter;
import org.apache.kafka.connect.storage.SimpleHeaderConverter;
import org.apache.kafka.connect.storage.StringConverter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The keys in a key change's headers come out as the record's own key does. */
class KeyHeadersTest {
  private static final Table PEOPLE = Table.of("*email string, number int32");
  private static final String ROW = "{email: 'new', number: 7}";

  private static SourceRecord moved(Table table) {
    return table.withKeyHeader(table.create(ROW), OLD_KEY, "{email: 'old'}");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void bothHeadersGetEveryRuleAndOthersNone(boolean schemas) {
    Table table = PEOPLE.schemas(schemas);
    SourceRecord record = table.withKeyHeader(moved(table), NEW_KEY, "{email: 'next'}");
    record.headers().addString("email", "plain");
    Chain.of("HashColumns", "columns=email", "algorithm=SHA-256")
        .then("RenameColumns", "renames=email:id")
        .apply(record)
        .hasHeader(OLD_KEY, hashed("{id: #old#}"))
        .hasHeader(NEW_KEY, hashed("{id: #next#}"))
        .hasHeader("email", "'plain'");
  }

  static Stream<Arguments> keysAndConverters() {
    return Stream.of(
            "int32 | 7",
            "int64 | 9007199254740993",
            "string | 'Zoë'",
            "string | '007'",
            "string | 'true'",
            "string | '2026-01-15'",
            "string | '2026-01-15T10:11:12.000Z'",
            "string | 'a\"b\\\\\\\\c'",
            "decimal(2) | 1250.50",
            "decimal(0) | 12345678901234567890",
            "date | 20468",
            "Date | -1",
            "timestamp | 1768471872123",
            "MicroTimestamp | 1768471872123456",
            "ZonedTimestamp | '2026-01-15T10:11:12.123Z'",
            "Uuid | '7b0c9c2e-5f0e-4c57-9d55-0a1b2c3d4e5f'",
            "bytes | '3q2+7w=='",
            "boolean | true")
        .map(key -> key.split(" \\| "))
        .flatMap(
            key ->
                Stream.of("default", "json", "json with schemas", "json as text")
                    .map(form -> Arguments.of(key[0], key[1], form)));
  }

  @ParameterizedTest
  @MethodSource("keysAndConverters")
  void aHeaderThatCameThroughKafkaEqualsTheRecordsKey(String type, String value, String form) {
    HeaderConverter writer =
        form.equals("default")
            ? new SimpleHeaderConverter()
            : Wire.converter(form.endsWith("schemas"), "base64");
    HeaderConverter reader = form.endsWith("text") ? new StringConverter() : writer;
    SourceRecord record = Table.of("*id " + type).create("{id: " + value + "}");
    byte[] sent = writer.fromConnectHeader("t", OLD_KEY, record.keySchema(), record.key());
    record.headers().add(OLD_KEY, reader.toConnectHeader("t", OLD_KEY, sent));

    Chain rename = Chain.of("RenameColumns", "renames=id:pk");
    for (Chain chain :
        List.of(
            Chain.of("HashColumns", "columns=id", "algorithm=SHA-256"),
            rename,
            rename.then("HashColumns", "columns=pk", "algorithm=SHA-256"),
            rename.then("CastColumns", "casts=pk:string"))) {
      SourceRecord output = record;
      for (RowTransform<SourceRecord> transform : chain.transforms()) {
        output = transform.apply(output);
      }
      Header header = output.headers().lastWithName(OLD_KEY);
      assertThat(reader.fromConnectHeader("t", OLD_KEY, header.schema(), header.value()))
          .asString(UTF_8)
          .isEqualTo(
              new String(
                  writer.fromConnectHeader("t", OLD_KEY, output.keySchema(), output.key()), UTF_8));
    }
  }

  @ParameterizedTest
  @CsvSource({"decimal(2), 12345678.91", "float64, 0.123456789", "date, -2923"})
  void aKeyThatTheDefaultConverterDamagedIsReported(String type, String value) {
    SourceRecord record = Table.of("*id " + type).create("{id: " + value + "}");
    HeaderConverter converter = new SimpleHeaderConverter();
    record
        .headers()
        .add(
            OLD_KEY,
            converter.toConnectHeader(
                "t",
                OLD_KEY,
                converter.fromConnectHeader("t", OLD_KEY, record.keySchema(), record.key())));
    RowTransform<SourceRecord> hash =
        Chain.of("HashColumns", "columns=id", "algorithm=SHA-256").transforms().get(0);
    assertThatThrownBy(() -> hash.apply(record))
        .isInstanceOf(DataException.class)
        .hasMessageContainingAll(OLD_KEY, "header.converter");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aHeaderIsReachedAfterTheRecordGotAnotherKey(boolean schemas) {
    SchemaAndValue number = Table.of("*number int32").schemas(schemas).key(Wire.json(ROW));
    SourceRecord record =
        Table.rekeyed(moved(PEOPLE.schemas(schemas)), number.schema(), number.value());
    Chain.of("HashColumns", "columns=email", "algorithm=SHA-256")
        .apply(record)
        .hasKey("{number: 7}")
        .hasHeader(OLD_KEY, hashed("{email: #old#}"));
    Chain.of("HashColumns", "columns=number", "algorithm=SHA-256")
        .apply(record)
        .hasHeader(OLD_KEY, "{email: 'old'}");
    Chain.of("DropColumns", "columns=email").fails(record, OLD_KEY, "DropHeaders");
  }

  @Test
  void aHeaderIsReachedAfterARouterAddedToTheKey() {
    SchemaAndValue wider =
        Table.of("*email string, *__dbz__table string")
            .key(Wire.json("{email: 'new', __dbz__table: 't'}"));
    Chain.of("HashColumns", "columns=email", "algorithm=SHA-256")
        .apply(Table.rekeyed(moved(PEOPLE), wider.schema(), wider.value()))
        .hasHeader(OLD_KEY, hashed("{email: #old#}"));
  }

  @Test
  void aHeaderBesideAPrimitiveKeyIsRenamedAndKeepsItsSchema() {
    Output output =
        Chain.of("RenameColumns", "renames=email:id", "key.column=email")
            .apply(Table.rekeyed(moved(PEOPLE), Schema.STRING_SCHEMA, "new"));
    assertThat(
            output
                .hasHeader(OLD_KEY, "{id: 'old'}")
                .record()
                .headers()
                .lastWithName(OLD_KEY)
                .value())
        .isInstanceOf(Struct.class);
  }

  @Test
  void aHeaderThatHoldsNoKeyIsAnErrorThatDoesNotShowIt() {
    SourceRecord record = PEOPLE.create(ROW);
    record.headers().addString(OLD_KEY, "Struct{email=private}");
    Chain.of("HashColumns", "columns=email", "algorithm=SHA-256")
        .fails(record, OLD_KEY, "DropHeaders")
        .hasMessageNotContaining("private");
    Chain.of("HashColumns", "columns=number", "algorithm=SHA-256")
        .apply(record)
        .hasHeader(OLD_KEY, "'Struct{email=private}'");
  }
}
