package io.rowsmith.function.builtin;

import static io.rowsmith.function.ArgumentKind.DATED;
import static io.rowsmith.function.ArgumentKind.NUMBER;
import static io.rowsmith.function.ArgumentKind.TEMPORAL;
import static io.rowsmith.function.ArgumentKind.VALUE;
import static io.rowsmith.function.Definition.Trait.HANDLES_INFINITY;
import static io.rowsmith.function.Definition.function;
import static io.rowsmith.function.Parameter.compiled;
import static io.rowsmith.function.Parameter.of;
import static java.util.Objects.requireNonNull;

import io.rowsmith.error.DataFault;
import io.rowsmith.function.BoundExpression;
import io.rowsmith.function.Call;
import io.rowsmith.function.Definition;
import io.rowsmith.function.Parameter;
import io.rowsmith.type.Epochs;
import io.rowsmith.type.Kind;
import io.rowsmith.type.Text;
import io.rowsmith.type.TimeOfDay;
import io.rowsmith.type.Type;
import io.rowsmith.type.date.Clocks;
import io.rowsmith.type.date.DateConversion;
import io.rowsmith.type.date.DateFormat;
import io.rowsmith.type.date.DateReader;
import io.rowsmith.type.date.DateWriter;
import io.rowsmith.type.date.EpochUnit;
import io.rowsmith.type.date.Zones;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Functions that convert dates to and from text, numbers and zones, as ConvertDate does. */
final class DateConversionFunctions {
  private static final Parameter FORMATS = compiled("format", DateFormat::parse).repeated();
  private static final Parameter UNIT = compiled("unit", EpochUnit::parse).orElse("s");

  static final List<Definition> ALL =
      List.of(
          function("parse_date", of("text", VALUE), FORMATS)
              .returns(Type.DATE)
              .describe(
                  "Reads text or a number in whichever of ConvertDate's formats fits, or as ISO 8601 if none is given. Two that give different dates are an error. Blank text is null, and any time of day is dropped.")
              .example("parse_date('15-JAN-2026', 'MM/DD/YYYY', 'DD-MMM-YYYY')", "2026-01-15")
              .example("parse_date(20260115, '%Y%m%d')", "2026-01-15")
              .example("parse_date(' ')", null)
              .code(call -> parse(call, Type.DATE)),
          function("parse_timestamp", of("text", VALUE), FORMATS.literal())
              .returns(
                  "timestamptz if a format can hold an offset, timestamp[ns] if one has more than six `S`, and otherwise timestamp[us]")
              .describe(
                  "As `parse_date`, with the time of day. In a timestamptz, text without an offset counts as UTC.")
              .example(
                  "parse_timestamp('15/01/2026 08:30 PM', '%d/%m/%Y %I:%M %p')",
                  "2026-01-15T20:30:00")
              .example("parse_timestamp('2026-01-15 10:00:00+02')", "2026-01-15T10:00:00+02:00")
              .code(call -> parse(call, DateFormat.timestampType(formats(call)))),
          function("format_date", of("value", TEMPORAL), compiled("format", DateWriter::ofFormat))
              .returns(Type.STRING)
              .traits(HANDLES_INFINITY)
              .describe("The value as text in one of ConvertDate's formats, at its own offset.")
              .example("format_date('2026-01-15', '%A %-d %B %Y')", "Thursday 15 January 2026")
              .example(
                  "format_date('2026-01-15T10:11:12Z', 'MM/DD/YYYY HH:mm')", "01/15/2026 10:11")
              .map(DateConversionFunctions::format),
          function("to_epoch", of("value", DATED), UNIT)
              .returns(Type.INT64)
              .describe(
                  "The whole units since 1970, rounded down. The unit is s (the default), ms, us, ns or days.")
              .example("to_epoch('2024-01-01T00:00:00Z')", "1704067200")
              .example("to_epoch('2024-01-01', 'days')", "19723")
              .map((Object value, EpochUnit unit) -> unit.count(value)),
          function("from_epoch", of("count", NUMBER), UNIT.literal())
              .returns("date for days, timestamp for whole s or ms, and otherwise timestamptz")
              .describe(
                  "The time that is this many units after the start of 1970 in UTC. The unit is s (the default), ms, us, ns or days.")
              .example("from_epoch(1704067200)", "2024-01-01T00:00:00Z")
              .example("from_epoch(1704067200123456, 'us')", "2024-01-01T00:00:00.123456Z")
              .code(DateConversionFunctions::fromEpoch),
          function(
                  "convert_timezone",
                  of("value", DATED),
                  compiled("zone", Zones::parse),
                  compiled("target_zone", Zones::parse).optional())
              .returns("timestamptz, or date for a date")
              .describe(
                  "The same instant at the zone's offset, where a zoneless value counts as UTC. With two zones, the value's clock is read as local time in the first and converted to the second. No zone shifts a plain date.")
              .example(
                  "convert_timezone('2026-07-15T14:00:00Z', 'America/New_York')",
                  "2026-07-15T10:00:00-04:00")
              .example(
                  "convert_timezone('2026-01-15 10:00:00', 'America/New_York', 'UTC')",
                  "2026-01-15T15:00:00Z")
              .code(DateConversionFunctions::convertZone));

