package io.rowsmith.connect.envelope;

import static io.rowsmith.connect.schema.Containers.member;

import io.rowsmith.connect.schema.Containers;
import io.rowsmith.connect.schema.Schemas;
import io.rowsmith.rule.TableName;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.kafka.connect.connector.ConnectRecord;
import org.apache.kafka.connect.data.Schema;
import org.jspecify.annotations.Nullable;

/**
 * Knows the records that Debezium writes about itself. They pass every rule, so field names alone
 * never make a record one of them.
 */
public final class ControlRecords {
  private static final List<String> SCHEMA_NAMES =
      List.of(
          ".Heartbeat",
          ".TransactionMetadataValue",
          ".SchemaChangeValue",
          ".MessageValue",
          ".Notification");
  private static final Pattern TRANSACTION_TOPIC = Pattern.compile("(.*[._-])?transaction");
  private static final Pattern TRANSACTION_FIELD =
      Pattern.compile("status|id|event_count|data_collections|ts_\\w+|transaction_\\w+");
  private static final String DETAILS = "additional_data";
  private static final Set<String> NOTIFICATION_FIELDS =
      Set.of("id", "type", "aggregate_type", DETAILS, "timestamp");
  private static final Set<String> KEYS_OF_ROWS = Set.of("last_processed_key", "maximum_key");

  private static final Set<String> SIGNAL_COLUMNS = Set.of("id", "type", "data");
  private static final Set<String> SIGNAL_FIELDS = Set.of("_id", "id", "type", "data", "payload");
  private static final Pattern SIGNAL_TABLE = Pattern.compile("(?i).*(debezium|dbz)_?signal[^.]*");
  private static final Pattern SIGNAL_TYPE =
      Pattern.compile("(execute|stop|pause|resume)-snapshot|snapshot-window-(open|close)");
  private static final Pattern WATERMARK_ID = Pattern.compile("[0-9a-f-]{36}-(open|close)");

  private ControlRecords() {}

  static boolean isControl(Schema struct, String topic) {
    String name = String.valueOf(struct.name());
    Schema connector = Schemas.member(Schemas.member(struct, Debezium.SOURCE), Debezium.CONNECTOR);
    return (name.startsWith("io.debezium.") && SCHEMA_NAMES.stream().anyMatch(name::endsWith))
        || isControl(Schemas.names(struct), connector != null, topic);
  }

  static boolean isControl(Map<?, ?> value, @Nullable Object key, String topic) {
    boolean hasSource = member(value.get(Debezium.SOURCE), Debezium.CONNECTOR) != null;
    return isControl(value.keySet(), hasSource, topic)
        || (value.size() == 1 && value.containsKey("ts_ms") && member(key, "serverName") != null)
        || (value.get(DETAILS) instanceof Map<?, ?> details
            && NOTIFICATION_FIELDS.containsAll(value.keySet())
            && (details.containsKey("connector_name")
                || String.valueOf(value.get("aggregate_type")).endsWith(" Snapshot")));
  }

  private static boolean isControl(Collection<?> fields, boolean hasSource, String topic) {
    if (hasSource) {
      return !fields.contains(Debezium.AFTER)
          && !fields.contains(Debezium.BEFORE)
          && (fields.contains("ddl")
              || fields.contains("tableChanges")
              || (fields.contains(Debezium.OP) && fields.contains("message")));
    }
    return fields.size() == 1
        ? fields.contains("ts_ms") && topic.contains("heartbeat")
        : fields.contains("data_collections")
            && TRANSACTION_TOPIC.matcher(topic).matches()
            && fields.stream().allMatch(name -> TRANSACTION_FIELD.matcher("" + name).matches());
  }

  /** A snapshot's notification shows how far it is by the keys of rows, which may be hidden. */
  public static <R extends ConnectRecord<R>> R withoutKeysOfRows(R record) {
    if (!(member(record.value(), DETAILS) instanceof Map<?, ?> details)
        || KEYS_OF_ROWS.stream().noneMatch(details::containsKey)) {
      return record;
    }
    Map<?, ?> rest = Containers.only(details, name -> !KEYS_OF_ROWS.contains(name));
    Object value = Containers.with(record.value(), DETAILS, rest);
    return record.newRecord(
        record.topic(),
        record.kafkaPartition(),
        record.keySchema(),
        record.key(),
        record.valueSchema(),
        value,
        record.timestamp());
  }

  /** Whether rows of this schema, or of none, can be those of a signalling table. */
  public static boolean mayHoldSignals(@Nullable Schema row) {
    return row == null || hasSignalColumns(Schemas.names(row));
  }

  /** Whether a record is a change to the table through which Debezium is sent commands. */
  public static boolean isSignal(ConnectRecord<?> record, Envelope envelope, TableName table) {
    Object value = record.value();
    Object row = envelope.images(value).newest();
    if (row instanceof String document) {
      return isSignalDocument(document, table);
    }
    if (!(member(value == null ? record.key() : row, "id") instanceof String id)
        || (row instanceof Map<?, ?> map && !hasSignalColumns(map.keySet()))) {
      return false;
    }
    return (member(row, "type") instanceof String type && SIGNAL_TYPE.matcher(type).matches())
        || WATERMARK_ID.matcher(id).matches()
        || SIGNAL_TABLE.matcher(table.shortName()).matches();
  }

  private static boolean isSignalDocument(String text, TableName table) {
    boolean isNamed = SIGNAL_TABLE.matcher(table.shortName()).matches();
    return (isNamed || text.contains("snapshot"))
        && DocumentForm.MONGO.parsed(text) instanceof Map<?, ?> document
        && SIGNAL_FIELDS.containsAll(document.keySet())
        && document.get("type") instanceof String type
        && (isNamed || SIGNAL_TYPE.matcher(type).matches());
  }

  private static boolean hasSignalColumns(Collection<?> names) {
    return names.contains("type")
        && names.stream()
            .allMatch(name -> SIGNAL_COLUMNS.contains("" + name) || ("" + name).startsWith("__"));
  }
}
