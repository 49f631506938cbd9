package io.rowsmith.type;

import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Checks that a computed value can be written as its type, so that writing it cannot fail. */
public final class Storable {
  private Storable() {}

  /** Whether {@link #check} can refuse any value of this type. */
  public static boolean isChecked(Type type) {
    return type.isTemporal()
        || type.members().stream().anyMatch(member -> isChecked(member.type()));
  }

  /**
   * Returns the value, or throws a {@link DataFault} for a date or time that its type cannot hold.
   */
  public static Object check(Object value, Type type) {
    switch (type.kind()) {
      case DATE -> Epochs.days((LocalDate) value);
      case TIMESTAMP, LOCAL_TIMESTAMP -> Epochs.count(value, type.scale());
      case ZONED_TIMESTAMP -> Infinity.refuse(value);
      case TIME, ZONED_TIME -> {
        // Connect's Time and Debezium's ZonedTime end with the day.
        if (type.equals(Type.TIME) || type.equals(Type.TIMETZ)) {
          ((TimeOfDay) value).onClock();
        }
      }
      case ARRAY -> ((List<?>) value).forEach(item -> checkMember(item, type.element()));
      case MAP -> ((Map<?, ?>) value).values().forEach(item -> checkMember(item, type.element()));
      case STRUCT ->
          type.members()
              .forEach(
                  member -> checkMember(((Map<?, ?>) value).get(member.name()), member.type()));
      default -> {}
    }
    return value;
  }

  private static void checkMember(@Nullable Object value, Type type) {
    if (value != null) {
      check(value, type);
    }
  }
}
