package io.rowsmith.type;

import io.rowsmith.error.DataFault;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Conversions that keep a value exactly or throw a {@link DataFault}. */
public final class Casts {
  private Casts() {}

  /** As {@link #exact(Object, Type)}, for a value whose type is known, as that of bits must be. */
  public static Object exact(Object value, Type from, Type to) {
    return exact(Bits.countsAsNumber(from, to) ? Bits.number(value) : value, to);
  }

  public static Object exact(Object value, Type to) {
    return switch (to.kind()) {
      case STRING -> Text.of(value);
      case INT64 ->
          value instanceof Long
              ? value
              : value instanceof TimeOfDay time && time.offset() == null
                  ? (Object) microseconds(time)
                  : integer(value, to, Long.MAX_VALUE);
      case INT32 -> integer(value, to, Integer.MAX_VALUE);
      case INT16 -> integer(value, to, Short.MAX_VALUE);
      case INT8 -> integer(value, to, Byte.MAX_VALUE);
      case FLOAT32, FLOAT64 -> floating(value, to);
      case DECIMAL -> decimal(value, to);
      case BOOLEAN -> bool(value);
      case JSON -> json(value);
      case BYTES -> bytes(value);
      case DATE, TIMESTAMP, LOCAL_TIMESTAMP, ZONED_TIMESTAMP -> dated(value, to);
      case TIME, ZONED_TIME -> time(value, to);
      case ARRAY, MAP, STRUCT -> NestedCasts.exact(value, to, Casts::exact);
      case NULL, ANY -> value;
    };
  }

  /**
   * Brings a value to a {@linkplain Types#common common} type. It is {@link #exact}, except that a
   * number takes the nearest float and an infinite date stays infinite.
   */
  public static Object implicit(Object value, Type to) {
    if (to.kind() == Kind.FLOAT64 && value instanceof Number number) {
      if (Numbers.isFinite(number) && Double.isInfinite(number.doubleValue())) {
        throw changed(to, "is outside the range of");
      }
      return number.doubleValue();
    }
    if (to.kind() == Kind.ARRAY && value instanceof List<?> items) {
      List<@Nullable Object> converted = new ArrayList<>(items.size());
      long size = 0;
      for (Object item : items) {
        Object element = item == null ? null : implicit(item, to.element());
        // A larger scale adds digits to every element.
        size += Limits.sizeOf(element);
        Limits.checkSize(size);
        converted.add(element);
      }
      return converted;
    }
    if (to.kind() == Kind.MAP || to.kind() == Kind.STRUCT) {
      return value;
    }
    int infinite = to.hasDate() ? Infinity.sign(value) : 0;
    return infinite != 0 ? Infinity.of(infinite, to) : exact(value, to);
  }

  private static Number number(Object value, Type to) {
    if (value instanceof Number number) {
      return number;
    }
    if (value instanceof Boolean flag) {
      return flag ? 1L : 0L;
    }
    if (!(value instanceof String text)) {
      throw impossible(value, to);
    }
    BigDecimal number = Numbers.tryParse(text);
    if (number != null) {
      return number;
    }
    return switch (text.strip().toLowerCase(Locale.ROOT)) {
      case "nan" -> Double.NaN;
      case "inf", "infinity", "+inf", "+infinity" -> Double.POSITIVE_INFINITY;
      case "-inf", "-infinity" -> Double.NEGATIVE_INFINITY;
      default ->
          throw new DataFault(
              "the text is not a number, so it cannot become "
                  + to
                  + ". Correct the value, or clean it first");
    };
  }

  private static Long integer(Object value, Type to, long max) {
    long integer;
    if (value instanceof Long same) {
      integer = same;
    } else {
      BigDecimal whole = rescale(Numbers.unrounded(number(value, to)), 0, to);
      try {
        integer = whole.longValueExact();
      } catch (ArithmeticException tooLarge) {
        throw changed(to, "is outside the range of");
      }
    }
    if (integer > max || integer < -max - 1) {
      throw changed(to, "is outside the range of");
    }
    return integer;
  }

  private static long microseconds(TimeOfDay time) {
    if (time.nanos() % 1_000 != 0) {
      throw tooFine(Type.TIME_MICROS);
    }
    return time.nanos() / 1_000;
  }

  private static Number floating(Object value, Type to) {
    Number result = Numbers.exactFloat(number(value, to), to.kind() == Kind.FLOAT32);
    if (result == null) {
      throw changed(to, "would lose digits as");
    }
    return result;
  }

