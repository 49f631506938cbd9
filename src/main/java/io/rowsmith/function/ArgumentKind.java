package io.rowsmith.function;

import io.rowsmith.error.DataFault;
import io.rowsmith.type.Casts;
import io.rowsmith.type.Iso;
import io.rowsmith.type.Kind;
import io.rowsmith.type.Type;
import io.rowsmith.type.Types;
import java.time.LocalDateTime;
import org.jspecify.annotations.Nullable;

/** What a parameter accepts, and so what the function's code receives. */
public enum ArgumentKind {
  /** A {@code String}. */
  TEXT("text", Type.STRING),
  /** A {@code Long}. */
  INTEGER("an integer", Type.INT64),
  /** Any number, received as a {@code Double}. */
  FLOAT("a number", Type.FLOAT64),
  /** A {@code Boolean}. */
  BOOLEAN("a boolean", Type.BOOLEAN),
  /** Any number, as it is. */
  NUMBER("a number", null),
  /** A date or timestamp. A text literal, and text without a schema, is read as ISO 8601. */
  DATED("a date or timestamp", null),
  /** As {@link #DATED}, or a time of day. */
  TEMPORAL("a date, time or timestamp", null),
  /** A {@code List}. */
  ARRAY("an array", null),
  /** Any value, for code that needs to know its type when it is bound. */
  TYPED("any value", null),
  /** Any value, for code that can take {@link Type#ANY}. Only these can be evaluated lazily. */
  VALUE("any value", null);

  private final String description;

  @SuppressWarnings("ImmutableEnumChecker") // A type and its list of members never change.
  private final @Nullable Type received;

  ArgumentKind(String description, @Nullable Type received) {
    this.description = description;
    this.received = received;
  }

  public String description() {
    return description;
  }

  /** Whether an argument of type {@code ANY} has the function bound for each type that shows up. */
  boolean dispatches() {
    return received == null && this != VALUE;
  }

  /** The argument as the code receives it, or null if it is of the wrong type. */
  public @Nullable BoundExpression adapt(BoundExpression argument) {
    Type type = argument.type();
    Type target = received;
    if (type.kind() == Kind.ANY && target != null) {
      return argument.map(
          target,
          value -> {
            if (this == INTEGER ? !(value instanceof Number) : !admits(Types.of(value))) {
              throw new DataFault(
                  "expected "
                      + description
                      + " but the value is "
                      + Types.of(value)
                      + ". Cast it, or declare its type in column.types");
            }
            return Casts.implicit(value, target);
          });
    }
    if ((this == DATED || this == TEMPORAL) && type.isText() && argument.isConstant()) {
      return adapt(
          temporalConstant(
              argument.convert(Type.ANY, value -> Iso.parse((String) value)).constantValue()));
    }
    if (type.kind() != Kind.NULL && type.kind() != Kind.ANY && !admits(type)) {
      return null;
    }
    return target == null || type.isText() ? argument : argument.widen(target);
  }

  /** Literals take microseconds where they fit, since nanoseconds span only six centuries. */
  public static BoundExpression temporalConstant(@Nullable Object value) {
    boolean micros =
        value instanceof LocalDateTime local && local.toLocalTime().toNanoOfDay() % 1000 == 0;
    return BoundExpression.constant(micros ? Type.LOCAL_MICROS : Types.of(value), value);
  }

  private boolean admits(Type type) {
    return switch (this) {
      case TEXT -> type.isText();
      case INTEGER -> type.isInteger() || (type.kind() == Kind.DECIMAL && type.scale() <= 0);
      case FLOAT, NUMBER -> type.isNumber();
      case BOOLEAN -> type.kind() == Kind.BOOLEAN;
      case DATED -> type.hasDate();
      case TEMPORAL -> type.isTemporal();
      case ARRAY -> type.kind() == Kind.ARRAY;
      case TYPED, VALUE -> true;
    };
  }
}
