package io.rowsmith.type.date;

import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.temporal.IsoFields;
import java.util.List;

/** What one piece of a date format stands for. */
enum DateField {
  LITERAL(FieldGroup.NONE),
  YEAR(FieldGroup.DATE, 4, 0, 9999),
  SHORT_YEAR(FieldGroup.DATE, 2, 0, 99),
  CENTURY(FieldGroup.DATE, 2, 0, 99),
  MONTH(FieldGroup.DATE, 2, 1, 12),
  MONTH_NAME(
      FieldGroup.DATE,
      "January February March April May June July August September October November December"),
  SHORT_MONTH_NAME(FieldGroup.DATE, "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec"),
  DAY(FieldGroup.DATE, 2, 1, 31),
  DAY_OF_YEAR(FieldGroup.DATE, 3, 1, 366),
  WEEKDAY_NAME(FieldGroup.DATE, "Monday Tuesday Wednesday Thursday Friday Saturday Sunday"),
  SHORT_WEEKDAY_NAME(FieldGroup.DATE, "Mon Tue Wed Thu Fri Sat Sun"),
  WEEKDAY_FROM_MONDAY(FieldGroup.DATE, 1, 1, 7),
  WEEKDAY_FROM_SUNDAY(FieldGroup.DATE, 1, 0, 6),
  WEEK_FROM_MONDAY(FieldGroup.DATE, 2, 0, 53),
  WEEK_FROM_SUNDAY(FieldGroup.DATE, 2, 0, 53),
  ISO_WEEK(FieldGroup.DATE, 2, 1, 53),
  ISO_YEAR(FieldGroup.DATE, 4, 0, 9999),
  SHORT_ISO_YEAR(FieldGroup.DATE, 2, 0, 99),
  EPOCH_SECOND(FieldGroup.DATE, 1, 0, 0),
  HOUR(FieldGroup.TIME, 2, 0, 23),
  CLOCK_HOUR(FieldGroup.TIME, 2, 1, 12),
  HALF_DAY(FieldGroup.TIME, "AM PM"),
  MINUTE(FieldGroup.TIME, 2, 0, 59),
  /** As in CPython, leap seconds match the format and are refused afterwards. */
  SECOND(FieldGroup.TIME, 2, 0, 61),
  /** As many digits of a second as its piece is wide. */
  FRACTION(FieldGroup.TIME, 9, 0, 999_999_999),
  MICROSECOND(FieldGroup.TIME, 6, 0, 999_999),
  /** {@code +0200}. */
  OFFSET(FieldGroup.ZONE),
  /** {@code +02:00}. */
  COLON_OFFSET(FieldGroup.ZONE),
  /** {@code +02:00}, or {@code Z}. */
  ISO_OFFSET(FieldGroup.ZONE),
  ZONE_NAME(FieldGroup.ZONE, "UTC GMT");

  enum FieldGroup {
    NONE,
    DATE,
    TIME,
    ZONE
  }

  final FieldGroup part;
  final int digits;
  final int least;
  final int most;

  /** The words of a field that is spelled out, for the values from 1. */
  @SuppressWarnings("ImmutableEnumChecker")
  final List<String> names;

  DateField(FieldGroup part) {
    this(part, 0, 0, 0, List.of());
  }

  DateField(FieldGroup part, int digits, int least, int most) {
    this(part, digits, least, most, List.of());
  }

  DateField(FieldGroup part, String names) {
    this(part, 0, 0, 0, List.of(names.split(" ")));
  }

  DateField(FieldGroup part, int digits, int least, int most, List<String> names) {
    this.part = part;
    this.digits = digits;
    this.least = least;
    this.most = most;
    this.names = names;
  }

  boolean isNumber() {
    return digits > 0;
  }

  /** The value of a date or time field. The time may be 24:00:00. */
  long of(LocalDate date, long nanoOfDay, ZoneOffset offset) {
    long second = nanoOfDay / 1_000_000_000L;
    return switch (this) {
      case YEAR -> date.getYear();
      case SHORT_YEAR -> Math.floorMod(date.getYear(), 100);
      case CENTURY -> Math.floorDiv(date.getYear(), 100);
      case MONTH, MONTH_NAME, SHORT_MONTH_NAME -> date.getMonthValue();
      case DAY -> date.getDayOfMonth();
      case HOUR -> second / 3600;
      case MINUTE -> second / 60 % 60;
      case SECOND -> second % 60;
      case FRACTION -> nanoOfDay % 1_000_000_000L;
      case MICROSECOND -> nanoOfDay / 1_000 % 1_000_000;
      case CLOCK_HOUR -> (second / 3600 + 11) % 12 + 1;
      case HALF_DAY -> second / 43_200 % 2 + 1;
      case EPOCH_SECOND -> date.toEpochDay() * 86_400 + second - offset.getTotalSeconds();
      default -> ofWeek(date);
    };
  }

  private int ofWeek(LocalDate date) {
    int weekday = date.getDayOfWeek().getValue();
    return switch (this) {
      case DAY_OF_YEAR -> date.getDayOfYear();
      case WEEKDAY_NAME, SHORT_WEEKDAY_NAME, WEEKDAY_FROM_MONDAY -> weekday;
      case WEEKDAY_FROM_SUNDAY -> weekday % 7;
      case WEEK_FROM_MONDAY -> (date.getDayOfYear() + 7 - weekday) / 7;
      case WEEK_FROM_SUNDAY -> (date.getDayOfYear() + 6 - weekday % 7) / 7;
      case ISO_WEEK -> date.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR);
      case ISO_YEAR -> date.get(IsoFields.WEEK_BASED_YEAR);
      case SHORT_ISO_YEAR -> Math.floorMod(date.get(IsoFields.WEEK_BASED_YEAR), 100);
      default -> throw new IllegalStateException(this + " has no number");
    };
  }
}
