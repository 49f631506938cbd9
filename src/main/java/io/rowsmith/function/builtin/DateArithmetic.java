package io.rowsmith.function.builtin;

import static io.rowsmith.function.ArgumentKind.DATED;
import static io.rowsmith.function.ArgumentKind.INTEGER;
import static io.rowsmith.function.ArgumentKind.TEMPORAL;
import static io.rowsmith.function.ArgumentKind.VALUE;
import static io.rowsmith.function.Definition.function;
import static io.rowsmith.function.Parameter.compiled;
import static io.rowsmith.function.Parameter.of;
import static java.util.Objects.requireNonNull;

import io.rowsmith.error.BindFault;
import io.rowsmith.error.ConfigFault;
import io.rowsmith.function.BoundExpression;
import io.rowsmith.function.Call;
import io.rowsmith.function.Definition;
import io.rowsmith.function.Parameter;
import io.rowsmith.type.Epochs;
import io.rowsmith.type.Kind;
import io.rowsmith.type.TimeOfDay;
import io.rowsmith.type.Type;
import io.rowsmith.type.date.Clocks;
import io.rowsmith.type.date.DateUnit;
import io.rowsmith.type.date.Zones;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.temporal.TemporalAdjusters;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Functions that count in units of the calendar and the clock. */
final class DateArithmetic {
  private static final Parameter UNIT = compiled("unit", DateUnit::parse);
  private static final Parameter[] WINDOW = {
    of("value", DATED), of("size", VALUE).literal(), UNIT.literal().optional()
  };
  private static final String SAME_OR_FINER =
      "the value's type, or a finer one if the unit needs it";
  private static final Pattern SIZE = Pattern.compile("\\s*+(\\d{0,18})\\s*+(\\p{Alpha}++)\\s*+");

  static final List<Definition> ALL =
      List.of(
          function("date_add", of("value", TEMPORAL), of("count", INTEGER), UNIT.literal())
              .returns(SAME_OR_FINER)
              .describe(
                  "Adds units, or subtracts them if the count is negative. The units are nanosecond, microsecond, millisecond, second, minute, hour, day, week, month, quarter, year, decade, century and millennium. Adding months stops at the month's end, and a time of day wraps at midnight.")
              .example("date_add('2024-01-31', 1, 'month')", "2024-02-29")
              .example("date_add('2026-01-15T10:00:00Z', -90, 'minutes')", "2026-01-15T08:30:00Z")
              .code(DateArithmetic::add),
          function("date_diff", of("from", TEMPORAL), of("to", TEMPORAL), UNIT)
              .returns(Type.INT64)
              .describe(
                  "The whole units from the first value to the second, negative if the second is earlier.")
              .example("date_diff('2026-01-15T10:00:00Z', '2026-01-15T15:59:00Z', 'hour')", "5")
              .example("date_diff('2000-06-15', '2026-06-14', 'year')", "25")
              .code(DateArithmetic::difference),
          function(
                  "date_trunc", UNIT, of("value", DATED), compiled("zone", Zones::parse).optional())
              .returns("the value's type; timestamp for a date, and timestamptz with a zone")
              .describe(
                  "The start of the unit that holds the value, at its own offset or in the zone. Weeks start on Monday.")
              .example("date_trunc('month', '2026-03-15T10:11:12Z')", "2026-03-01T00:00:00Z")
              .example(
                  "date_trunc('day', '2026-03-15T02:00:00Z', 'America/New_York')",
                  "2026-03-14T00:00:00-04:00")
              .code(DateArithmetic::truncate),
          function("last_day", of("value", DATED))
              .returns(Type.DATE)
              .describe("The last day of the value's month.")
              .example("last_day('2024-02-10')", "2024-02-29")
              .map(value -> Clocks.date(value).with(TemporalAdjusters.lastDayOfMonth())));

  static final List<Definition> WINDOWS =
      List.of(
          function("window_start", WINDOW)
              .returns(SAME_OR_FINER)
              .describe(
                  "The start of the time bucket that holds the value. The size is text such as '15 minutes', or a count and a unit. Buckets are laid end to end from 1970 at the value's own offset, and weeks start on Monday.")
              .example("window_start('2026-01-15T10:11:12Z', '5 minutes')", "2026-01-15T10:10:00Z")
              .example("window_start('2026-08-20', 6, 'month')", "2026-07-01")
              .code(call -> window(call, false)),
          function("window_end", WINDOW)
              .returns(SAME_OR_FINER)
              .describe(
                  "The end of the time bucket that holds the value, which is the start of the next.")
              .example("window_end('2026-01-15T10:11:12Z', 5, 'minute')", "2026-01-15T10:15:00Z")
              .code(call -> window(call, true)));

