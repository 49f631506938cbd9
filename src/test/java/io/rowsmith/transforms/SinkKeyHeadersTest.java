package io.rowsmith.transforms;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaBuilder;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.header.Header;
import org.apache.kafka.connect.sink.SinkRecord;
import org.apache.kafka.connect.storage.SimpleHeaderConverter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SinkKeyHeadersTest {
  private static final String OLD_KEY = "__debezium.oldkey";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "id:int64 | {\"region\":\"east\",\"id\":7}",
        "id:string | {\"region\":\"east\",\"id\":\"7\"}"
      })
  void aHeaderThatTheDefaultConverterReadKeepsASchema(String cast, String expected) {
    Schema schema =
        SchemaBuilder.struct()
            .field("region", Schema.STRING_SCHEMA)
            .field("id", Schema.INT32_SCHEMA)
            .build();
    Struct row = new Struct(schema).put("region", "west").put("id", 8);
    SinkRecord record = new SinkRecord("t", 0, schema, row, schema, row, 0);
    SimpleHeaderConverter converter = new SimpleHeaderConverter();
    record
        .headers()
        .add(
            OLD_KEY,
            converter.toConnectHeader(
                "t", OLD_KEY, "{\"region\":\"east\",\"id\":7}".getBytes(UTF_8)));

    try (CastColumns<SinkRecord> transform = new CastColumns<>()) {
      transform.configure(Map.of("casts", cast));
      Header header = transform.apply(record).headers().lastWithName(OLD_KEY);

      assertThat(header.schema().type()).isEqualTo(Schema.Type.MAP);
      assertThat(converter.fromConnectHeader("t", OLD_KEY, header.schema(), header.value()))
          .asString(UTF_8)
          .isEqualTo(expected);
    }
  }

  @Test
  void aNumberThatTheDefaultConverterMayHaveMadeADateIsRefused() {
    Map<String, Object> row = Map.of("day", "2020-01-02", "id", 8L);
    SinkRecord record = new SinkRecord("t", 0, null, row, null, row, 0);
    byte[] sent = "{\"day\":\"2020-01-02\",\"id\":7}".getBytes(UTF_8);
    record.headers().add(OLD_KEY, new SimpleHeaderConverter().toConnectHeader("t", OLD_KEY, sent));

    try (HashColumns<SinkRecord> transform = new HashColumns<>()) {
      transform.configure(Map.of("columns", "id", "algorithm", "SHA-256"));

      assertThatThrownBy(() -> transform.apply(record))
          .hasMessageContaining("Set header.converter to io.rowsmith.converters.JsonConverter");
    }
  }
}
