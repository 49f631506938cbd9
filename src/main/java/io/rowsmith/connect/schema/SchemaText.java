package io.rowsmith.connect.schema;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.rowsmith.converters.JsonConverter;
import io.rowsmith.error.BindFault;
import java.util.Map;
import org.apache.kafka.connect.data.Schema;

/** An optional schema as the JSON that converters write for it, to travel in a parameter. */
final class SchemaText {
  private static final String START = "{\"schema\":";
  private static final String END = ",\"payload\":null}";

  private SchemaText() {}

  static String write(Schema schema) {
    String message =
        new String(requireNonNull(converter().fromConnectData("", schema, null)), UTF_8);
    return message.substring(START.length(), message.length() - END.length());
  }

  static Schema read(String text) {
    try {
      return requireNonNull(
          converter().toConnectData("", (START + text + END).getBytes(UTF_8)).schema());
    } catch (RuntimeException malformed) {
      throw new BindFault(
          "the schema's note of its original type is damaged. Check the transforms and converters that it has passed");
    }
  }

  private static JsonConverter converter() {
    JsonConverter converter = new JsonConverter();
    converter.configure(Map.of(), false);
    return converter;
  }
}