  private record Span(long count, DateUnit unit) {}

  private DateArithmetic() {}

  private static DateUnit unit(Call call, int index) {
    return (DateUnit) requireNonNull(call.argument(index).constantValue());
  }

  /** The type that holds a value after it has moved by this unit. */
  private static Type holding(Type type, DateUnit unit) {
    if (type.kind() == Kind.DATE ? !unit.isWithinDay() : type.scale() >= unit.digits()) {
      return type;
    }
    boolean nanos = unit == DateUnit.NANOSECOND;
    return switch (type.kind()) {
      case TIMESTAMP -> Type.TIMESTAMPTZ;
      case TIME -> nanos ? Type.TIME_NANOS : Type.TIME_MICROS;
      default -> nanos ? Type.LOCAL_NANOS : Type.LOCAL_MICROS;
    };
  }

  private static BoundExpression add(Call call) {
    DateUnit unit = unit(call, 2);
    Type type = holding(call.type(0), unit);
    if (type.hasDate()) {
      return call.map(
          type,
          (Object value, Long count) ->
              Clocks.set(value, unit.add(Clocks.local(value), count), type));
    }
    if (!unit.isWithinDay()) {
      throw new BindFault(
          "date_add cannot add a " + unit + " to a time of day. Use hours or a shorter unit");
    }
    long perDay = TimeOfDay.NANOS_PER_DAY / unit.nanos();
    return call.map(
        type,
        (TimeOfDay time, Long count) ->
            new TimeOfDay(
                (time.onClock().nanos() + Math.floorMod(count, perDay) * unit.nanos())
                    % TimeOfDay.NANOS_PER_DAY,
                time.offset()));
  }

  private static BoundExpression difference(Call call) {
    if (call.type(0).hasDate() != call.type(1).hasDate()) {
      throw new BindFault(
          "date_diff cannot count from "
              + call.type(0)
              + " to "
              + call.type(1)
              + ". Give two dates or timestamps, or two times");
    }
    return call.map(
        Type.INT64,
        (Object from, Object to, DateUnit unit) -> unit.between(instant(from), instant(to)));
  }

  private static OffsetDateTime instant(Object temporal) {
    return temporal instanceof TimeOfDay time
        ? Epochs.instant(time.utcNanos(), 9)
        : Epochs.zoned(temporal);
  }

  private static BoundExpression truncate(Call call) {
    if (call.size() == 3) {
      return call.map(Type.TIMESTAMPTZ, DateArithmetic::truncateInZone);
    }
    Type type = call.type(1).kind() == Kind.DATE ? Type.TIMESTAMP : call.type(1);
    return call.map(
        type,
        (DateUnit unit, Object value) ->
            Clocks.set(value, unit.truncate(Clocks.local(value)), type));
  }

  /**
   * As in PostgreSQL, an hour keeps its offset, and a midnight that occurs twice is the later one.
   */
  private static OffsetDateTime truncateInZone(DateUnit unit, Object value, ZoneId zone) {
    OffsetDateTime time =
        value instanceof LocalDate date
            ? Zones.place(date.atStartOfDay(), zone)
            : Zones.move(Epochs.zoned(value), zone);
    LocalDateTime start = unit.truncate(time.toLocalDateTime());
    if (unit.isWithinDay()) {
      return start.atOffset(time.getOffset());
    }
    return start.atZone(zone).withLaterOffsetAtOverlap().toOffsetDateTime();
  }

  private static BoundExpression window(Call call, boolean end) {
    Span size = size(call);
    Type type = holding(call.type(0), size.unit());
    return call.map(
        type,
        value -> {
          LocalDateTime start = size.unit().floor(Clocks.local(value), size.count());
          return Clocks.set(value, end ? size.unit().add(start, size.count()) : start, type);
        });
  }

  private static Span size(Call call) {
    Object size = call.argument(1).constantValue();
    Matcher words = SIZE.matcher(call.size() == 2 && size instanceof String text ? text : "");
    Span span = null;
    if (words.matches()) {
      span =
          new Span(
              words.group(1).isEmpty() ? 1 : Long.parseLong(words.group(1)),
              DateUnit.parse(words.group(2)));
    } else if (call.size() == 3 && size instanceof Long count) {
      span = new Span(count, unit(call, 2));
    }
    if (span == null || span.count() < 1) {
      throw new ConfigFault(
          call.name() + " needs a size above zero, written as '15 minutes' or as 15, 'minute'");
    }
    return span;
  }
}
