package io.rowsmith.connect.schema;

import io.rowsmith.type.Casts;
import io.rowsmith.type.Epochs;
import io.rowsmith.type.Infinity;
import io.rowsmith.type.Iso;
import io.rowsmith.type.Kind;
import io.rowsmith.type.Limits;
import io.rowsmith.type.TimeOfDay;
import io.rowsmith.type.Type;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Date;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.Struct;

/** How Connect and Debezium store each type, and how to get to and from its decoded values. */
enum Encoding {
  SAME,
  INT8,
  INT16,
  INT32,
  BYTES,
  DECIMAL,
  VARIABLE_DECIMAL,
  CONNECT_DATE,
  CONNECT_TIME,
  CONNECT_TIMESTAMP,
  EPOCH_DAYS,
  TIME_COUNT,
  TIMESTAMP_COUNT,
  ISO_TEXT,
  TIME_FIELDS,
  ARRAY,
  MAP,
  STRUCT;

  private static final long MILLIS_PER_DAY = 86_400_000L;

  /** Debezium spells infinity as a date of this year or beyond, later than any of PostgreSQL's. */
  private static final int INFINITE_YEAR = 5_877_611;

  /** For a scalar. Throws a {@link DataFault} for a stored value that is none of its type. */
  Object decode(Object stored, Type type) {
    return switch (this) {
      case INT8, INT16, INT32 -> ((Number) stored).longValue();
      case BYTES -> bytes(stored);
      case DECIMAL -> Casts.exact(stored, Type.decimal(type.scale()));
      case VARIABLE_DECIMAL -> variableDecimal((Struct) stored);
      case CONNECT_DATE -> Epochs.dateOfMillis(((Date) stored).getTime());
      case CONNECT_TIME -> Epochs.time(((Date) stored).getTime(), 3);
      case CONNECT_TIMESTAMP -> Epochs.instant(((Date) stored).getTime(), 3);
      case EPOCH_DAYS -> Epochs.date((Integer) stored);
      case TIME_COUNT -> Epochs.time(((Number) stored).longValue(), type.scale());
      case TIMESTAMP_COUNT -> Epochs.timestamp((Long) stored, type.scale());
      case ISO_TEXT -> isoText((String) stored, type);
      case TIME_FIELDS -> StructuredTime.read((Struct) stored, type);
      default -> stored;
    };
  }

  /** For a scalar. */
  Object encode(Object value, Type type, Schema schema) {
    return switch (this) {
      case INT8 -> ((Long) value).byteValue();
      case INT16 -> ((Long) value).shortValue();
      case INT32 -> ((Long) value).intValue();
      case VARIABLE_DECIMAL ->
          new Struct(schema)
              .put("scale", ((BigDecimal) value).scale())
              .put("value", ((BigDecimal) value).unscaledValue().toByteArray());
      case CONNECT_DATE -> new Date(Epochs.storedDays((LocalDate) value) * MILLIS_PER_DAY);
      case CONNECT_TIME -> new Date(((TimeOfDay) value).nanos() / Epochs.nanosPerUnit(3));
      case CONNECT_TIMESTAMP -> new Date(Epochs.storedCount(value, 3));
      case EPOCH_DAYS -> Epochs.storedDays((LocalDate) value);
      case TIME_COUNT -> timeCount((TimeOfDay) value, type);
      case TIMESTAMP_COUNT -> Epochs.storedCount(value, type.scale());
      case ISO_TEXT ->
          Iso.format(value)
              + (type.kind() == Kind.ZONED_TIME || type.kind() == Kind.ZONED_TIMESTAMP ? "" : "Z");
      case TIME_FIELDS -> StructuredTime.write(value, schema);
      default -> value;
    };
  }

  private static Object isoText(String text, Type type) {
    Object value = Casts.implicit(Iso.parse(text), type);
    if (value instanceof LocalDate date && date.toEpochDay() == Epochs.MISSIGNED_DAYS) {
      return Infinity.MISSIGNED;
    }
    int year =
        value instanceof LocalDate date
            ? date.getYear()
            : value instanceof LocalDateTime time ? time.getYear() : 0;
    return Math.abs(year) >= INFINITE_YEAR ? Infinity.of(Integer.signum(year), type) : value;
  }

  private static Object timeCount(TimeOfDay time, Type type) {
    long count = time.nanos() / Epochs.nanosPerUnit(type.scale());
    return type.scale() == 3 ? (Object) (int) count : (Object) count;
  }

  private static BigDecimal variableDecimal(Struct struct) {
    byte[] digits = bytes(struct.get("value"));
    return Limits.checkDigits(
        new BigDecimal(
            digits.length == 0 ? BigInteger.ZERO : new BigInteger(digits),
            struct.getInt32("scale")));
  }

  /** A buffer's remaining bytes, read without moving its position. */
  static byte[] bytes(Object stored) {
    if (stored instanceof ByteBuffer buffer) {
      byte[] bytes = new byte[buffer.remaining()];
      buffer.duplicate().get(bytes);
      return bytes;
    }
    return (byte[]) stored;
  }
}
