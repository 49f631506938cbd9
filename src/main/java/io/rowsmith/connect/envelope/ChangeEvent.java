package io.rowsmith.connect.envelope;

import static io.rowsmith.connect.schema.Containers.member;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.rowsmith.connect.schema.SchemaStorage;
import io.rowsmith.connect.schema.SchemalessStorage;
import io.rowsmith.function.Op;
import io.rowsmith.plan.Event;
import io.rowsmith.plan.TableListener;
import io.rowsmith.type.Text;
import java.util.Objects;
import org.apache.kafka.connect.connector.ConnectRecord;
import org.apache.kafka.connect.header.Header;
import org.jspecify.annotations.Nullable;

/** A record of Connect's as the engine sees it. */
public final class ChangeEvent extends Event {
  private static final String UNWRAPPED_TIME = "__source_ts_ms";

  private final ConnectRecord<?> record;
  private final @Nullable String letter;
  private final SourceTable table;

  /** The letter is that of an envelope's operation, and null for any other record. */
  public ChangeEvent(
      ConnectRecord<?> record, @Nullable String letter, SourceTable table, TableListener listener) {
    super(
        Objects.requireNonNullElse(record.topic(), ""),
        letter == null ? null : Op.ofLetter(letter),
        record.value() == null,
        listener);
    this.table = table;
    this.record = record;
    this.letter = letter;
  }

  /** The letter of the envelope's operation as it is now, or null if the record is no envelope. */
  public @Nullable String envelopeLetter() {
    Op op = envelopeOp();
    return op == null ? null : op == Op.OTHER ? letter : op.letter();
  }

  @Override
  public String op() {
    String given = envelopeLetter();
    if (given == null) {
      given =
          member(record.value(), Debezium.UNWRAPPED_OP) instanceof String field
              ? field
              : header(Debezium.UNWRAPPED_OP);
    }
    return given != null
        ? given
        : Objects.requireNonNullElse(
                BareRow.icebergOp(record.value()),
                isDelete() || isTombstone() ? Op.DELETE : Op.CREATE)
            .letter();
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
    if (record.value() == null) {
      return table.field(field);
    }
    Object value =
        envelopeOp() == null ? null : member(member(record.value(), Debezium.SOURCE), field);
    return value == null ? null : Text.of(SchemalessStorage.FORMAT.decode(value));
  }

  @Override
  public @Nullable Long sourceTime() {
    Object millis =
        envelopeOp() != null
            ? member(member(record.value(), Debezium.SOURCE), "ts_ms")
            : member(record.value(), UNWRAPPED_TIME);
    if (millis instanceof Number number) {
      return number.longValue();
    }
    String header = header(UNWRAPPED_TIME);
    return header != null && header.matches("\\d{1,18}") ? Long.valueOf(header) : null;
  }

  @Override
  public @Nullable Long timestamp() {
    return record.timestamp();
  }

  /** Whether this is the create that Debezium sends when an update changes a row's key. */
  public boolean isUnderNewKey() {
    return record.headers().lastWithName(Debezium.OLD_KEY) != null;
  }
}
