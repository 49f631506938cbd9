package io.rowsmith.type.date;

import io.rowsmith.error.DataFault;
import io.rowsmith.type.Infinity;
import io.rowsmith.type.TimeOfDay;
import io.rowsmith.type.Type;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.Objects;

/** Reads a value's calendar and clock at its own offset, where a date counts as its midnight. */
public final class Clocks {
  private Clocks() {}

  /** The day, or a {@link DataFault} for a time of day. */
  public static LocalDate date(Object temporal) {
    return temporal instanceof LocalDate date ? date : local(temporal).toLocalDate();
  }

  /** The day and time, or a {@link DataFault} for a time of day. */
  public static LocalDateTime local(Object temporal) {
    if (temporal instanceof LocalDateTime local) {
      return local;
    }
    if (temporal instanceof OffsetDateTime zoned) {
      return zoned.toLocalDateTime();
    }
    if (temporal instanceof LocalDate date) {
      return date.atStartOfDay();
    }
    throw noDate();
  }

  public static DataFault noDate() {
    return new DataFault(
        "a time of day has no date to write. Convert it to a time, or to a format such as HH:mm:ss");
  }

  public static long nanoOfDay(Object temporal) {
    return temporal instanceof TimeOfDay time
        ? time.onClock().nanos()
        : temporal instanceof LocalDate ? 0 : local(temporal).toLocalTime().toNanoOfDay();
  }

  /** The value's offset, or UTC if it has none. */
  static ZoneOffset offset(Object temporal) {
    if (temporal instanceof TimeOfDay time) {
      return Objects.requireNonNullElse(time.offset(), ZoneOffset.UTC);
    }
    return temporal instanceof OffsetDateTime zoned ? zoned.getOffset() : ZoneOffset.UTC;
  }

  /** This reading of the clock as a date or timestamp type, with the offset of the original. */
  public static Object set(Object original, LocalDateTime reading, Type type) {
    if (Infinity.sign(reading) != 0) {
      throw new DateTimeException("a year that is kept for infinity");
    }
    return switch (type.kind()) {
      case DATE -> reading.toLocalDate();
      case LOCAL_TIMESTAMP -> reading;
      default -> OffsetDateTime.of(reading, offset(original));
    };
  }
}
