package io.rowsmith.type.date;

import io.rowsmith.error.BindFault;
import io.rowsmith.error.DataFault;
import io.rowsmith.type.Epochs;
import io.rowsmith.type.Infinity;
import io.rowsmith.type.Kind;
import io.rowsmith.type.TimeOfDay;
import io.rowsmith.type.Type;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Reads a value, moves it between zones and writes it. It is immutable.
 *
 * @param source where zoneless times were taken; if null they stay zoneless, and count as UTC
 * @param target the zone to write in; if null a value keeps its own offset
 */
public record DateConversion(
    DateReader reader, @Nullable ZoneId source, @Nullable ZoneId target, DateWriter writer) {
  /**
   * The code for values of this type, or a {@link BindFault}. It gives null only for blank text.
   */
  public Function<Object, @Nullable Object> bind(Type input) {
    reader.check(input);
    if (input.isTimeOfDay() && writer.needsDate()) {
      throw new BindFault(Clocks.noDate().getMessage());
    }
    if (input.isTemporal()) {
      return source == null && target == null ? writer::write : this::write;
    }
    return value -> {
      Object temporal = reader.read(value);
      return temporal == null ? null : write(temporal);
    };
  }

  private Object write(Object temporal) {
    if (temporal instanceof LocalDate || Infinity.sign(temporal) != 0) {
      return writer.write(temporal);
    }
    if (temporal instanceof TimeOfDay time) {
      if (writer.needsDate() && reader.formats().stream().noneMatch(DateFormat::impliesDate)) {
        throw Clocks.noDate();
      }
      return writer.write(moveTime(time));
    }
    Object placed =
        source != null && temporal instanceof LocalDateTime local
            ? Zones.place(local, source)
            : temporal;
    if (target == null) {
      return writer.write(placed);
    }
    OffsetDateTime moved = Zones.move(Epochs.zoned(placed), target);
    return writer.write(
        writer.type().kind() == Kind.LOCAL_TIMESTAMP ? moved.toLocalDateTime() : moved);
  }

  private TimeOfDay moveTime(TimeOfDay time) {
    boolean offsetMatters = target != null || writer.needsOffset();
    TimeOfDay placed =
        source != null && time.offset() == null && (offsetMatters || source instanceof ZoneOffset)
            ? new TimeOfDay(time.onClock().nanos(), fixed(source))
            : time;
    if (target == null) {
      return placed;
    }
    ZoneOffset offset = fixed(target);
    long nanos = placed.onClock().utcNanos() + offset.getTotalSeconds() * DateUnit.SECOND.nanos();
    return new TimeOfDay(
        nanos == time.nanos() ? nanos : Math.floorMod(nanos, TimeOfDay.NANOS_PER_DAY), offset);
  }

  private static ZoneOffset fixed(ZoneId zone) {
    if (zone instanceof ZoneOffset offset) {
      return offset;
    }
    throw new DataFault(
        "a time of day has no date, so its offset in "
            + zone
            + " is not known. Give the zone as an offset, such as +02:00");
  }
}
