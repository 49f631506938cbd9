package io.rowsmith.type;

import io.rowsmith.error.DataFault;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import org.jspecify.annotations.Nullable;

/** PostgreSQL's infinities, held as the {@code MAX} and {@code MIN} of the date's Java class. */
public final class Infinity {
  /**
   * The date {@code infinity} as older versions of Debezium stream it, with the wrong sign. It is
   * told apart only because its hash has always been that of {@code -infinity}.
   */
  public static final LocalDate MISSIGNED = LocalDate.MAX.minusDays(1);

  private Infinity() {}

  /** 1 for infinity, -1 for minus infinity, and 0 for any other value. */
  public static int sign(@Nullable Object value) {
    int year = 0;
    if (value instanceof OffsetDateTime zoned) {
      year = zoned.getYear();
    } else if (value instanceof LocalDateTime local) {
      year = local.getYear();
    } else if (value instanceof LocalDate date) {
      year = date.getYear();
    }
    return year == java.time.Year.MAX_VALUE ? 1 : year == java.time.Year.MIN_VALUE ? -1 : 0;
  }

  /** The infinity of that sign for a date or timestamp type. */
  public static Object of(int sign, Type type) {
    return switch (type.kind()) {
      case DATE -> sign > 0 ? LocalDate.MAX : LocalDate.MIN;
      case LOCAL_TIMESTAMP -> sign > 0 ? LocalDateTime.MAX : LocalDateTime.MIN;
      default -> sign > 0 ? OffsetDateTime.MAX : OffsetDateTime.MIN;
    };
  }

  /** Returns the value, or throws a {@link DataFault} if it is infinite. */
  public static <T> T refuse(T value) {
    if (sign(value) != 0) {
      throw new DataFault(
          "the value is an infinite date, which can only be compared or written as text. Cast the column to string, or replace such values with a case expression");
    }
    return value;
  }
}
