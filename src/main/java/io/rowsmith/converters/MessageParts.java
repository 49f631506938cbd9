package io.rowsmith.converters;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParser;
import java.io.IOException;

/** Where the two parts of {@code {"schema":...,"payload":...}} lie in a message. */
record MessageParts(ByteRange schema, ByteRange payload) {
  /** What a converter writes before the schema. */
  static final ByteRange OPENING = ByteRange.of("{\"schema\":".getBytes(UTF_8));

  /** What a converter writes between the schema and the payload. */
  static final ByteRange MIDDLE = ByteRange.of(",\"payload\":".getBytes(UTF_8));

  private static final byte[] CLOSING = {'}'};
  private static final JsonStreams STREAMS = new JsonStreams(JsonStreams.DEPTH + 1);

  /** Collects a schema, and gives all that precedes the payload. */
  static MessageBuffer aroundSchema() {
    return new MessageBuffer(OPENING.bytes(), MIDDLE.bytes());
  }

  /** Collects a payload, and gives the whole message. */
  static MessageBuffer aroundPayload(byte[] head) {
    return new MessageBuffer(head, CLOSING);
  }

  /** Finds the parts in any order and layout, which takes a pass over the whole message. */
  static MessageParts scan(byte[] message) {
    return STREAMS.read("the message", ByteRange.of(message), json -> scan(json, message));
  }

  private static MessageParts scan(JsonParser json, byte[] message) throws IOException {
    if (!json.isExpectedStartObjectToken()) {
      throw notAnEnvelope();
    }
    if (json.currentLocation().getByteOffset() < 0) {
      // Jackson counts bytes only in UTF-8.
      return scan(
          STREAMS.write("", new MessageBuffer(), utf8 -> utf8.copyCurrentStructureExact(json)));
    }
    ByteRange schema = null;
    ByteRange payload = null;
    for (String name = json.nextFieldName(); name != null; name = json.nextFieldName()) {
      if (name.equals("schema") && schema == null) {
        schema = nextValue(json, message);
      } else if (name.equals("payload") && payload == null) {
        payload = nextValue(json, message);
      } else {
        throw notAnEnvelope();
      }
    }
    if (schema == null || payload == null) {
      throw notAnEnvelope();
    }
    return new MessageParts(schema, payload);
  }

  private static ByteRange nextValue(JsonParser json, byte[] message) throws IOException {
    json.nextToken();
    int from = (int) json.currentTokenLocation().getByteOffset();
    json.skipChildren().finishToken();
    return new ByteRange(message, from, (int) json.currentLocation().getByteOffset());
  }

  private static ConversionFault notAnEnvelope() {
    return new ConversionFault(
        "is not an object of exactly \"schema\" and \"payload\"."
            + " For plain JSON, set schemas.enable=false or give schema.content");
  }
}
