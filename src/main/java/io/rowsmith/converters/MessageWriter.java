package io.rowsmith.converters;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.errors.DataException;
import org.jspecify.annotations.Nullable;

/**
 * Writes a whole message: the payload, after the cached JSON of its schema if that is asked for.
 */
final class MessageWriter {
  private final JsonStreams streams = new JsonStreams(JsonStreams.DEPTH);
  private final boolean withSchemas;
  private final ValueWriter values;
  private final SchemaWriter schemas;
  private final LoadingCache<Schema, byte[]> heads;
  private final byte[] schemalessHead;

  /** Read and written without a lock: it is immutable, and is checked before it is used. */
  private @Nullable SchemaHead last;

  @SuppressWarnings("ArrayRecordComponent")
  private record SchemaHead(Schema schema, byte[] json) {}

  MessageWriter(ConverterOptions options) {
    withSchemas = options.schemas();
    values = new ValueWriter(options);
    schemas = new SchemaWriter(values);
    LoadingCache<Schema, byte[]> byEquality = bounded(options).build(this::writeHead);
    // Weak keys go by identity. Without them, a connector that has built an equal schema anew
    // would pay for a deep comparison with the old one on every record.
    heads = bounded(options).weakKeys().build(byEquality::get);
    schemalessHead = writeHead(null);
  }

  private static Caffeine<Schema, byte[]> bounded(ConverterOptions options) {
    // A least weight for each entry makes the one bound hold for their number too.
    int leastWeight = ConverterOptions.CACHE_BYTES / Math.max(options.cacheSize(), 1);
    return Caffeine.newBuilder()
        .maximumWeight(ConverterOptions.CACHE_BYTES)
        .executor(Runnable::run)
        .weigher((Schema schema, byte[] json) -> Math.max(json.length, leastWeight));
  }

  byte[] write(@Nullable Schema schema, @Nullable Object value) {
    try {
      MessageBuffer message =
          withSchemas
              ? MessageParts.aroundPayload(schema == null ? schemalessHead : head(schema))
              : new MessageBuffer();
      return streams.write("payload", message, json -> values.write(json, schema, value));
    } catch (ConversionFault fault) {
      throw new DataException("Cannot write JSON: " + fault.describe());
    }
  }

  @SuppressWarnings("ReferenceEquality")
  private byte[] head(Schema schema) {
    SchemaHead known = last;
    if (known == null || known.schema != schema) {
      known = new SchemaHead(schema, heads.get(schema));
      last = known;
    }
    return known.json;
  }

  private byte[] writeHead(@Nullable Schema schema) {
    return streams.write(
        "schema", MessageParts.aroundSchema(), json -> schemas.write(json, schema));
  }
}
