package io.rowsmith.type;

import java.math.BigDecimal;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Canonical text: the one spelling of each value that casts, lookups and scripts agree on. */
public final class Text {
  private Text() {}

  public static String of(Object value) {
    if (value instanceof String text) {
      return text;
    }
    if (value instanceof Long || value instanceof Boolean) {
      return value.toString();
    }
    if (value instanceof BigDecimal decimal) {
      return decimal.toPlainString();
    }
    if (value instanceof Number number) {
      return ofFloat(number, 16);
    }
    if (value instanceof byte[] bytes) {
      return Base64.getEncoder().encodeToString(bytes);
    }
    return value instanceof List || value instanceof Map ? Json.write(value) : Iso.format(value);
  }

  /** The name that a map's key has where keys must be text, as in JSON. */
  public static String ofKey(@Nullable Object key) {
    return key == null ? "null" : of(key);
  }

  /** As Python's {@code repr} writes a float, which uses an exponent from 16 up. */
  public static String ofFloat(Number number, int firstExponent) {
    double value = number.doubleValue();
    if (!Double.isFinite(value)) {
      return Double.isNaN(value) ? "nan" : value > 0 ? "inf" : "-inf";
    }
    String sign = Math.copySign(1, value) < 0 ? "-" : "";
    BigDecimal shortest = Numbers.decimal(number).abs().stripTrailingZeros();
    int exponent = shortest.precision() - shortest.scale() - 1;
    if (exponent >= -4 && exponent < firstExponent) {
      return sign + shortest.toPlainString() + (shortest.scale() > 0 ? "" : ".0");
    }
    return sign
        + shortest.movePointLeft(exponent).stripTrailingZeros().toPlainString()
        + (exponent < 0 ? "e-" : "e+")
        + (Math.abs(exponent) < 10 ? "0" : "")
        + Math.abs(exponent);
  }
}
