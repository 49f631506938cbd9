package io.rowsmith.type;

import io.rowsmith.error.DataFault;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;

/** Dates and times as counts from 1970 or midnight. A unit is given as its digits of a second. */
public final class Epochs {
  private static final long[] PER_SECOND = {1, 1_000, 1_000_000, 1_000_000_000};

  // Debezium writes PostgreSQL's infinities as counts at or beyond these.
  private static final long INFINITE_DAYS = 2_146_000_000L;
  private static final long INFINITE_FUTURE = 9_223_372_036_825_200_000L;
  private static final long INFINITE_PAST = -9_223_372_036_832_400_000L;

  /** The count of days that stands for {@link Infinity#MISSIGNED}. */
  public static final int MISSIGNED_DAYS = -2_147_472_692;

  private Epochs() {}

  /** Nanoseconds in one unit of 0, 3, 6 or 9 digits. */
  public static long nanosPerUnit(int digits) {
    return PER_SECOND[3 - digits / 3];
  }

  public static LocalDate date(long days) {
    if (days >= INFINITE_DAYS || days <= -INFINITE_DAYS) {
      if (days != (int) days) {
        throw outOfRange();
      }
      return days > 0 ? LocalDate.MAX : days == MISSIGNED_DAYS ? Infinity.MISSIGNED : LocalDate.MIN;
    }
    return LocalDate.ofEpochDay(days);
  }

  /** The date of a count of milliseconds, as in Connect's {@code Date}. */
  public static LocalDate dateOfMillis(long millis) {
    int sign = infinitySign(millis);
    return sign != 0
        ? (LocalDate) Infinity.of(sign, Type.DATE)
        : date(Math.floorDiv(millis, 86_400_000L));
  }

  public static TimeOfDay time(long count, int digits) {
    long unit = nanosPerUnit(digits);
    if (count < -TimeOfDay.LONGEST / unit || count > TimeOfDay.LONGEST / unit) {
      throw new DataFault(
          "the value is not a time from -838:59:59 to 838:59:59. Read a longer duration as a number instead");
    }
    return new TimeOfDay(count * unit, null);
  }

  /** The time in UTC. */
  public static LocalDateTime timestamp(long count, int digits) {
    int sign = infinitySign(count);
    if (sign != 0) {
      return sign > 0 ? LocalDateTime.MAX : LocalDateTime.MIN;
    }
    long perSecond = PER_SECOND[digits / 3];
    long seconds = Math.floorDiv(count, perSecond);
    if (Math.abs(seconds) > Long.MAX_VALUE / 1000) {
      throw outOfRange();
    }
    int nanos = (int) ((count - seconds * perSecond) * nanosPerUnit(digits));
    return LocalDateTime.ofEpochSecond(seconds, nanos, ZoneOffset.UTC);
  }

  /** The instant, at the offset of UTC. */
  public static OffsetDateTime instant(long count, int digits) {
    int sign = infinitySign(count);
    return sign != 0
        ? (OffsetDateTime) Infinity.of(sign, Type.TIMESTAMP)
        : OffsetDateTime.of(timestamp(count, digits), ZoneOffset.UTC);
  }

  /** Days from 1970, or a {@link DataFault} if Connect's {@code Date} cannot hold them. */
  public static int days(LocalDate date) {
    long days = Infinity.refuse(date).toEpochDay();
    if (Math.abs(days) >= INFINITE_DAYS) {
      throw outOfRange();
    }
    return (int) days;
  }

  /** As {@link #days}, with Debezium's count for an infinite date. */
  public static int storedDays(LocalDate date) {
    int sign = Infinity.sign(date);
    return sign == 0 ? days(date) : sign > 0 ? 2_146_033_979 : -2_147_472_691;
  }

  /** As {@link #count}, with Debezium's count for an infinite timestamp. */
  public static long storedCount(Object timestamp, int digits) {
    int sign = Infinity.sign(timestamp);
    if (sign == 0) {
      return count(timestamp, digits);
    }
    return digits == 3
        ? sign > 0 ? INFINITE_FUTURE : INFINITE_PAST
        : sign > 0 ? Long.MAX_VALUE : Long.MIN_VALUE;
  }

  /** Whole units from 1970 to a date or timestamp, rounded down. */
  public static long count(Object dateOrTimestamp, int digits) {
    OffsetDateTime time = zoned(Infinity.refuse(dateOrTimestamp));
    try {
      long whole = Math.multiplyExact(time.toEpochSecond(), PER_SECOND[digits / 3]);
      long count = Math.addExact(whole, time.getNano() / nanosPerUnit(digits));
      if (infinitySign(count) != 0) {
        throw outOfRange();
      }
      return count;
    } catch (ArithmeticException overflow) {
      throw outOfRange();
    }
  }

  /** A date or timestamp with its offset, where one that has none counts as UTC. */
  public static OffsetDateTime zoned(Object dateOrTimestamp) {
    if (dateOrTimestamp instanceof OffsetDateTime zoned) {
      return zoned;
    }
    LocalDateTime local =
        dateOrTimestamp instanceof LocalDate date
            ? date.atStartOfDay()
            : (LocalDateTime) dateOrTimestamp;
    return OffsetDateTime.of(local, ZoneOffset.UTC);
  }

  private static int infinitySign(long count) {
    return count >= INFINITE_FUTURE ? 1 : count <= INFINITE_PAST ? -1 : 0;
  }

  private static DataFault outOfRange() {
    return new DataFault(
        "the time is outside the range of its unit (nanoseconds reach from 1678 to 2261). Check the unit, or use a coarser one");
  }
}
