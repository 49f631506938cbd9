package io.rowsmith.rule;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.rowsmith.error.ConfigFault;
import io.rowsmith.type.Json;
import io.rowsmith.type.Kind;
import io.rowsmith.type.Text;
import io.rowsmith.type.Type;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Debezium's placeholder for a large value that did not change, in each form that it takes. */
public final class UnavailableValue {
  /**
   * A result that {@code unavailable.values=omit} leaves out, of a type that cannot hold the
   * marker.
   */
  public static final Object OMITTED = new Object();

  private static final String HEX_PREFIX = "hex:";

  private final String text;
  private final byte[] bytes;

  /** As text, as an hstore's JSON, and as each {@code binary.handling.mode} spells its bytes. */
  private final String[] spellings;

  private final String uuid;

  /** From the option's value, which like Debezium's may be {@code hex:} and hex digits. */
  public UnavailableValue(String placeholder) {
    try {
      bytes =
          placeholder.startsWith(HEX_PREFIX)
              ? HexFormat.of().parseHex(placeholder.substring(HEX_PREFIX.length()))
              : placeholder.getBytes(UTF_8);
    } catch (IllegalArgumentException malformed) {
      throw new ConfigFault("what follows 'hex:' must be pairs of hex digits");
    }
    text = new String(bytes, UTF_8);
    spellings =
        Stream.of(
                text,
                Json.write(Map.of(text, text)),
                Text.of(bytes),
                Base64.getUrlEncoder().encodeToString(bytes),
                HexFormat.of().formatHex(bytes),
                HexFormat.of().withUpperCase().formatHex(bytes))
            .distinct()
            .toArray(String[]::new);
    uuid = UUID.nameUUIDFromBytes(bytes).toString();
  }

  public static boolean fits(Type type) {
    return switch (type.kind()) {
      case ANY, STRING, JSON, BYTES, ARRAY, MAP -> true;
      default -> false;
    };
  }

  /** Whether a value, stored or decoded, is the marker or {@link #OMITTED}. */
  public boolean matches(@Nullable Object value) {
    if (value instanceof String string) {
      return string.length() >= text.length() && isSpelling(string);
    }
    return !(value instanceof Number) && matchesBinaryOrNested(value);
  }

  private boolean isSpelling(String string) {
    for (String spelling : spellings) {
      if (spelling.length() == string.length() && spelling.equals(string)) {
        return true;
      }
    }
    return false;
  }

  private boolean matchesBinaryOrNested(@Nullable Object value) {
    if (value instanceof byte[] array) {
      return Arrays.equals(array, bytes);
    }
    if (value instanceof ByteBuffer buffer) {
      return buffer.equals(ByteBuffer.wrap(bytes));
    }
    if (value instanceof List<?> items) {
      return (items.size() == 1 && (uuid.equals(items.get(0)) || matches(items.get(0))))
          || listsBytes(items);
    }
    return value == OMITTED
        || (value instanceof Map<?, ?> map && map.size() == 1 && map.containsValue(text));
  }

  /** An array of integers has one for each byte of the marker. */
  private boolean listsBytes(List<?> items) {
    return items.size() == bytes.length
        && IntStream.range(0, bytes.length)
            .allMatch(
                i -> items.get(i) instanceof Number number && number.doubleValue() == bytes[i]);
  }

  /** The marker as a value of that type, or null if the type cannot hold it. */
  public @Nullable Object as(Type type) {
    return type.kind() == Kind.BYTES ? bytes.clone() : type.isText() ? text : null;
  }
}
