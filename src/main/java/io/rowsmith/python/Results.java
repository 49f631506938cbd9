package io.rowsmith.python;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import io.rowsmith.error.DataFault;
import io.rowsmith.type.Iso;
import io.rowsmith.type.Limits;
import io.rowsmith.type.Numbers;
import io.rowsmith.type.Text;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads what {@code export} in {@code values.py} and {@code run} in {@code running.py} return. */
final class Results {
  private Results() {}

  /**
   * The value, or a {@link DataFault} if the script raised an exception or no column can hold it.
   */
  static @Nullable Object read(@Nullable Object plain) {
    if (plain instanceof String text) {
      return text(text);
    }
    if (!(plain instanceof List<?> tagged)) {
      return plain;
    }
    return switch (part(tagged, 0)) {
      case "decimal" -> decimal(part(tagged, 1));
      case "bytes" -> part(tagged, 1).getBytes(ISO_8859_1);
      case "iso" -> temporal(part(tagged, 1));
      case "list" -> list(tagged);
      case "dict" -> map(tagged);
      case "raised" -> throw raised(tagged);
      case "too deep" ->
          throw new DataFault(
              "retvalue holds itself, or is nested more than "
                  + Limits.DEPTH
                  + " levels deep, which is the limit");
      default ->
          throw new DataFault(
              "retvalue is or holds a Python "
                  + part(tagged, 1)
                  + ", which no column can. Convert it in the script, for example with str() or sorted()");
    };
  }

  private static DataFault raised(List<?> error) {
    long line = (Long) requireNonNull(error.get(2));
    return new DataFault(
        "the Python script raised "
            + part(error, 1)
            + (line > 0 ? " in line " + line : "")
            + (part(error, 1).equals("MemoryError")
                ? ", as it asked for more memory than any value can have. Have it build less"
                : ". Handle that case in the script"),
        part(error, 3));
  }

  private static String text(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (Character.isSurrogate(text.charAt(i))
          && Character.isBmpCodePoint(text.codePointAt(i++))) {
        throw new DataFault(
            "retvalue holds half of a surrogate pair, which is not text. Replace it in the script");
      }
    }
    return text;
  }

  private static BigDecimal decimal(String text) {
    BigDecimal number = Numbers.tryParse(text);
    if (number == null) {
      throw new DataFault(
          "retvalue is a Decimal that is NaN, infinite or too long for a column. Replace it in the script");
    }
    return number;
  }

  private static Object temporal(String text) {
    Object temporal = Iso.tryParse(text);
    if (temporal == null) {
      throw new DataFault(
          "retvalue has a UTC offset of more than 18 hours, or of a fraction of a second. Convert it with astimezone()");
    }
    return temporal;
  }

  private static List<@Nullable Object> list(List<?> tagged) {
    List<@Nullable Object> items = new ArrayList<>();
    tagged.subList(1, tagged.size()).forEach(item -> items.add(read(item)));
    return items;
  }

  /** Keys become text, as in JSON. */
  private static Map<String, @Nullable Object> map(List<?> tagged) {
    List<@Nullable Object> entries = list(tagged);
    Map<String, @Nullable Object> map = new LinkedHashMap<>();
    for (int at = 0; at < entries.size(); at += 2) {
      Object key = entries.get(at);
      map.put(key == null ? "null" : Text.of(key), entries.get(at + 1));
    }
    if (2 * map.size() < entries.size()) {
      throw new DataFault(
          "two keys of a dict in retvalue have the same text, as 1 and '1' do. Use keys of one type");
    }
    return map;
  }

  private static String part(List<?> tagged, int index) {
    return (String) requireNonNull(tagged.get(index));
  }
}
