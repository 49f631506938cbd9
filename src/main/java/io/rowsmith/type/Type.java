package io.rowsmith.type;

import io.rowsmith.error.BindFault;
import java.util.List;
import java.util.Locale;

/**
 * The type of a column or an expression.
 *
 * @param precision a decimal's digits, or 0 if they are not limited
 * @param scale digits after the point of a decimal (or {@link #VARIABLE_SCALE}), or of a second
 * @param members a struct's fields, an array's element, or a map's key and value
 */
public record Type(Kind kind, int precision, int scale, List<Member> members) {
  public static final int VARIABLE_SCALE = Integer.MIN_VALUE;

  public static final Type NULL = simple(Kind.NULL, 0);
  public static final Type ANY = simple(Kind.ANY, 0);
  public static final Type BOOLEAN = simple(Kind.BOOLEAN, 0);
  public static final Type INT8 = simple(Kind.INT8, 0);
  public static final Type INT16 = simple(Kind.INT16, 0);
  public static final Type INT32 = simple(Kind.INT32, 0);
  public static final Type INT64 = simple(Kind.INT64, 0);
  public static final Type FLOAT32 = simple(Kind.FLOAT32, 0);
  public static final Type FLOAT64 = simple(Kind.FLOAT64, 0);

  /** A decimal whose values each have their own scale. */
  public static final Type NUMERIC = simple(Kind.DECIMAL, VARIABLE_SCALE);

  public static final Type STRING = simple(Kind.STRING, 0);
  public static final Type JSON = simple(Kind.JSON, 0);
  public static final Type BYTES = simple(Kind.BYTES, 0);

  /** Bytes that hold a {@code BIT(n)} column. See {@link Bits}. */
  public static final Type BITS = simple(Kind.BYTES, 1);

  public static final Type DATE = simple(Kind.DATE, 0);
  public static final Type TIME = simple(Kind.TIME, 3);
  public static final Type TIME_MICROS = simple(Kind.TIME, 6);
  public static final Type TIME_NANOS = simple(Kind.TIME, 9);
  public static final Type TIMETZ = simple(Kind.ZONED_TIME, 9);
  public static final Type TIMESTAMP = simple(Kind.TIMESTAMP, 3);
  public static final Type LOCAL_MILLIS = simple(Kind.LOCAL_TIMESTAMP, 3);
  public static final Type LOCAL_MICROS = simple(Kind.LOCAL_TIMESTAMP, 6);
  public static final Type LOCAL_NANOS = simple(Kind.LOCAL_TIMESTAMP, 9);
  public static final Type TIMESTAMPTZ = simple(Kind.ZONED_TIMESTAMP, 9);

  /** A named part of a struct, array or map. */
  public record Member(String name, Type type) {}

  private static Type simple(Kind kind, int scale) {
    return new Type(kind, 0, scale, List.of());
  }

  public static Type decimal(int precision, int scale) {
    return new Type(Kind.DECIMAL, precision, scale, List.of());
  }

  /** A decimal of that scale, which may be {@link #VARIABLE_SCALE}, and any number of digits. */
  public static Type decimal(int scale) {
    return decimal(0, scale);
  }

  public static Type array(Type element) {
    int depth = 1;
    for (Type inner = element; inner.kind == Kind.ARRAY; inner = inner.element()) {
      depth++;
    }
    if (depth > Limits.DEPTH) {
      throw new BindFault("arrays are nested more than " + Limits.DEPTH + " levels deep");
    }
    return new Type(Kind.ARRAY, 0, 0, List.of(new Member("element", element)));
  }

  public static Type map(Type key, Type value) {
    return new Type(Kind.MAP, 0, 0, List.of(new Member("key", key), new Member("value", value)));
  }

  public static Type struct(List<Member> members) {
    return new Type(Kind.STRUCT, 0, 0, List.copyOf(members));
  }

  /** The type of an array's elements or a map's values. */
  public Type element() {
    return members.get(members.size() - 1).type();
  }

  public boolean isInteger() {
    return kind == Kind.INT64 || kind == Kind.INT32 || kind == Kind.INT16 || kind == Kind.INT8;
  }

  public boolean isFloat() {
    return kind == Kind.FLOAT64 || kind == Kind.FLOAT32;
  }

  public boolean isNumber() {
    return isInteger() || isFloat() || kind == Kind.DECIMAL;
  }

  public boolean isText() {
    return kind == Kind.STRING || kind == Kind.JSON;
  }

  public boolean isTimestamp() {
    return kind == Kind.TIMESTAMP || kind == Kind.LOCAL_TIMESTAMP || kind == Kind.ZONED_TIMESTAMP;
  }

  /** Whether this is a date or a timestamp. */
  public boolean hasDate() {
    return kind == Kind.DATE || isTimestamp();
  }

  public boolean isTimeOfDay() {
    return kind == Kind.TIME || kind == Kind.ZONED_TIME;
  }

  public boolean isTemporal() {
    return hasDate() || isTimeOfDay();
  }

  public boolean hasVariableScale() {
    return scale == VARIABLE_SCALE;
  }

  /** The name that users see and, for a scalar type, write. */
  @Override
  public String toString() {
    return switch (kind) {
      case DECIMAL ->
          hasVariableScale()
              ? "decimal"
              : "decimal(" + (precision == 0 ? "*" : precision) + "," + scale + ")";
      case TIME -> scale == 3 ? "time" : "time" + unit();
      case BYTES -> equals(BITS) ? "bits" : "bytes";
      case ZONED_TIME -> "timetz";
      case LOCAL_TIMESTAMP -> "timestamp" + unit();
      case ZONED_TIMESTAMP -> "timestamptz";
      case ARRAY -> "array<" + element() + ">";
      case MAP -> "map<" + members.get(0).type() + "," + element() + ">";
      default -> kind.name().toLowerCase(Locale.ROOT);
    };
  }

  private String unit() {
    return scale == 3 ? "[ms]" : scale == 6 ? "[us]" : "[ns]";
  }
}
