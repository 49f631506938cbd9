package io.rowsmith.converters;

import java.util.ArrayDeque;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Queue;
import java.util.concurrent.ConcurrentSkipListMap;
import org.apache.kafka.connect.data.Schema;
import org.jspecify.annotations.Nullable;

/**
 * The schemas read so far, in the order of their JSON's bytes. No whole JSON object is the start of
 * another, so the schema that some bytes start with is the last one at or before them. That finds
 * it without parsing, and without knowing where it ends. The oldest are forgotten first.
 */
final class KnownSchemas {
  record Known(ByteRange json, @Nullable Schema schema, ValueReader reader) {}

  private final NavigableMap<ByteRange, Known> byJson =
      new ConcurrentSkipListMap<>(ByteRange::compare);
  private final Queue<ByteRange> byAge = new ArrayDeque<>();
  private final ConverterOptions options;
  private long bytes;

  KnownSchemas(ConverterOptions options) {
    this.options = options;
  }

  @Nullable Known atStartOf(ByteRange text) {
    Map.Entry<ByteRange, Known> nearest = byJson.floorEntry(text);
    return nearest != null && text.startsWith(nearest.getKey()) ? nearest.getValue() : null;
  }

  Known read(ByteRange json) {
    Known known = byJson.get(json);
    if (known == null) {
      Schema schema = new SchemaReader(options.replaceNulls()).read(json);
      known = new Known(json.copy(), schema, ValueReader.of(schema, options.replaceNulls()));
      remember(known);
    }
    return known;
  }

  private synchronized void remember(Known known) {
    if (byJson.putIfAbsent(known.json(), known) == null) {
      byAge.add(known.json());
      bytes += known.json().length();
    }
    while (byAge.size() > Math.max(options.cacheSize(), 1)
        || bytes > ConverterOptions.CACHE_BYTES) {
      ByteRange oldest = byAge.remove();
      byJson.remove(oldest);
      bytes -= oldest.length();
    }
  }
}
