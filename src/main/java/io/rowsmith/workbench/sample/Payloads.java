package io.rowsmith.workbench.sample;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.rowsmith.error.DataFault;
import io.rowsmith.workbench.run.RecordView;
import java.io.IOException;
import java.util.Map;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaAndValue;
import org.apache.kafka.connect.errors.DataException;
import org.apache.kafka.connect.json.JsonConverter;
import org.jspecify.annotations.Nullable;

/** Reads and writes {@code JsonConverter}'s {@code schema} and {@code payload}. */
final class Payloads {
  private final JsonConverter converter = new JsonConverter();
  private final ObjectMapper mapper = new ObjectMapper();
  private final Cache<Object, Schema> schemas =
      Caffeine.newBuilder().maximumSize(1_000).executor(Runnable::run).build();

  Payloads(String decimalFormat) {
    converter.configure(
        Map.of("replace.null.with.default", "false", "decimal.format", decimalFormat), false);
  }

  String write(@Nullable Schema schema, @Nullable Object value) {
    byte[] bytes = converter.fromConnectData("", schema, value);
    return bytes == null ? "null" : new String(bytes, UTF_8);
  }

  /** Throws a {@link DataFault} for a malformed schema, or a payload that does not fit it. */
  SchemaAndValue read(Object schemaJson, @Nullable Object payload, ConverterReading reading) {
    Schema schema = schemas.get(schemaJson, this::schema);
    return new SchemaAndValue(
        schema,
        payload == null ? null : new PayloadReader(reading).value(schema, payload, "payload"));
  }

  private Schema schema(Object json) {
    try {
      return converter.asConnectSchema(mapper.readTree(RecordView.json(json)));
    } catch (IOException | RuntimeException malformed) {
      throw new DataFault(
          "'schema' is not as JsonConverter writes it"
              + (malformed instanceof DataException ? ": " + malformed.getMessage() : ""));
    }
  }
}