  private static BigDecimal decimal(Object value, Type to) {
    BigDecimal decimal = Limits.checkDigits(Numbers.decimal(number(value, to)));
    if (to.hasVariableScale()) {
      return decimal;
    }
    BigDecimal scaled = rescale(decimal, to.scale(), to);
    if (to.precision() > 0 && scaled.precision() > to.precision()) {
      throw changed(to, "has too many digits for");
    }
    return scaled;
  }

  private static BigDecimal rescale(BigDecimal number, int scale, Type to) {
    try {
      return number.setScale(scale, RoundingMode.UNNECESSARY);
    } catch (ArithmeticException inexact) {
      throw new DataFault(
          "the value has more decimal places than "
              + to
              + " holds. Use a larger scale, or round it first");
    }
  }

  private static Boolean bool(Object value) {
    if (value instanceof Boolean flag) {
      return flag;
    }
    String text = value instanceof String given ? given : "";
    if (value instanceof Number) {
      text = Order.compare(value, 0L) == 0 ? "0" : Order.compare(value, 1L) == 0 ? "1" : "";
    }
    return switch (text.strip().toLowerCase(Locale.ROOT)) {
      case "true", "t", "1" -> true;
      case "false", "f", "0" -> false;
      default ->
          throw new DataFault(
              "the value is not true, false, t, f, 1 or 0. Name other spellings in ToBoolean");
    };
  }

  private static String json(Object value) {
    if (value instanceof String text) {
      Json.check(text);
      return text;
    }
    return Json.write(value);
  }

  private static byte[] bytes(Object value) {
    if (value instanceof byte[] bytes) {
      return bytes;
    }
    if (!(value instanceof String text)) {
      throw impossible(value, Type.BYTES);
    }
    try {
      return Base64.getDecoder().decode(text);
    } catch (IllegalArgumentException malformed) {
      throw new DataFault(
          "the text is not Base64, which is how bytes are written as text. Correct the value or the type");
    }
  }

  private static Object dated(Object value, Type to) {
    Object temporal = Infinity.refuse(value instanceof String text ? Iso.parse(text) : value);
    if (!Types.of(temporal).hasDate()) {
      throw impossible(temporal, to);
    }
    OffsetDateTime time = Epochs.zoned(temporal);
    if (to.kind() == Kind.ZONED_TIMESTAMP) {
      return time;
    }
    OffsetDateTime utc = time.withOffsetSameInstant(ZoneOffset.UTC);
    if (to.kind() == Kind.DATE
        ? utc.toLocalTime().toNanoOfDay() != 0
        : utc.getNano() % Epochs.nanosPerUnit(to.scale()) != 0) {
      throw tooFine(to);
    }
    return switch (to.kind()) {
      case DATE -> utc.toLocalDate();
      case TIMESTAMP -> utc;
      default -> utc.toLocalDateTime();
    };
  }

  private static TimeOfDay time(Object value, Type to) {
    Object temporal = value instanceof String text ? Iso.parse(text) : value;
    if (!(temporal instanceof TimeOfDay time)) {
      throw impossible(temporal, to);
    }
    Storable.check(time, to);
    if (to.kind() == Kind.ZONED_TIME) {
      return time.offset() == null ? new TimeOfDay(time.nanos(), ZoneOffset.UTC) : time;
    }
    if (time.nanos() % Epochs.nanosPerUnit(to.scale()) != 0) {
      throw tooFine(to);
    }
    long utc = time.utcNanos();
    return new TimeOfDay(
        utc == time.nanos() ? utc : Math.floorMod(utc, TimeOfDay.NANOS_PER_DAY), null);
  }

  private static DataFault tooFine(Type to) {
    return new DataFault(
        "the time has finer digits than "
            + to
            + " holds. Use a finer type, or drop them with ConvertDate or date_trunc");
  }

  private static DataFault changed(Type to, String how) {
    return new DataFault("the value " + how + " " + to + ". Use a wider type");
  }

  private static DataFault impossible(Object value, Type to) {
    Type from = Types.of(value);
    String family =
        from.isNumber()
            ? "number"
            : from.isTimestamp()
                ? "timestamp"
                : from.isTimeOfDay() ? "time" : from.kind().name().toLowerCase(Locale.ROOT);
    String fix =
        from.isNumber() && to.isTemporal()
            ? "Say what the number counts in column.types"
            : from.isTemporal()
                ? "Use ConvertDate, which can also write epoch units"
                : "Choose another type";
    return new DataFault("there is no exact cast from " + family + " to " + to + ". " + fix);
  }
}
