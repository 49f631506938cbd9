package io.rowsmith.type.date;

import io.rowsmith.error.ConfigFault;
import io.rowsmith.type.Epochs;
import io.rowsmith.type.Infinity;
import io.rowsmith.type.Iso;
import io.rowsmith.type.Kind;
import io.rowsmith.type.TimeOfDay;
import io.rowsmith.type.Type;
import io.rowsmith.type.TypeNames;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.function.UnaryOperator;

/**
 * Writes dates, times and timestamps in a format or as a type, and drops the digits that it has no
 * room for. It is immutable.
 *
 * @param needsDate whether the result holds a date, which a time of day cannot supply
 * @param needsOffset whether the result holds an offset, even if the value has none
 */
public record DateWriter(
    Type type, boolean needsDate, boolean needsOffset, UnaryOperator<Object> code) {
  /**
   * Compiles Python's codes, a pattern, {@code iso} or an epoch unit, or throws a {@link
   * ConfigFault}.
   */
  public static DateWriter ofFormat(String format) {
    if (DateFormat.isIso(format)) {
      return new DateWriter(Type.STRING, false, false, Iso::format);
    }
    EpochUnit unit = EpochUnit.ofFormat(format);
    if (unit != null) {
      return new DateWriter(Type.INT64, unit == EpochUnit.DAYS, false, unit::count);
    }
    DateLayout layout = DateLayout.parse(format);
    return new DateWriter(
        Type.STRING,
        layout.has(DateField.FieldGroup.DATE),
        layout.has(DateField.FieldGroup.ZONE),
        new LayoutPrinter(layout)::print);
  }

  /** A date or a time is that of the value's own offset, and a zoneless timestamp that of UTC. */
  public static DateWriter ofType(Type type) {
    return new DateWriter(
        type,
        type.hasDate(),
        type.kind() == Kind.ZONED_TIME || type.kind() == Kind.ZONED_TIMESTAMP,
        temporal -> convert(Infinity.refuse(temporal), type));
  }

  /** The writer of a format or of a type's name, or a {@link ConfigFault}. */
  public static DateWriter parse(String formatOrType) {
    String name = formatOrType.strip().toLowerCase(Locale.ROOT);
    Type type =
        name.matches("(time|date)[a-z\\[\\]]*") ? TypeNames.parse(name) : TypeNames.find(name);
    if (type == null || type.kind() == Kind.STRING) {
      return ofFormat(type == null ? formatOrType : DateFormat.ISO.toString());
    }
    if (!type.isTemporal()) {
      throw new ConfigFault(
          "a date cannot become "
              + type
              + ". For a number, use an epoch unit: "
              + String.join(", ", EpochUnit.formatNames()));
    }
    return ofType(type);
  }

  /** A value of {@link #type}, or a {@link DataFault}. */
  public Object write(Object temporal) {
    return code.apply(temporal);
  }

  private static Object convert(Object temporal, Type type) {
    if (type.kind() == Kind.DATE) {
      return Clocks.date(temporal);
    }
    long unit = Epochs.nanosPerUnit(type.scale());
    if (type.isTimeOfDay()) {
      long nanos = temporal instanceof TimeOfDay time ? time.nanos() : Clocks.nanoOfDay(temporal);
      return new TimeOfDay(
          nanos - nanos % unit, type.kind() == Kind.TIME ? null : Clocks.offset(temporal));
    }
    LocalDateTime local = Clocks.local(temporal);
    OffsetDateTime time =
        OffsetDateTime.of(
            local.minusNanos(local.toLocalTime().toNanoOfDay() % unit), Clocks.offset(temporal));
    return switch (type.kind()) {
      case TIMESTAMP -> time.withOffsetSameInstant(ZoneOffset.UTC);
      case LOCAL_TIMESTAMP -> time.withOffsetSameInstant(ZoneOffset.UTC).toLocalDateTime();
      default -> time;
    };
  }
}
