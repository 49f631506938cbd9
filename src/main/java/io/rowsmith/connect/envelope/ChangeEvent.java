package io.rowsmith.connect.envelope;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.rowsmith.connect.schema.SchemaStorage;
import io.rowsmith.connect.schema.SchemalessStorage;
import io.rowsmith.function.Op;
import io.rowsmith.plan.Event;
import io.rowsmith.plan.TableListener;
import io.rowsmith.type.Text;
import java.util.Map;
import java.util.Objects;
import org.apache.kafka.connect.connector.ConnectRecord;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.header.Header;
import org.jspecify.annotations.Nullable;

/** A record as the engine sees it. */
public final class ChangeEvent extends Event {
  /** Where Iceberg's DebeziumTransform puts the facts of a change. */
  static final String ICEBERG = "_cdc";

  private static final String UNWRAPPED_OP = "__op";

  private final ConnectRecord<?> record;
  private final @Nullable String letter;

  public ChangeEvent(ConnectRecord<?> record, @Nullable String op, TableListener tally) {
    super(
        Objects.requireNonNullElse(record.topic(), ""), op == null ? null : Op.ofLetter(op), tally);
    this.letter = op;
    this.record = record;
  }

  @Override
  public String op() {
    String op = envelopeLetter();
    if (op == null) {
      op =
          member(record.value(), UNWRAPPED_OP) instanceof String field
              ? field
              : header(UNWRAPPED_OP);
    }
    op = op != null ? op : icebergOp(record.value());
    return op != null ? op : isDelete() ? "d" : "c";
  }

  /** Debezium's letter for the update or delete that a row of Iceberg's transform is, or null. */
  static @Nullable String icebergOp(@Nullable Object row) {
    Object op = member(member(row, ICEBERG), "op");
    return "D".equals(op) ? "d" : "U".equals(op) ? "u" : null;
  }

  /** The envelope's operation as it is to be written, or null. */
  public @Nullable String envelopeLetter() {
    Op op = envelopeOp();
    return op == null || op == Op.OTHER ? letter : op.letter();
  }

  @Override
  public @Nullable String header(String name) {
    Header header = record.headers().lastWithName(name);
    if (header == null || header.value() == null) {
      return null;
    }
    Object value =
        (header.schema() == null ? SchemalessStorage.FORMAT : new SchemaStorage(header.schema()))
            .decode(header.value());
    return value instanceof byte[] bytes ? new String(bytes, UTF_8) : Text.of(value);
  }

  @Override
  public @Nullable String source(String field) {
    Object value = envelopeOp() == null ? null : member(member(record.value(), "source"), field);
    return value == null ? null : Text.of(SchemalessStorage.FORMAT.decode(value));
  }

  @Override
  public @Nullable Long timestamp() {
    return record.timestamp();
  }

  /** Whether this is the create that Debezium sends when an update changes a row's key. */
  boolean isUnderNewKey() {
    return record.headers().lastWithName(KeyHeaders.OLD_KEY) != null;
  }

  /** A field of a Struct or an entry of a Map, or null. */
  public static @Nullable Object member(@Nullable Object container, String name) {
    if (container instanceof Struct struct) {
      return struct.schema().field(name) == null ? null : struct.getWithoutDefault(name);
    }
    return container instanceof Map<?, ?> map ? map.get(name) : null;
  }
}
