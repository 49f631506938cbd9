package io.rowsmith.type;

import io.rowsmith.error.DataFault;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** SQL's order of values: exact across number types, by code point for text, and NaN last. */
public final class Order {
  private enum Family {
    BOOLEAN,
    NUMBER,
    TEXT,
    BYTES,
    DATED,
    TIME,
    ARRAY,
    MAP,
    NULL
  }

  private Order() {}

  /** Whether {@link #compare} can take values of these types. */
  public static boolean comparable(Type a, Type b) {
    return Types.common(a, b) != null;
  }

  /** Values of unlike families, such as text and a number, are a {@link DataFault}. */
  public static int compare(Object a, Object b) {
    // Kept short, so that the compiler inlines the commonest cases into loops and filters.
    if (a instanceof Long x && b instanceof Long y) {
      return Long.compare(x, y);
    }
    if (a instanceof BigDecimal x && b instanceof BigDecimal y) {
      return x.compareTo(y);
    }
    return a instanceof String x && b instanceof String y ? text(x, y) : byFamily(a, b);
  }

  private static int byFamily(Object a, Object b) {
    Family family = family(a);
    if (family != family(b)) {
      throw new DataFault(
          "cannot compare "
              + Types.of(a)
              + " with "
              + Types.of(b)
              + ". Cast one side, or declare its type in column.types");
    }
    return switch (family) {
      case NUMBER -> numbers((Number) a, (Number) b);
      case BOOLEAN -> Boolean.compare((Boolean) a, (Boolean) b);
      case BYTES -> Arrays.compareUnsigned((byte[]) a, (byte[]) b);
      case TIME -> Long.compare(((TimeOfDay) a).utcNanos(), ((TimeOfDay) b).utcNanos());
      case ARRAY -> lists((List<?>) a, (List<?>) b);
      case MAP -> lists(entries((Map<?, ?>) a), entries((Map<?, ?>) b));
      default -> dates(a, b);
    };
  }

  private static int dates(Object a, Object b) {
    if (a instanceof LocalDate x && b instanceof LocalDate y && Infinity.sign(x) == 0) {
      return x.compareTo(y);
    }
    if (a instanceof LocalDateTime x && b instanceof LocalDateTime y) {
      return x.compareTo(y);
    }
    return Infinity.sign(a) != 0 || Infinity.sign(b) != 0
        ? Integer.compare(Infinity.sign(a), Infinity.sign(b))
        : OffsetDateTime.timeLineOrder().compare(Epochs.zoned(a), Epochs.zoned(b));
  }

  /** As {@link #compare}, with null equal to itself and after every value. */
  public static int compareNullsLast(@Nullable Object a, @Nullable Object b) {
    return a == null || b == null ? Boolean.compare(a == null, b == null) : compare(a, b);
  }

  /** As {@link #compareNullsLast}, but values of unlike families differ rather than fail. */
  public static int compareAny(@Nullable Object a, @Nullable Object b) {
    int families = family(a).compareTo(family(b));
    return families != 0 ? families : compareNullsLast(a, b);
  }

  private static Family family(@Nullable Object value) {
    if (value == null) {
      return Family.NULL;
    } else if (value instanceof String) {
      return Family.TEXT;
    } else if (value instanceof Number) {
      return Family.NUMBER;
    } else if (value instanceof Boolean) {
      return Family.BOOLEAN;
    } else if (value instanceof byte[]) {
      return Family.BYTES;
    } else if (value instanceof TimeOfDay) {
      return Family.TIME;
    } else if (value instanceof LocalDate
        || value instanceof LocalDateTime
        || value instanceof OffsetDateTime) {
      return Family.DATED;
    }
    return value instanceof List ? Family.ARRAY : Family.MAP;
  }

  private static int numbers(Number a, Number b) {
    if (Numbers.isFloat(a) && Numbers.isFloat(b)) {
      // Adding zero makes -0.0 equal to 0.0.
      return Double.compare(a.doubleValue() + 0.0, b.doubleValue() + 0.0);
    }
    if (!Numbers.isFinite(a) || !Numbers.isFinite(b)) {
      return Numbers.isFinite(a)
          ? Double.compare(0, b.doubleValue())
          : Double.compare(a.doubleValue(), 0);
    }
    return a instanceof Long || b instanceof Long
        ? Numbers.unrounded(a).compareTo(Numbers.unrounded(b))
        : Numbers.decimal(a).compareTo(Numbers.decimal(b));
  }

  private static int text(String a, String b) {
    int shared = Math.min(a.length(), b.length());
    for (int i = 0; i < shared; i++) {
      if (a.charAt(i) != b.charAt(i)) {
        return Integer.compare(a.codePointAt(i), b.codePointAt(i));
      }
    }
    return Integer.compare(a.length(), b.length());
  }

  private static int lists(List<?> a, List<?> b) {
    Iterator<?> right = b.iterator();
    for (Object left : a) {
      int order = right.hasNext() ? compareAny(left, right.next()) : 1;
      if (order != 0) {
        return order;
      }
    }
    return right.hasNext() ? -1 : 0;
  }

  private static List<?> entries(Map<?, ?> map) {
    List<List<?>> entries = new ArrayList<>();
    map.forEach((key, value) -> entries.add(Arrays.<@Nullable Object>asList(key, value)));
    entries.sort((x, y) -> compareAny(x.get(0), y.get(0)));
    return entries;
  }
}
