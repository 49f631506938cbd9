package io.rowsmith.dev.stack;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.NullNode;
import java.io.UncheckedIOException;
import java.util.Map;

/** A record of a topic, as UTF-8 text. The key, the value and a header's value may be null. */
public record Message(String key, String value, Map<String, String> headers) {
  private static final ObjectMapper JSON =
      new ObjectMapper().enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS);

  /** The key as JSON, without the schema that {@code JsonConverter} may have put around it. */
  public JsonNode keyPayload() {
    return payload(key);
  }

  /** The value as JSON, without the schema that {@code JsonConverter} may have put around it. */
  public JsonNode valuePayload() {
    return payload(value);
  }

  private static JsonNode payload(String text) {
    try {
      JsonNode json = text == null ? NullNode.getInstance() : JSON.readTree(text);
      return json.has("schema") && json.has("payload") ? json.get("payload") : json;
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }
}
