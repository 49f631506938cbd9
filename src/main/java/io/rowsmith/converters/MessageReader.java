package io.rowsmith.converters;

import io.rowsmith.converters.KnownSchemas.Known;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaAndValue;
import org.apache.kafka.connect.errors.DataException;
import org.jspecify.annotations.Nullable;

/** Reads a whole message: finds its schema, and streams its payload into a Connect value. */
final class MessageReader {
  private final JsonStreams streams = new JsonStreams(JsonStreams.DEPTH);
  private final ConverterOptions options;
  private final KnownSchemas schemas;
  private final ValueReader barePayloads;

  MessageReader(ConverterOptions options) {
    this.options = options;
    schemas = new KnownSchemas(options);
    barePayloads = ValueReader.of(options.fixedSchema(), options.replaceNulls());
  }

  SchemaAndValue read(byte[] message) {
    try {
      if (!options.schemas() || options.fixedSchema() != null) {
        return payload(ByteRange.of(message), options.fixedSchema(), barePayloads);
      }
      SchemaAndValue data = afterKnownSchema(message);
      if (data != null) {
        return data;
      }
      MessageParts envelope = MessageParts.scan(message);
      Known known = schemas.read(envelope.schema());
      return payload(envelope.payload(), known.schema(), known.reader());
    } catch (ConversionFault fault) {
      throw new DataException("Cannot read JSON: " + fault.describe());
    }
  }

  /** Reads a message that is laid out as converters write it, and whose schema was seen before. */
  private @Nullable SchemaAndValue afterKnownSchema(byte[] message) {
    ByteRange rest = new ByteRange(message, 0, message.length - 1);
    if (!rest.startsWith(MessageParts.OPENING) || message[rest.to()] != '}') {
      return null;
    }
    rest = rest.after(MessageParts.OPENING);
    Known known = schemas.atStartOf(rest);
    if (known == null || !rest.after(known.json()).startsWith(MessageParts.MIDDLE)) {
      return null;
    }
    rest = rest.after(known.json()).after(MessageParts.MIDDLE);
    try {
      SchemaAndValue data = payload(rest, known.schema(), known.reader());
      // No bytes at all also read as NULL, which only the scan can tell apart.
      return data.value() == null ? null : data;
    } catch (ConversionFault inPayloadOrAfterIt) {
      // The scan will say which, in the same words as for a schema that is new.
      return null;
    }
  }

  private SchemaAndValue payload(ByteRange json, @Nullable Schema schema, ValueReader reader) {
    return new SchemaAndValue(schema, streams.<@Nullable Object>read("payload", json, reader));
  }
}
