package io.rowsmith.python;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.rowsmith.error.DataFault;
import io.rowsmith.type.Infinity;
import io.rowsmith.type.Limits;
import io.rowsmith.type.Text;
import io.rowsmith.type.TimeOfDay;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Turns a row's values into {@linkplain Channel plain} ones, exactly or not at all. A value that is
 * not plain becomes a list: the name of a maker in {@code values.py}, and then its arguments.
 */
final class Values {
  private Values() {}

  /** The row's names and values, in turn. */
  static List<?> ofRow(Map<?, ?> row) {
    List<@Nullable Object> entries = new ArrayList<>(2 * row.size());
    for (Map.Entry<?, ?> column : row.entrySet()) {
      entries.add(of(column.getKey(), 0));
      try {
        entries.add(of(column.getValue(), 0));
      } catch (DataFault fault) {
        throw new DataFault(
            "Python cannot read column '" + column.getKey() + "': " + fault.getMessage());
      }
    }
    return entries;
  }

  private static @Nullable Object of(@Nullable Object value, int depth) {
    if (value == null || value instanceof String || value instanceof Boolean) {
      return value;
    } else if (value instanceof BigDecimal number) {
      BigDecimal plain = Limits.checkDigits(number).setScale(Math.max(number.scale(), 0));
      String digits = plain.abs().scaleByPowerOfTen(plain.scale()).toString();
      return made("decimal", plain.signum() < 0 ? 1 : 0, digits, -plain.scale());
    } else if (value instanceof Float single) {
      return single.doubleValue();
    } else if (value instanceof BigInteger integer) {
      return made("integer", integer.toString(16));
    } else if (value instanceof Number) {
      return value;
    } else if (value instanceof byte[] data) {
      return made("bytes", new String(data, ISO_8859_1));
    } else if (value instanceof List<?> items) {
      Limits.checkDepth(depth + 1);
      List<@Nullable Object> list = new ArrayList<>(made("list"));
      items.forEach(item -> list.add(of(item, depth + 1)));
      return list;
    } else if (value instanceof Map<?, ?> map) {
      return ofMap(map, depth + 1);
    }
    return ofTemporal(Infinity.refuse(value));
  }

  private static List<?> ofMap(Map<?, ?> map, int depth) {
    Limits.checkDepth(depth);
    List<@Nullable Object> dict = new ArrayList<>(made("dict"));
    for (Map.Entry<?, ?> entry : map.entrySet()) {
      Object key = entry.getKey();
      // A list or a dict cannot be a key in Python.
      dict.add(key instanceof List || key instanceof Map ? Text.of(key) : of(key, depth));
      dict.add(of(entry.getValue(), depth));
    }
    return dict;
  }

  private static List<?> ofTemporal(Object value) {
    if (value instanceof LocalDate day) {
      return made("date", year(day.getYear()), day.getMonthValue(), day.getDayOfMonth());
    } else if (value instanceof LocalDateTime local) {
      return ofTimestamp(local, null);
    } else if (value instanceof OffsetDateTime zoned) {
      return ofTimestamp(zoned.toLocalDateTime(), zoned.getOffset());
    } else if (value instanceof TimeOfDay ofDay) {
      if (ofDay.nanos() < 0 || ofDay.nanos() >= TimeOfDay.NANOS_PER_DAY) {
        throw unfit("Python's times end before 24:00:00");
      }
      LocalTime at = LocalTime.ofNanoOfDay(ofDay.nanos());
      return made(
          "time",
          at.getHour(),
          at.getMinute(),
          at.getSecond(),
          micros(at),
          seconds(ofDay.offset()));
    }
    throw unfit("Python has no type for a " + value.getClass().getSimpleName());
  }

  private static List<?> ofTimestamp(LocalDateTime at, @Nullable ZoneOffset offset) {
    return made(
        "datetime",
        year(at.getYear()),
        at.getMonthValue(),
        at.getDayOfMonth(),
        at.getHour(),
        at.getMinute(),
        at.getSecond(),
        micros(at.toLocalTime()),
        seconds(offset));
  }

  private static List<?> made(@Nullable Object... makerAndArguments) {
    return Arrays.asList(makerAndArguments);
  }

  private static int year(int year) {
    if (year < 1 || year > 9999) {
      throw unfit("Python's years run from 1 to 9999");
    }
    return year;
  }

  private static int micros(LocalTime time) {
    int nanos = time.get(ChronoField.NANO_OF_SECOND);
    if (nanos % 1000 != 0) {
      throw unfit("Python's times hold no nanoseconds");
    }
    return nanos / 1000;
  }

  private static @Nullable Integer seconds(@Nullable ZoneOffset offset) {
    return offset == null ? null : offset.getTotalSeconds();
  }

  private static DataFault unfit(String why) {
    return new DataFault(why + ". Cast the column to string first");
  }
}
