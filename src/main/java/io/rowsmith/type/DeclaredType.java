package io.rowsmith.type;

import io.rowsmith.error.DataFault;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Map;
import java.util.function.UnaryOperator;

/**
 * What {@code column.types} says that a plain number or text means.
 *
 * @param reader turns the plain value into a value of the type, or throws a {@link DataFault}
 */
public record DeclaredType(Type type, UnaryOperator<Object> reader) {
  private static final String BASE64 = "base64_";

  public static DeclaredType parse(String text) {
    String name = TypeNames.normalize(text);
    if (name.equals("timestamp[s]")) {
      return timestamp(Type.TIMESTAMP, 0);
    }
    if (name.startsWith(BASE64 + "decimal(")) {
      Type type = TypeNames.parse(name.substring(BASE64.length()));
      return new DeclaredType(type, value -> Casts.exact(unscaled(value, type.scale()), type));
    }
    return of(TypeNames.parse(text));
  }

  /** Reads numbers as counts of the type's unit, and text as canonical text. */
  public static DeclaredType of(Type type) {
    return switch (type.kind()) {
      case TIMESTAMP, LOCAL_TIMESTAMP -> timestamp(type, type.scale());
      case DATE ->
          new DeclaredType(
              type,
              value -> value instanceof Number ? Epochs.date(count(value)) : temporal(value, type));
      case TIME ->
          new DeclaredType(
              type,
              value ->
                  value instanceof Number
                      ? Epochs.time(count(value), type.scale())
                      : temporal(value, type));
      case ZONED_TIMESTAMP -> new DeclaredType(type, value -> temporal(value, type));
      case FLOAT32 ->
          new DeclaredType(
              type, value -> Casts.exact(value instanceof Double ? Text.of(value) : value, type));
      case DECIMAL -> new DeclaredType(type, value -> Casts.exact(variableScale(value), type));
      case ARRAY, MAP, STRUCT ->
          new DeclaredType(
              type,
              value -> NestedCasts.exact(value, type, (part, to) -> of(to).reader().apply(part)));
      default -> new DeclaredType(type, value -> Casts.exact(value, type));
    };
  }

  private static DeclaredType timestamp(Type type, int digits) {
    return new DeclaredType(
        type,
        value -> {
          boolean counted =
              value instanceof Number
                  || (value instanceof String text && text.matches("-?\\d{1,19}"));
          return counted
              ? Casts.implicit(Epochs.timestamp(count(value), digits), type)
              : temporal(value, type);
        });
  }

  private static Object temporal(Object value, Type type) {
    return Casts.implicit(value instanceof String text ? Iso.parse(text) : value, type);
  }

  private static long count(Object value) {
    return (Long) Casts.exact(value, Type.INT64);
  }

  /** Without a schema, Debezium's {@code VariableScaleDecimal} is a map of two entries. */
  private static Object variableScale(Object value) {
    return value instanceof Map<?, ?> map
            && map.get("scale") instanceof Long scale
            && map.get("value") instanceof String digits
        ? unscaled(digits, scale.intValue())
        : value;
  }

  private static BigDecimal unscaled(Object value, int scale) {
    byte[] bytes = (byte[]) Casts.exact(value, Type.BYTES);
    if (bytes.length == 0) {
      throw new DataFault("empty text is not a Base64 decimal. Correct the value or column.types");
    }
    return new BigDecimal(new BigInteger(bytes), scale);
  }
}
