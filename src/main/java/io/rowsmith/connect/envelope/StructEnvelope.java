package io.rowsmith.connect.envelope;

import io.rowsmith.connect.schema.Schemas;
import org.apache.kafka.connect.data.Field;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.Struct;
import org.jspecify.annotations.Nullable;

/** Debezium's change event with a schema. It may lack its operation, or one of its images. */
final class StructEnvelope implements Envelope {
  private final Schema schema;
  private final Schema row;
  private final @Nullable Field before;
  private final @Nullable Field after;
  private final @Nullable Field op;

  StructEnvelope(Schema schema) {
    this.schema = schema;
    before = field(schema, Debezium.BEFORE);
    after = field(schema, Debezium.AFTER);
    op = field(schema, Debezium.OP);
    row = schema.field(after != null ? Debezium.AFTER : Debezium.BEFORE).schema();
  }

  private static @Nullable Field field(Schema schema, String name) {
    return schema.field(name) == null ? null : Schemas.withoutDefault(schema.field(name));
  }

  private static @Nullable Object get(@Nullable Object value, @Nullable Field field) {
    return value == null || field == null ? null : ((Struct) value).get(field);
  }

  @Override
  public Schema rowSchema() {
    return row;
  }

  @Override
  public @Nullable String letter(@Nullable Object value) {
    return (String) get(value, op);
  }

  @Override
  public Images images(@Nullable Object value) {
    return new Images(row, get(value, before), get(value, after));
  }

  @Override
  public EnvelopeWriter writer() {
    return new StructEnvelopeWriter(schema, row);
  }
}
