package io.rowsmith.dev.bench;

import io.rowsmith.converters.JsonConverter;
import io.rowsmith.dev.bench.Workloads.Workload;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaAndValue;
import org.apache.kafka.connect.source.SourceRecord;
import org.apache.kafka.connect.storage.Converter;

/**
 * A JSON converter's work on the values of update envelopes. Bytes travel in a ByteBuffer, so that
 * the two sides' results can be compared.
 */
final class ConverterWorkloads {
  private ConverterWorkloads() {}

  static Workload writing(boolean ours, boolean schemas) {
    return new Workload(Rows.updates(20), writer(converter(ours, schemas)));
  }

  static Workload reading(boolean ours, boolean schemas) {
    Converter converter = converter(ours, schemas);
    return new Workload(
        Arrays.stream(Rows.updates(20))
            .map(writer(converter(false, schemas)))
            .toArray(SourceRecord[]::new),
        record -> {
          SchemaAndValue data =
              converter.toConnectData(record.topic(), ((ByteBuffer) record.value()).array());
          return withValue(record, data.schema(), data.value());
        });
  }

  private static UnaryOperator<SourceRecord> writer(Converter converter) {
    return record -> {
      byte[] json = converter.fromConnectData(record.topic(), record.valueSchema(), record.value());
      return withValue(record, Schema.BYTES_SCHEMA, ByteBuffer.wrap(json));
    };
  }

  private static SourceRecord withValue(SourceRecord record, Schema schema, Object value) {
    return new SourceRecord(null, null, record.topic(), schema, value);
  }

  private static Converter converter(boolean ours, boolean schemas) {
    Converter converter =
        ours ? new JsonConverter() : new org.apache.kafka.connect.json.JsonConverter();
    converter.configure(Map.of("schemas.enable", schemas), false);
    return converter;
  }
}
