package io.rowsmith.python;

import static java.util.Objects.requireNonNull;

import io.rowsmith.type.Limits;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.graalvm.polyglot.Value;
import org.jspecify.annotations.Nullable;

/** Carries {@linkplain Channel plain} values into Python and out of it, with {@code values.py}. */
final class Crossing {
  private final Value module;
  private final Map<String, Value> makers = new HashMap<>();

  /** Java's null would arrive as a foreign object, and not as Python's own {@code None}. */
  private final Value none;

  private long size;

  Crossing(Value module) {
    this.module = module;
    none = module.getMember("none");
  }

  /**
   * The arguments of a call: Python's own values for what {@link Values} wrote from an index on,
   * and then a zero. GraalPy searches a call's last argument for keywords unless it is a number,
   * and that takes as long as a small script does.
   */
  Object[] toPython(List<?> plain, int from) {
    Object[] values = new Object[plain.size() - from + 1];
    for (int at = from; at < plain.size(); at++) {
      values[at - from] = toPython(plain.get(at));
    }
    values[values.length - 1] = 0;
    return values;
  }

  private Object toPython(@Nullable Object plain) {
    if (plain instanceof Long integer && integer == integer.intValue()) {
      return integer.intValue();
    } else if (plain instanceof List<?> made) {
      return makers
          .computeIfAbsent(
              (String) requireNonNull(made.get(0)), name -> module.invokeMember("maker", name))
          .execute(toPython(made, 1));
    }
    return plain == null ? none : plain;
  }

  /**
   * Copies an exported value for {@link Results}.
   *
   * @throws DataFault if it is too large, so that the worker never has to hold it
   */
  @Nullable Object toPlain(Value exported) {
    size = 0;
    return copy(exported);
  }

  private @Nullable Object copy(Value value) {
    if (value.isString()) {
      String text = value.asString();
      grow(text.length());
      return text;
    } else if (value.hasArrayElements()) {
      return copyTagged(value);
    } else if (value.isNull()) {
      return null;
    } else if (value.isBoolean()) {
      return value.asBoolean();
    }
    return value.fitsInLong() ? (Object) value.asLong() : copyLarge(value.asBigInteger());
  }

  private Object copyTagged(Value tuple) {
    String tag = tuple.getArrayElement(0).asString();
    if (tag.equals("float")) {
      return tuple.getArrayElement(1).asDouble();
    }
    long end = tuple.getArraySize();
    grow(tag.equals("list") || tag.equals("dict") ? (end - 1) * Limits.ELEMENT_SIZE : 0);
    List<@Nullable Object> tagged = new ArrayList<>();
    tagged.add(tag);
    for (long at = 1; at < end; at++) {
      tagged.add(copy(tuple.getArrayElement(at)));
    }
    return tagged;
  }

  private List<String> copyLarge(BigInteger integer) {
    if (integer.bitLength() > 4 * Limits.DIGITS) {
      throw Limits.tooManyDigits();
    }
    grow(integer.bitLength() / 3);
    return List.of("decimal", Limits.checkDigits(new BigDecimal(integer)).toString());
  }

  private void grow(long more) {
    size += more;
    Limits.checkSize(size);
  }
}