  private DateConversionFunctions() {}

  /** The formats of a call that has them all as literals. */
  private static List<DateFormat> formats(Call call) {
    return call.size() == 1
        ? List.of(DateFormat.ISO)
        : call.arguments().stream()
            .skip(1)
            .map(format -> (DateFormat) requireNonNull(format.constantValue()))
            .toList();
  }

  private static BoundExpression parse(Call call, Type type) {
    DateWriter writer = DateWriter.ofType(type);
    if (call.arguments().stream().skip(1).allMatch(format -> format.constantValue() != null)) {
      Function<Object, @Nullable Object> code =
          new DateConversion(new DateReader(formats(call), true), null, null, writer)
              .bind(call.type(0));
      return call.mapOrNull(type, (values, context) -> code.apply(values[0]));
    }
    return call.mapOrNull(
        type,
        (values, context) -> {
          List<DateFormat> formats =
              Arrays.stream(values).skip(1).map(DateFormat.class::cast).toList();
          Object temporal = new DateReader(formats, false).read(values[0]);
          return temporal == null ? null : writer.write(temporal);
        });
  }

  private static String format(Object value, DateWriter writer) {
    if (value instanceof TimeOfDay && writer.needsDate()) {
      throw Clocks.noDate();
    }
    return Text.of(writer.write(value));
  }

  private static BoundExpression fromEpoch(Call call) {
    EpochUnit unit = (EpochUnit) requireNonNull(call.argument(1).constantValue());
    Type count = call.type(0);
    boolean millis =
        !count.isFloat()
            && !count.hasVariableScale()
            && unit.digits() + Math.max(0, count.scale()) <= 3;
    Type type = unit == EpochUnit.DAYS ? Type.DATE : millis ? Type.TIMESTAMP : Type.TIMESTAMPTZ;
    return call.map(type, (Number number) -> unit.read(number));
  }

  private static BoundExpression convertZone(Call call) {
    if (call.type(0).kind() == Kind.DATE) {
      return call.mapAll(Type.DATE, (values, context) -> values[0]);
    }
    if (call.size() == 2) {
      return call.map(
          Type.TIMESTAMPTZ, (Object value, ZoneId zone) -> Zones.move(Epochs.zoned(value), zone));
    }
    return call.map(
        Type.TIMESTAMPTZ,
        (Object value, ZoneId source, ZoneId target) -> {
          if (!Epochs.zoned(value).getOffset().equals(ZoneOffset.UTC)) {
            throw new DataFault(
                "the value has an offset of its own. Give convert_timezone only the zone to convert to");
          }
          return Zones.move(Zones.place(Clocks.local(value), source), target);
        });
  }
}
