package io.rowsmith.type;

import java.time.Instant;
import java.util.Collection;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The zero of each type, in every form that a connector or a converter gives it. */
public final class Zeros {
  /** Empty text and JSON, a zero byte in Base64, and an empty interval. */
  private static final Set<String> WORDS = Set.of("", "{}", "AA==", "P0Y0M0DT0H0M0S");

  /** A decimal, a time or a date that has become text. */
  private static final Pattern DIGITS = Pattern.compile("(?:0|1970-01-01)[0.:TZ+ ]*+");

  private Zeros() {}

  public static boolean isZero(@Nullable Object value) {
    if (value instanceof String text) {
      boolean mayBeDigits = text.startsWith("0") || text.startsWith("1970");
      return mayBeDigits ? DIGITS.matcher(text).matches() : WORDS.contains(text);
    } else if (value instanceof Number) {
      return Order.compare(value, 0L) == 0;
    } else if (value instanceof Boolean flag) {
      return !flag;
    } else if (value instanceof byte[] bytes) {
      return IntStream.range(0, bytes.length).allMatch(i -> bytes[i] == 0);
    } else if (value instanceof TimeOfDay time) {
      return time.nanos() == 0;
    } else if (value instanceof Collection<?> items) {
      return items.isEmpty();
    } else if (value instanceof Map<?, ?> members) {
      return members.values().stream().allMatch(Zeros::isZero);
    }
    return value == null || Epochs.zoned(value).toInstant().equals(Instant.EPOCH);
  }
}
