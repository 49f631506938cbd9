package io.rowsmith.connect.envelope;

import static io.rowsmith.connect.schema.Containers.member;

import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaAndValue;
import org.jspecify.annotations.Nullable;

/** Debezium's change event without a schema. */
final class MapEnvelope implements Envelope {
  @Override
  public @Nullable Schema rowSchema() {
    return null;
  }

  @Override
  public @Nullable String letter(@Nullable Object value) {
    return (String) member(value, Debezium.OP);
  }

  @Override
  public Images images(@Nullable Object value) {
    return new Images(null, member(value, Debezium.BEFORE), member(value, Debezium.AFTER));
  }

  @Override
  public EnvelopeWriter writer() {
    TypedEnvelopes typed = new TypedEnvelopes();
    return (read, letter, images) ->
        read instanceof Map<?, ?> map && images.schema() != null
            ? typed.write(map, letter, images)
            : write(read, letter, images);
  }

  private static SchemaAndValue write(
      @Nullable Object read, @Nullable String letter, Images images) {
    if (read == null) {
      return SchemaAndValue.NULL;
    }
    Map<Object, @Nullable Object> envelope = new LinkedHashMap<>((Map<?, ?>) read);
    envelope.put(Debezium.OP, letter);
    if (images.before() != null || envelope.containsKey(Debezium.BEFORE)) {
      envelope.put(Debezium.BEFORE, images.before());
    }
    if (images.after() != null || envelope.containsKey(Debezium.AFTER)) {
      envelope.put(Debezium.AFTER, images.after());
    }
    return new SchemaAndValue(null, envelope);
  }
}
