package io.rowsmith.connect.schema;

import static io.rowsmith.connect.schema.Containers.member;

import io.rowsmith.error.DataFault;
import io.rowsmith.type.Epochs;
import io.rowsmith.type.Infinity;
import io.rowsmith.type.Kind;
import io.rowsmith.type.TimeOfDay;
import io.rowsmith.type.Type;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.Struct;
import org.jspecify.annotations.Nullable;

/**
 * Debezium's dates and times under {@code time.precision.mode=structured}: a field for each part.
 */
final class StructuredTime {
  private static final String SPECIAL = "specialValue";
  private static final String OFFSET = "offsetSeconds";
  private static final String FUTURE = "POSITIVE_INFINITY";
  private static final String PAST = "NEGATIVE_INFINITY";
  private static final long NANOS_PER_SECOND = 1_000_000_000L;

  private StructuredTime() {}

  /**
   * Throws a {@link DataFault} if the parts make no date or time, as MySQL's zero date does not.
   */
  static Object read(Struct parts, Type type) {
    Object special = member(parts, SPECIAL);
    if (FUTURE.equals(special) || PAST.equals(special)) {
      return Infinity.of(FUTURE.equals(special) ? 1 : -1, type);
    }
    try {
      if (type.isTimeOfDay()) {
        return new TimeOfDay(nanosOfDay(parts), type.kind() == Kind.TIME ? null : offset(parts));
      }
      LocalDate date = LocalDate.of(part(parts, "year"), part(parts, "month"), part(parts, "day"));
      if (type.kind() == Kind.DATE) {
        return date;
      }
      LocalDateTime local = date.atStartOfDay().plusNanos(nanosOfDay(parts));
      return type.kind() == Kind.LOCAL_TIMESTAMP ? local : local.atOffset(offset(parts));
    } catch (DateTimeException impossible) {
      throw new DataFault(
          "the value's parts make no real date or time. Correct the row at the source, or set on.error=null");
    }
  }

  private static long nanosOfDay(Struct parts) {
    long seconds =
        part(parts, "hour") * 3_600L + part(parts, "minute") * 60L + part(parts, "second");
    return Epochs.time(seconds * NANOS_PER_SECOND + part(parts, "nanos"), 9).onClock().nanos();
  }

  private static ZoneOffset offset(Struct parts) {
    return ZoneOffset.ofTotalSeconds(part(parts, OFFSET));
  }

  private static int part(Struct parts, String name) {
    return member(parts, name) instanceof Number number ? number.intValue() : 0;
  }

  /** Fills the fields that the schema has. */
  static Struct write(Object value, Schema schema) {
    Map<String, Object> parts = new HashMap<>();
    if (value instanceof TimeOfDay time) {
      putTime(parts, time.nanos(), time.offset());
    } else {
      OffsetDateTime time = Epochs.zoned(Infinity.refuse(value));
      parts.put("year", time.getYear());
      parts.put("month", (byte) time.getMonthValue());
      parts.put("day", (byte) time.getDayOfMonth());
      putTime(parts, time.toLocalTime().toNanoOfDay(), time.getOffset());
    }
    Struct struct = new Struct(schema);
    schema.fields().forEach(field -> struct.put(field, parts.get(field.name())));
    return struct;
  }

  private static void putTime(Map<String, Object> parts, long nanos, @Nullable ZoneOffset offset) {
    long seconds = nanos / NANOS_PER_SECOND;
    parts.put("hour", (byte) (seconds / 3_600));
    parts.put("minute", (byte) (seconds / 60 % 60));
    parts.put("second", (byte) (seconds % 60));
    parts.put("nanos", (int) (nanos % NANOS_PER_SECOND));
    parts.put(OFFSET, offset == null ? 0 : offset.getTotalSeconds());
  }
}
