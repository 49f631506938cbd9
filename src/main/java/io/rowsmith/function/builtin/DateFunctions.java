package io.rowsmith.function.builtin;

import static io.rowsmith.function.ArgumentKind.DATED;
import static io.rowsmith.function.ArgumentKind.FLOAT;
import static io.rowsmith.function.ArgumentKind.INTEGER;
import static io.rowsmith.function.ArgumentKind.TEMPORAL;
import static io.rowsmith.function.Definition.Trait.VOLATILE;
import static io.rowsmith.function.Definition.function;
import static io.rowsmith.function.Parameter.compiled;
import static io.rowsmith.function.Parameter.of;

import io.rowsmith.error.DataFault;
import io.rowsmith.function.Definition;
import io.rowsmith.type.Epochs;
import io.rowsmith.type.TimeOfDay;
import io.rowsmith.type.Type;
import io.rowsmith.type.date.Clocks;
import io.rowsmith.type.date.DateUnit;
import io.rowsmith.type.date.Zones;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.temporal.IsoFields;
import java.util.List;
import java.util.function.LongUnaryOperator;
import java.util.function.ToIntFunction;

/** Functions that take dates apart, put them together, and read the clock. */
final class DateFunctions {
  static final List<Definition> PARTS =
      List.of(
          datePart(
              "year",
              LocalDate::getYear,
              "The year, at the value's own offset like every other part.",
              "2026"),
          datePart(
              "quarter", date -> (date.getMonthValue() + 2) / 3, "The quarter, from 1 to 4.", "1"),
          datePart("month", LocalDate::getMonthValue, "The month, from 1 to 12.", "3"),
          datePart("day", LocalDate::getDayOfMonth, "The day of the month, from 1.", "15"),
          timePart(
              "hour",
              seconds -> seconds / 3600,
              "The hour, from 0 to 23, or 24 for the time 24:00:00.",
              "10"),
          timePart("minute", seconds -> seconds / 60 % 60, "The minute, from 0 to 59.", "11"),
          timePart("second", seconds -> seconds % 60, "The whole seconds, from 0 to 59.", "12"),
          datePart(
              "week",
              date -> date.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR),
              "The ISO week, from 1 to 53. Week 1 holds the year's first Thursday.",
              "11"),
          datePart(
              "day_of_week",
              date -> date.getDayOfWeek().getValue(),
              "The ISO weekday, from 1 for Monday to 7 for Sunday.",
              "7"),
          datePart(
              "day_of_year", LocalDate::getDayOfYear, "The day of the year, from 1 to 366.", "74"));

  static final List<Definition> BUILDERS =
      List.of(
          function("make_date", of("year", INTEGER), of("month", INTEGER), of("day", INTEGER))
              .returns(Type.DATE)
              .describe(
                  "The date with these parts, or a data error if there is none. A negative year is BC.")
              .example("make_date(2024, 2, 29)", "2024-02-29")
              .map(DateFunctions::date),
          function(
                  "make_timestamp",
                  of("year", INTEGER),
                  of("month", INTEGER),
                  of("day", INTEGER),
                  of("hour", INTEGER),
                  of("minute", INTEGER),
                  of("second", FLOAT))
              .returns(Type.LOCAL_MICROS)
              .describe("The zoneless timestamp with these parts, to the nearest microsecond.")
              .example("make_timestamp(2026, 1, 15, 8, 30, 23.5)", "2026-01-15T08:30:23.500")
              .mapAll((parts, context) -> timestamp(parts)));

  static final List<Definition> CLOCK =
      List.of(
          function("now")
              .returns(Type.TIMESTAMP)
              .traits(VOLATILE)
              .describe("The worker's clock at the moment of the call.")
              .example("year(now()) > 2020", "true")
              .mapAll((values, context) -> now()),
          function("current_date", compiled("zone", Zones::parse).orElse("UTC"))
              .returns(Type.DATE)
              .traits(VOLATILE)
              .describe("Today's date in UTC, or in the zone.")
              .example("year(current_date()) > 2020", "true")
              .example("current_date('+14:00') > current_date('-12:00')", "true")
              .map((ZoneId zone) -> Zones.move(now(), zone).toLocalDate()),
          function("started_at")
              .returns(Type.TIMESTAMP)
              .traits(VOLATILE)
              .describe("When the task started. It changes with every restart.")
              .example("started_at()", "2026-01-15T09:00:00Z")
              .code(
                  call -> {
                    OffsetDateTime start =
                        Epochs.instant(call.environment().startedAt().toEpochMilli(), 3);
                    return call.mapAll(Type.TIMESTAMP, (values, context) -> start);
                  }));

  private static final String EXAMPLE = "('2026-03-15T10:11:12.9Z')";
  private static final long LAST_YEAR = 5_874_897;
  private static final long FIRST_YEAR = -4714;

  private DateFunctions() {}

  private static Definition datePart(
      String name, ToIntFunction<LocalDate> part, String description, String example) {
    return function(name, of("value", DATED))
        .returns(Type.INT32)
        .describe(description)
        .example(name + EXAMPLE, example)
        .map(value -> (long) part.applyAsInt(Clocks.date(value)));
  }

  private static Definition timePart(
      String name, LongUnaryOperator part, String description, String example) {
    return function(name, of("value", TEMPORAL))
        .returns(Type.INT32)
        .describe(description)
        .example(name + EXAMPLE, example)
        .map(value -> part.applyAsLong(Clocks.nanoOfDay(value) / 1_000_000_000L));
  }

  private static OffsetDateTime now() {
    return Epochs.instant(System.currentTimeMillis(), 3);
  }

  /** As in PostgreSQL, there is no year 0, and -1 is 1 BC. */
  private static LocalDate date(Long year, Long month, Long day) {
    if (year != 0 && year >= FIRST_YEAR && year <= LAST_YEAR && month >= 1 && month <= 12) {
      LocalDate first = LocalDate.of((int) (year < 0 ? year + 1 : year), month.intValue(), 1);
      if (day >= 1 && day <= first.lengthOfMonth()) {
        return first.withDayOfMonth(day.intValue());
      }
    }
    throw new DataFault(
        "no date has that year, month and day. Correct the parts, or wrap the call in try()");
  }

  /** As in PostgreSQL, 24:00:00 and a 60th second carry over. */
  private static LocalDateTime timestamp(Object[] parts) {
    LocalDate date = date((Long) parts[0], (Long) parts[1], (Long) parts[2]);
    long hour = (Long) parts[3];
    long minute = (Long) parts[4];
    double micros = Math.rint((Double) parts[5] * 1e6);
    if (hour >= 0 && hour <= 24 && minute >= 0 && minute < 60 && micros >= 0 && micros <= 60e6) {
      long nanos = (hour * 60 + minute) * DateUnit.MINUTE.nanos() + 1000 * (long) micros;
      if (nanos <= TimeOfDay.NANOS_PER_DAY) {
        return date.atStartOfDay().plusNanos(nanos);
      }
    }
    throw new DataFault(
        "no time has that hour, minute and second. Correct the parts, or wrap the call in try()");
  }
}
