package io.rowsmith.type.date;

import static java.util.Objects.requireNonNull;

import io.rowsmith.error.BindFault;
import io.rowsmith.error.DataFault;
import io.rowsmith.type.Kind;
import io.rowsmith.type.Order;
import io.rowsmith.type.Type;
import io.rowsmith.type.Types;
import io.rowsmith.type.WhiteSpace;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Reads values as dates, times or timestamps, in whichever of its formats fits. If several do, they
 * must agree.
 *
 * @param configured whether the formats come from the configuration, so that errors may quote them
 */
public record DateReader(List<DateFormat> formats, boolean configured) {
  private static final String NEEDS_UNIT =
      "a plain number does not say what it counts. Give an epoch unit such as epoch_ms, or a format such as YYYYMMDD";

  /** Throws a {@link BindFault} if no value of this type can be read. */
  public void check(Type type) {
    if (type.isNumber() && !readsNumbers()) {
      throw new BindFault(NEEDS_UNIT);
    }
    boolean unknown = type.kind() == Kind.ANY || type.kind() == Kind.NULL;
    if (!unknown && !type.isNumber() && !type.isText() && !type.isTemporal()) {
      throw new BindFault(notADate(type));
    }
  }

  /**
   * The value read, null for blank text, or a {@link DataFault}. A date or time is kept as it is.
   */
  public @Nullable Object read(Object value) {
    if (value instanceof String text) {
      String trimmed = WhiteSpace.trim(text);
      return trimmed.isEmpty() ? null : agreed(trimmed);
    }
    if (value instanceof Number) {
      if (!readsNumbers()) {
        throw new DataFault(NEEDS_UNIT);
      }
      return agreed(value);
    }
    Type type = Types.of(value);
    if (!type.isTemporal()) {
      throw new DataFault(notADate(type));
    }
    return value;
  }

  private Object agreed(Object value) {
    Object found = null;
    DateFormat finder = null;
    DataFault outOfRange = null;
    for (DateFormat format : formats) {
      Object temporal;
      try {
        temporal = value instanceof String text ? format.read(text) : format.read((Number) value);
      } catch (DataFault fault) {
        outOfRange = fault;
        continue;
      }
      if (temporal != null && found == null) {
        found = temporal;
        finder = format;
      } else if (temporal != null && Order.compareAny(found, temporal) != 0) {
        throw new DataFault(
            "two formats"
                + named(List.of(requireNonNull(finder), format))
                + " read the value as different dates. Keep the one that the source writes, or choose for each row with case and parse_date");
      }
    }
    if (found != null) {
      return found;
    }
    throw outOfRange != null
        ? outOfRange
        : new DataFault(
            "the value is not a real date or time in any format given"
                + named(formats)
                + ". Correct the value, or add its format");
  }

  private String named(List<DateFormat> some) {
    return configured
        ? some.stream()
            .map(format -> "'" + format + "'")
            .collect(Collectors.joining(", ", " (", ")"))
        : "";
  }

  private boolean readsNumbers() {
    for (DateFormat format : formats) {
      if (format.readsNumbers()) {
        return true;
      }
    }
    return false;
  }

  private static String notADate(Type type) {
    return "a value of type "
        + type
        + " cannot be read as a date. Use text, a number, a date or a time";
  }
}
