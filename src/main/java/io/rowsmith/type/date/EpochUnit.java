package io.rowsmith.type.date;

import io.rowsmith.error.ConfigFault;
import io.rowsmith.error.DataFault;
import io.rowsmith.type.Epochs;
import io.rowsmith.type.Infinity;
import io.rowsmith.type.Limits;
import io.rowsmith.type.Numbers;
import io.rowsmith.type.TimeOfDay;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.OffsetDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What a number counts from 1970. */
public enum EpochUnit {
  DAYS(DateUnit.DAY),
  S(DateUnit.SECOND),
  MS(DateUnit.MILLISECOND),
  US(DateUnit.MICROSECOND),
  NS(DateUnit.NANOSECOND);

  private static final String PREFIX = "epoch_";

  private final DateUnit unit;

  EpochUnit(DateUnit unit) {
    this.unit = unit;
  }

  /** The unit of a format such as {@code epoch_ms}, or null for any other format. */
  static @Nullable EpochUnit ofFormat(String format) {
    int index = formatNames().indexOf(format.strip().toLowerCase(Locale.ROOT));
    return index < 0 ? null : values()[index];
  }

  static List<String> formatNames() {
    return Arrays.stream(values())
        .map(unit -> PREFIX + unit.name().toLowerCase(Locale.ROOT))
        .toList();
  }

  /** The unit named as a format or as a {@link DateUnit}, or a {@link ConfigFault}. */
  public static EpochUnit parse(String name) {
    EpochUnit format = ofFormat(name);
    DateUnit named = DateUnit.find(name);
    for (EpochUnit candidate : values()) {
      if (candidate == format || candidate.unit == named) {
        return candidate;
      }
    }
    throw new ConfigFault("'" + name + "' is not an epoch unit. Use days, s, ms, us or ns");
  }

  /** Digits of a second in a whole count. */
  public int digits() {
    return unit.digits();
  }

  /** The date or instant, exactly: a count may have a fraction, down to the nanosecond. */
  public Object read(Number count) {
    if (count instanceof Long whole) {
      return this == DAYS ? Epochs.date(whole) : Epochs.instant(whole, digits());
    }
    BigDecimal exact = Limits.checkDigits(Numbers.decimal(count));
    BigDecimal whole = exact.setScale(0, RoundingMode.FLOOR);
    BigDecimal nanos = exact.subtract(whole).movePointRight(9 - digits());
    if (nanos.signum() != 0 && (this == DAYS || nanos.stripTrailingZeros().scale() > 0)) {
      throw new DataFault(
          "the count has a fraction of a "
              + (this == DAYS ? "day" : "nanosecond")
              + ". Check the unit, or round the number first");
    }
    if (whole.toBigInteger().bitLength() >= Long.SIZE) {
      throw new DataFault("the count is too large for a date. Check the unit");
    }
    Object time = read(whole.longValue());
    return time instanceof OffsetDateTime instant && Infinity.sign(time) == 0
        ? instant.plusNanos(nanos.longValue())
        : time;
  }

  /** Whole units, rounded down, from 1970 or, for a time of day, from midnight. */
  public long count(Object temporal) {
    if (this == DAYS) {
      return Clocks.date(Infinity.refuse(temporal)).toEpochDay();
    }
    return temporal instanceof TimeOfDay time
        ? Math.floorDiv(time.nanos(), Epochs.nanosPerUnit(digits()))
        : Epochs.count(temporal, digits());
  }
}
