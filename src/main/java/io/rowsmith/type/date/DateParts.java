package io.rowsmith.type.date;

import io.rowsmith.error.ConfigFault;
import io.rowsmith.type.TimeOfDay;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.EnumSet;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The fields found in one text, and CPython's rules for making a date of them. */
final class DateParts {
  private static final int ABSENT = -1;
  private static final int LAST_SHORT_YEAR_OF_2000S = 68;

  private int year = ABSENT;
  private int month = 1;
  private int day = 1;
  private int dayOfYear = ABSENT;
  private int weekday = ABSENT;
  private int week = ABSENT;
  private boolean weekStartsOnSunday;
  private int isoYear = ABSENT;
  private int isoWeek = ABSENT;
  private int hour;
  private boolean twelveHourClock;
  private boolean afternoon;
  private int minute;
  private int second;
  private int nano;
  private @Nullable String offset;
  private @Nullable Long epochSecond;

  /** Throws a {@link ConfigFault} if no text in this layout could name one date or time. */
  static void checkReadable(DateLayout layout) {
    Set<DateField> seen = EnumSet.noneOf(DateField.class);
    for (DatePiece piece : layout.pieces()) {
      DateField field = piece.field();
      if (field == DateField.CENTURY || field == DateField.SHORT_ISO_YEAR) {
        throw unreadable(
            layout, piece.text() + " can only be written. Read the year with %Y, %y or %G");
      }
      if (field != DateField.LITERAL && !seen.add(field)) {
        throw unreadable(
            layout,
            "it has "
                + piece.text()
                + " twice. Give each field once, and several formats as a list");
      }
    }
    if (seen.isEmpty()) {
      throw unreadable(layout, "it has no field. Add codes such as %Y-%m-%d");
    }
    if (seen.remove(DateField.EPOCH_SECOND)
        && seen.stream()
            .anyMatch(
                field ->
                    field != DateField.MICROSECOND && field.part != DateField.FieldGroup.ZONE)) {
      throw unreadable(layout, "%s is the whole time. Give only %f or %z with it");
    }
    boolean isoDate =
        layout.has(DateField.ISO_WEEK)
            && layout.has(
                DateField.WEEKDAY_NAME,
                DateField.SHORT_WEEKDAY_NAME,
                DateField.WEEKDAY_FROM_MONDAY,
                DateField.WEEKDAY_FROM_SUNDAY)
            && !layout.has(DateField.DAY_OF_YEAR);
    boolean onlyIsoYear =
        layout.has(DateField.ISO_YEAR) && !layout.has(DateField.YEAR, DateField.SHORT_YEAR);
    if (onlyIsoYear
        ? !isoDate
        : layout.has(DateField.ISO_WEEK)
            && !layout.has(DateField.WEEK_FROM_MONDAY, DateField.WEEK_FROM_SUNDAY)) {
      throw unreadable(
          layout, "an ISO week date needs %G, %V and a weekday, as in %G-W%V-%u, and no %Y or %j");
    }
  }

  private static ConfigFault unreadable(DateLayout layout, String reason) {
    return new ConfigFault(
        "dates cannot be read in the format '" + layout.format() + "': " + reason);
  }

  /** Where two fields say the same thing, the later one counts. */
  void set(DateField field, int value, int digits) {
    switch (field) {
      case YEAR -> year = value;
      case SHORT_YEAR -> year = value + (value <= LAST_SHORT_YEAR_OF_2000S ? 2000 : 1900);
      case MONTH, MONTH_NAME, SHORT_MONTH_NAME -> month = value;
      case DAY -> day = value;
      case DAY_OF_YEAR -> dayOfYear = value;
      case WEEKDAY_NAME, SHORT_WEEKDAY_NAME, WEEKDAY_FROM_MONDAY -> weekday = value;
      case WEEKDAY_FROM_SUNDAY -> weekday = value == 0 ? 7 : value;
      case WEEK_FROM_MONDAY, WEEK_FROM_SUNDAY -> {
        week = value;
        weekStartsOnSunday = field == DateField.WEEK_FROM_SUNDAY;
      }
      case ISO_YEAR -> isoYear = value;
      case ISO_WEEK -> isoWeek = value;
      case HOUR, CLOCK_HOUR -> {
        hour = value;
        twelveHourClock = field == DateField.CLOCK_HOUR;
      }
      case HALF_DAY -> afternoon = value == 2;
      case MINUTE -> minute = value;
      case SECOND -> second = value;
      case FRACTION, MICROSECOND -> {
        nano = value;
        for (int place = digits; place < 9; place++) {
          nano *= 10;
        }
      }
      case ZONE_NAME -> offset = Objects.requireNonNullElse(offset, "Z");
      default -> throw new IllegalStateException(field + " is not read as a number");
    }
  }

  void setOffset(String text) {
    offset = text;
  }

  void setEpochSecond(long count) {
    epochSecond = count;
  }

  /** The value, or a {@link DateTimeException} if there is no such date, time or offset. */
  Object resolve(boolean hasDate, boolean hasTime) {
    ZoneOffset zone =
        offset == null
            ? null
            : ZoneOffset.of(offset.contains(".") ? offset.replaceFirst("\\.0+$", "") : offset);
    if (epochSecond != null) {
      return Instant.ofEpochSecond(epochSecond, nano)
          .atOffset(zone == null ? ZoneOffset.UTC : zone);
    }
    if (!hasTime) {
      return date();
    }
    LocalTime time =
        LocalTime.of(
            twelveHourClock ? hour % 12 + (afternoon ? 12 : 0) : hour, minute, second, nano);
    if (!hasDate) {
      return new TimeOfDay(time.toNanoOfDay(), zone);
    }
    return zone == null ? LocalDateTime.of(date(), time) : OffsetDateTime.of(date(), time, zone);
  }

  private LocalDate date() {
    int known = year == ABSENT ? DateLayout.DEFAULT_DATE.getYear() : year;
    LocalDate date;
    if (dayOfYear != ABSENT) {
      date = LocalDate.of(known, 1, 1).plusDays(dayOfYear - 1L);
    } else if (weekday != ABSENT && week != ABSENT) {
      date = inWeek(LocalDate.of(known, 1, 1));
    } else if (weekday != ABSENT && isoYear != ABSENT && isoWeek != ABSENT) {
      known = isoYear;
      LocalDate inFirstWeek = LocalDate.of(isoYear, 1, 4);
      date =
          inFirstWeek.plusDays(
              (isoWeek - 1) * 7L + weekday - inFirstWeek.getDayOfWeek().getValue());
    } else {
      date = LocalDate.of(known, month, day);
    }
    if (known == 0 || date.getYear() < 1 || date.getYear() > 9999) {
      throw new DateTimeException("outside the years 1 to 9999");
    }
    return date;
  }

  /**
   * Week 1 starts on the year's first Sunday or Monday, and week 0 is the one that holds 1 January.
   */
  private LocalDate inWeek(LocalDate newYear) {
    int first = daysIntoWeek(newYear.getDayOfWeek().getValue());
    int weekStart = week == 0 ? -first : (7 - first) % 7 + 7 * (week - 1);
    return newYear.plusDays((long) weekStart + daysIntoWeek(weekday));
  }

  private int daysIntoWeek(int isoWeekday) {
    return weekStartsOnSunday ? isoWeekday % 7 : isoWeekday - 1;
  }
}
