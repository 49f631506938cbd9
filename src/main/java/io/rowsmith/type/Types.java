package io.rowsmith.type;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** How types relate to values and to each other. */
public final class Types {
  private static final Type ANY_MAP = Type.map(Type.ANY, Type.ANY);

  private Types() {}

  /**
   * The widest type of the value's class. An array whose elements differ in type is one of {@link
   * Type#ANY}, so that none has to be converted.
   */
  public static Type of(@Nullable Object value) {
    if (value == null) {
      return Type.NULL;
    } else if (value instanceof String) {
      return Type.STRING;
    } else if (value instanceof Long) {
      return Type.INT64;
    } else if (value instanceof Double) {
      return Type.FLOAT64;
    } else if (value instanceof Boolean) {
      return Type.BOOLEAN;
    } else if (value instanceof BigDecimal) {
      return Type.NUMERIC;
    } else if (value instanceof Float) {
      return Type.FLOAT32;
    } else if (value instanceof byte[]) {
      return Type.BYTES;
    } else if (value instanceof LocalDate) {
      return Type.DATE;
    } else if (value instanceof LocalDateTime) {
      return Type.LOCAL_NANOS;
    } else if (value instanceof OffsetDateTime) {
      return Type.TIMESTAMPTZ;
    } else if (value instanceof TimeOfDay time) {
      return time.offset() == null ? Type.TIME_NANOS : Type.TIMETZ;
    } else if (value instanceof List<?> items) {
      Type element = Type.NULL;
      for (Object item : items) {
        if (item != null) {
          Type next = of(item);
          element = element.kind() == Kind.NULL || element.equals(next) ? next : Type.ANY;
        }
      }
      return Type.array(element);
    }
    return ANY_MAP;
  }

  /** The type that holds the values of both, or null if there is none. */
  public static @Nullable Type common(Type a, Type b) {
    if (a.equals(b) || b.kind() == Kind.NULL) {
      return a;
    }
    if (a.kind() == Kind.NULL) {
      return b;
    }
    if (a.kind() == Kind.ANY || b.kind() == Kind.ANY) {
      return Type.ANY;
    }
    if (a.isInteger() && b.isInteger()) {
      return a.kind().compareTo(b.kind()) > 0 ? a : b;
    }
    if (a.isNumber() && b.isNumber()) {
      if (a.isFloat() || b.isFloat()) {
        return Type.FLOAT64;
      }
      return a.hasVariableScale() || b.hasVariableScale()
          ? Type.NUMERIC
          : Type.decimal(Math.max(a.scale(), b.scale()));
    }
    if (a.kind() == Kind.BYTES && b.kind() == Kind.BYTES) {
      return Type.BYTES;
    }
    if (a.isText() && b.isText()) {
      return Type.STRING;
    }
    if ((a.hasDate() && b.hasDate()) || (a.isTimeOfDay() && b.isTimeOfDay())) {
      return fineness(a) > fineness(b) ? a : b;
    }
    Type element =
        a.kind() == Kind.ARRAY && b.kind() == Kind.ARRAY ? common(a.element(), b.element()) : null;
    return element == null ? null : Type.array(element);
  }

  /** Digits of a second first, and then how much the type knows of the zone. */
  private static int fineness(Type type) {
    boolean zoneless = type.kind() == Kind.LOCAL_TIMESTAMP || type.kind() == Kind.TIME;
    return type.scale() * 2 + (zoneless ? 0 : 1);
  }

  /** Whether a cast is one that {@code CastColumns} allows without {@code narrowing=exact}. */
  public static boolean widens(Type from, Type to) {
    if (from.equals(to)
        || to.kind() == Kind.STRING
        || from.kind() == Kind.ANY
        || from.kind() == Kind.NULL) {
      return true;
    }
    if (from.isInteger()) {
      return to.isInteger() ? to.kind().compareTo(from.kind()) > 0 : to.isNumber();
    }
    return switch (from.kind()) {
      case FLOAT32 -> to.kind() == Kind.FLOAT64;
      case ARRAY, MAP, STRUCT ->
          to.kind() == from.kind() && from.members().stream().allMatch(part -> widens(part, to));
      case DECIMAL ->
          to.kind() == Kind.DECIMAL
              && (to.hasVariableScale()
                  || (!from.hasVariableScale() && to.scale() >= from.scale()));
      case DATE, TIMESTAMP, LOCAL_TIMESTAMP -> to.isTimestamp() && to.scale() >= from.scale();
      case TIME ->
          to.kind() == Kind.INT64
              ? from.scale() <= 6
              : to.kind() == Kind.TIME && to.scale() >= from.scale();
      case BYTES -> to.kind() == Kind.BYTES || (from.equals(Type.BITS) && to.isNumber());
      default -> false;
    };
  }

  private static boolean widens(Type.Member from, Type to) {
    return to.members().stream()
        .anyMatch(part -> part.name().equals(from.name()) && widens(from.type(), part.type()));
  }

  /** What stands in a required column whose value is not known. */
  public static Object zero(Type type) {
    return switch (type.kind()) {
      case NULL, ANY, STRING, JSON -> "";
      case BYTES -> new byte[0];
      case DATE, TIMESTAMP, LOCAL_TIMESTAMP, ZONED_TIMESTAMP -> Casts.exact(LocalDate.EPOCH, type);
      case TIME, ZONED_TIME -> Casts.exact(new TimeOfDay(0, null), type);
      case ARRAY -> List.of();
      case MAP, STRUCT -> Map.of();
      default -> Casts.exact(0L, type);
    };
  }
}
