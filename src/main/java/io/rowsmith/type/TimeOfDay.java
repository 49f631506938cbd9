package io.rowsmith.type;

import io.rowsmith.error.DataFault;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/**
 * A time of day. Unlike {@code LocalTime} it can be 24:00:00, as PostgreSQL's can. With no offset
 * it can also be negative or last for days, as MySQL's can.
 */
public record TimeOfDay(long nanos, @Nullable ZoneOffset offset) {
  public static final long NANOS_PER_DAY = 86_400_000_000_000L;

  /** MySQL's times stay within 839 hours of zero. */
  static final long LONGEST = 839 * 3_600_000_000_000L - 1;

  public boolean isOnClock() {
    return nanos >= 0 && nanos <= NANOS_PER_DAY;
  }

  /** This time, or a {@link DataFault} if no clock shows it. */
  public TimeOfDay onClock() {
    if (!isOnClock()) {
      throw new DataFault(
          "the value is not a time from 00:00:00 to 24:00:00. Cast a longer or negative one to string or time[us], or to int64 for its microseconds");
    }
    return this;
  }

  /** Nanoseconds from midnight in UTC, where a time with no offset counts as UTC. */
  public long utcNanos() {
    return offset == null ? nanos : nanos - offset.getTotalSeconds() * 1_000_000_000L;
  }
}
