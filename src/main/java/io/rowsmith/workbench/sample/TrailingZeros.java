package io.rowsmith.workbench.sample;

import static java.util.Objects.requireNonNullElse;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Without a schema, {@code 1.50} reaches the rules as a float, which has no trailing zeros. This
 * remembers them for that very object, so that the value can be shown as the sample has it.
 */
public final class TrailingZeros {
  /** Weak keys are compared by identity, so a number that a rule computes is never found. */
  private static final Cache<Double, BigDecimal> WRITTEN =
      Caffeine.newBuilder().weakKeys().executor(Runnable::run).build();

  private TrailingZeros() {}

  static Double remember(Double read, BigDecimal written) {
    if (written.scale() > 1 && written.stripTrailingZeros().scale() < written.scale()) {
      WRITTEN.put(read, written);
    }
    return read;
  }

  /** A decoded value, with each float in it as it was written. */
  public static @Nullable Object restore(@Nullable Object value) {
    if (value instanceof Map<?, ?> entries) {
      Map<Object, @Nullable Object> restored = new LinkedHashMap<>();
      entries.forEach((key, inner) -> restored.put(key, restore(inner)));
      return restored;
    }
    if (value instanceof List<?> items) {
      List<@Nullable Object> restored = new ArrayList<>();
      items.forEach(item -> restored.add(restore(item)));
      return restored;
    }
    return value instanceof Double read
        ? requireNonNullElse(WRITTEN.getIfPresent(read), read)
        : value;
  }
}
