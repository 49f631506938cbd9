package io.rowsmith.function.builtin;

import io.rowsmith.type.Infinity;
import io.rowsmith.type.Limits;
import io.rowsmith.type.Numbers;
import io.rowsmith.type.Text;
import io.rowsmith.type.TimeOfDay;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.HexFormat;
import java.util.regex.Pattern;

/** A value as PostgreSQL writes it in a UTC session, which is what its {@code concat} joins. */
final class PostgresText {
  private static final Pattern TRAILING_ZEROS = Pattern.compile("(\\.\\d*[1-9])0+(?!\\d)");
  private static final Pattern WHOLE_HOUR_OFFSET =
      Pattern.compile("(?<=:\\d\\d|\\.\\d{1,9})([+-]\\d\\d):00$");

  private PostgresText() {}

  /** Arrays, structs and maps are JSON, as in canonical text. */
  static String of(Object value) {
    if (value instanceof String text) {
      return text;
    }
    if (value instanceof Boolean flag) {
      return flag ? "t" : "f";
    }
    if (value instanceof byte[] bytes) {
      Limits.checkSize(2L * bytes.length);
      return "\\x" + HexFormat.of().formatHex(bytes);
    }
    if (value instanceof Number number && Numbers.isFloat(number)) {
      String text =
          Numbers.isFinite(number)
              ? Text.ofFloat(number, value instanceof Float ? 6 : 15)
              : number.toString();
      return text.endsWith(".0") ? text.substring(0, text.length() - 2) : text;
    }
    if (Infinity.sign(value) != 0
        || !(value instanceof LocalDateTime
            || value instanceof OffsetDateTime
            || value instanceof TimeOfDay)) {
      return Text.of(value);
    }
    Object inUtc =
        value instanceof OffsetDateTime zoned ? zoned.withOffsetSameInstant(ZoneOffset.UTC) : value;
    String time = Text.of(inUtc).replace('T', ' ').replace("Z", "+00");
    return WHOLE_HOUR_OFFSET
        .matcher(TRAILING_ZEROS.matcher(time).replaceFirst("$1"))
        .replaceFirst("$1");
  }
}
