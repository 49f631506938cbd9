package io.rowsmith.connect.envelope;

import io.rowsmith.function.Op;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaAndValue;
import org.apache.kafka.connect.data.SchemaBuilder;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.data.Values;
import org.jspecify.annotations.Nullable;

/** Makes change events for the tools that try rules on rows of their own. */
public final class MadeEvents {
  private MadeEvents() {}

  /** A change event as Debezium writes it, with the least of its {@code source} block. */
  public static SchemaAndValue of(String topic, Op op, Images images) {
    return of(topic, op, images, Map.of());
  }

  /** The same with more fields in its {@code source}: text, whole numbers, booleans or nulls. */
  public static SchemaAndValue of(
      String topic, Op op, Images images, Map<String, @Nullable Object> facts) {
    Map<String, @Nullable Object> source = new LinkedHashMap<>();
    source.put(Debezium.CONNECTOR, "test");
    source.put("table", topic.substring(topic.lastIndexOf('.') + 1));
    source.putAll(facts);
    Map<String, @Nullable Object> fields = new LinkedHashMap<>();
    fields.put(Debezium.BEFORE, images.before());
    fields.put(Debezium.AFTER, images.after());
    fields.put(Debezium.SOURCE, source);
    fields.put(Debezium.OP, op.letter());
    if (images.schema() == null) {
      return new SchemaAndValue(null, fields);
    }
    SchemaBuilder sourceSchema = SchemaBuilder.struct();
    source.forEach(
        (name, fact) ->
            sourceSchema.field(
                name, fact == null ? Schema.OPTIONAL_STRING_SCHEMA : Values.inferSchema(fact)));
    Struct sourceStruct = new Struct(sourceSchema.build());
    source.forEach(sourceStruct::put);
    fields.put(Debezium.SOURCE, sourceStruct);
    Struct envelope =
        new Struct(
            SchemaBuilder.struct()
                .name(topic + ".Envelope")
                .field(Debezium.BEFORE, images.schema())
                .field(Debezium.AFTER, images.schema())
                .field(Debezium.SOURCE, sourceStruct.schema())
                .field(Debezium.OP, Schema.STRING_SCHEMA)
                .build());
    fields.forEach(envelope::put);
    return new SchemaAndValue(envelope.schema(), envelope);
  }
}
