package io.rowsmith.connect;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.rowsmith.connect.envelope.RecordKind;
import io.rowsmith.connect.schema.LogicalTypes;
import io.rowsmith.connect.schema.SchemaStorage;
import io.rowsmith.connect.schema.SchemalessStorage;
import io.rowsmith.error.BindFault;
import io.rowsmith.plan.Storage;
import io.rowsmith.type.Type;
import java.util.Objects;
import org.apache.kafka.connect.connector.ConnectRecord;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaBuilder;
import org.jspecify.annotations.Nullable;

/** The engine's reading of Connect's data, for tools that show records or make them. */
public final class Inspection {
  private static final Cache<Schema, Storage> FORMATS =
      Caffeine.newBuilder().weakKeys().maximumSize(10_000).executor(Runnable::run).build();

  private Inspection() {}

  /** How values of a schema, or of none, are typed, decoded and encoded. */
  public static Storage format(@Nullable Schema schema) {
    return schema == null ? SchemalessStorage.FORMAT : FORMATS.get(schema, SchemaStorage::new);
  }

  /** The schema that values of a type are written in. */
  public static SchemaBuilder schema(Type type) {
    return LogicalTypes.builder(type);
  }

  /** Whether the record is a Debezium change event, with {@code before} and {@code after}. */
  public static boolean isEnvelope(ConnectRecord<?> record) {
    return form(record) == RecordKind.ENVELOPE;
  }

  /** Whether the record is a heartbeat, transaction marker, schema change or logical message. */
  public static boolean isControl(ConnectRecord<?> record) {
    return form(record) == RecordKind.CONTROL;
  }

  private static @Nullable RecordKind form(ConnectRecord<?> record) {
    String topic = Objects.requireNonNullElse(record.topic(), "");
    try {
      return record.valueSchema() == null
          ? RecordKind.of(record.value(), record.key(), topic)
          : RecordKind.of(record.valueSchema(), topic);
    } catch (BindFault noRow) {
      return null;
    }
  }
}
