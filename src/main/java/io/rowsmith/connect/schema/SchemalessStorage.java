package io.rowsmith.connect.schema;

import io.rowsmith.error.DataFault;
import io.rowsmith.plan.Accessor;
import io.rowsmith.plan.Storage;
import io.rowsmith.type.Epochs;
import io.rowsmith.type.Limits;
import io.rowsmith.type.Numbers;
import io.rowsmith.type.Text;
import io.rowsmith.type.Type;
import io.rowsmith.type.json.JsonLeaf;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.apache.kafka.connect.data.SchemaBuilder;
import org.apache.kafka.connect.data.Struct;
import org.jspecify.annotations.Nullable;

/** A column without a schema: read by its value's class, and written as JSON's own types. */
public enum SchemalessStorage implements Storage {
  FORMAT,
  /** A column that an earlier step of the same plan has hashed. */
  HASHED,
  /** One that an earlier step has encrypted. */
  ENCRYPTED,
  /** The same, with a randomised keyset. */
  RANDOMISED;

  @Override
  public Type type() {
    return Type.ANY;
  }

  @Override
  public boolean hasSchema() {
    return false;
  }

  @Override
  public boolean isOptional() {
    return true;
  }

  @Override
  public boolean isPlain() {
    return true;
  }

  @Override
  public boolean isLogicalStruct() {
    return false;
  }

  @Override
  public boolean isHashed() {
    return this == HASHED;
  }

  @Override
  public Storage hashed(boolean is) {
    return is ? HASHED : FORMAT;
  }

  @Override
  public @Nullable Storage plaintext() {
    return this == ENCRYPTED || this == RANDOMISED ? FORMAT : null;
  }

  @Override
  public Storage encrypted(Storage plaintext, boolean isRandomised) {
    return isRandomised ? RANDOMISED : ENCRYPTED;
  }

  @Override
  public boolean isRandomised() {
    return this == RANDOMISED;
  }

  @Override
  public Storage as(Storage other) {
    return FORMAT;
  }

  @Override
  public Object decode(Object stored) {
    return stored instanceof String || stored instanceof Long ? stored : decode(stored, 1);
  }

  private static Object decode(Object stored, int depth) {
    if (stored instanceof Integer || stored instanceof Short || stored instanceof Byte) {
      return ((Number) stored).longValue();
    }
    if (stored instanceof String
        || stored instanceof Long
        || stored instanceof Boolean
        || stored instanceof BigDecimal
        || Numbers.isFloat(stored)) {
      return stored;
    }
    if (stored instanceof List || stored instanceof Map) {
      Limits.checkDepth(depth);
      UnaryOperator<Object> deeper = part -> decode(part, depth + 1);
      return Containers.convert(stored, deeper, deeper);
    }
    if (stored instanceof byte[] || stored instanceof ByteBuffer) {
      return Encoding.bytes(stored);
    }
    if (stored instanceof JsonLeaf leaf) {
      return leaf.value();
    }
    if (stored instanceof BigInteger integer) {
      return new BigDecimal(integer);
    }
    if (stored instanceof java.util.Date date) {
      return Epochs.instant(date.getTime(), 3);
    }
    if (stored instanceof Struct struct) {
      return new SchemaStorage(struct.schema()).decode(struct);
    }
    throw new DataFault(
        "the value is a "
            + stored.getClass().getName()
            + ", which is not one of Connect's types. Check the converter or connector");
  }

  @Override
  public Object encode(Object decoded) {
    if (decoded instanceof String
        || decoded instanceof Long
        || decoded instanceof Boolean
        || decoded instanceof Double) {
      return decoded;
    }
    if (decoded instanceof Float single) {
      return Float.isFinite(single) ? Numbers.decimal(single).doubleValue() : single.doubleValue();
    }
    if (decoded instanceof BigDecimal decimal) {
      return number(decimal);
    }
    return decoded instanceof List || decoded instanceof Map
        ? Containers.convert(decoded, this::encode, this::encode)
        : Text.of(decoded);
  }

  /**
   * Converters write no decimals without a schema, so one that no number can hold stays exact as
   * text.
   */
  private static Object number(BigDecimal decimal) {
    if (decimal.scale() > 0) {
      double nearest = decimal.doubleValue();
      if (Double.isFinite(nearest) && Numbers.decimal(nearest).compareTo(decimal) == 0) {
        return nearest;
      }
    }
    try {
      return decimal.longValueExact();
    } catch (ArithmeticException tooPrecise) {
      return decimal.toPlainString();
    }
  }

  @Override
  public @Nullable Object defaultValue() {
    return null;
  }

  @Override
  public Storage renamed() {
    return this;
  }

  @Override
  public Storage optional() {
    return this;
  }

  @Override
  public Storage changed(Type type, boolean optional, @Nullable Object defaultValue) {
    return this;
  }

  @Override
  public Storage added(Type type) {
    return FORMAT;
  }

  @Override
  public Stored emptyStruct(String name, boolean optional) {
    SchemaBuilder struct =
        SchemaBuilder.struct()
            .name(
                Arrays.stream(name.split("\\.", -1))
                    .map(StructNames::legal)
                    .collect(Collectors.joining(".")));
    return SchemaStorage.empty((optional ? struct.optional() : struct).build());
  }

  @Override
  public @Nullable List<StoredField> fields(Accessor struct) {
    return null;
  }

  @Override
  public Storage entry() {
    return FORMAT;
  }

  @Override
  public Stored withFields(Accessor original, List<StoredField> members) {
    throw new IllegalStateException("a value without a schema has entries, not fields");
  }

  @Override
  public Storage withEntries(boolean nullable) {
    return this;
  }

  @Override
  public Object blank(Object stored, Predicate<String> kept) {
    Map<Object, @Nullable Object> blank = new LinkedHashMap<>((Map<?, ?>) stored);
    blank.replaceAll((key, value) -> kept.test(String.valueOf(key)) ? value : null);
    return blank;
  }
}
