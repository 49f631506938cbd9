package io.rowsmith.connect.schema;

import io.rowsmith.type.Kind;
import io.rowsmith.type.Type;
import io.rowsmith.type.Types;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import org.apache.kafka.connect.data.Field;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.Struct;
import org.jspecify.annotations.Nullable;

/**
 * Decodes and encodes the values of one schema.
 *
 * @param parts those of a struct's fields, of an array's items, or of a map's keys and values
 */
record Codec(Schema schema, Type type, Encoding encoding, List<Codec> parts) {
  static Codec of(Schema schema) {
    LogicalTypes.Logical logical = LogicalTypes.of(schema);
    if (logical != null) {
      return new Codec(schema, logical.type(), logical.encoding(), List.of());
    }
    return switch (schema.type()) {
      case ARRAY -> {
        Codec item = of(schema.valueSchema());
        // No rule changes a list in place, so one whose items need no conversion needs no copy.
        Encoding encoding = item.encoding == Encoding.SAME ? Encoding.SAME : Encoding.ARRAY;
        yield new Codec(schema, Type.array(item.type), encoding, List.of(item));
      }
      case MAP -> {
        Codec key = of(schema.keySchema());
        Codec value = of(schema.valueSchema());
        yield new Codec(schema, Type.map(key.type, value.type), Encoding.MAP, List.of(key, value));
      }
      case STRUCT -> {
        List<Codec> parts = schema.fields().stream().map(field -> of(field.schema())).toList();
        List<Type.Member> members =
            schema.fields().stream()
                .map(field -> new Type.Member(field.name(), parts.get(field.index()).type))
                .toList();
        yield new Codec(schema, Type.struct(members), Encoding.STRUCT, parts);
      }
      case INT8, INT16, INT32, BYTES -> primitive(schema, Encoding.valueOf(schema.type().name()));
      default -> primitive(schema, Encoding.SAME);
    };
  }

  private static Codec primitive(Schema schema, Encoding encoding) {
    Type type = new Type(Kind.valueOf(schema.type().name()), 0, 0, List.of());
    return new Codec(schema, type, encoding, List.of());
  }

  Object decode(Object stored) {
    // Kept short, so that the compiler inlines the cases that need no work.
    boolean same =
        encoding == Encoding.SAME
            || (encoding == Encoding.DECIMAL && ((BigDecimal) stored).scale() == type.scale());
    return same ? stored : convertStored(stored);
  }

  private Object convertStored(Object stored) {
    if (encoding != Encoding.STRUCT) {
      return parts.isEmpty() ? encoding.decode(stored, type) : convertParts(stored, Codec::decode);
    }
    Map<String, @Nullable Object> members = new LinkedHashMap<>();
    for (Field field : schema.fields()) {
      Object value = ((Struct) stored).get(Schemas.withoutDefault(field));
      members.put(field.name(), value == null ? null : parts.get(field.index()).decode(value));
    }
    return members;
  }

  Object encode(Object decoded) {
    if (encoding == Encoding.SAME) {
      return decoded;
    }
    if (encoding != Encoding.STRUCT) {
      return parts.isEmpty()
          ? encoding.encode(decoded, type, schema)
          : convertParts(decoded, Codec::encode);
    }
    Struct struct = new Struct(schema);
    for (Field field : schema.fields()) {
      Codec part = parts.get(field.index());
      Object value = ((Map<?, ?>) decoded).get(field.name());
      struct.put(field, value == null ? part.standIn() : part.encode(value));
    }
    return struct;
  }

  private Object convertParts(Object container, BiFunction<Codec, Object, Object> convert) {
    Codec element = parts.get(parts.size() - 1);
    return Containers.convert(
        container, key -> convert.apply(parts.get(0), key), item -> convert.apply(element, item));
  }

  /** What is stored for a value that is not known: NULL or, if one is required, a zero. */
  @Nullable Object standIn() {
    return schema.isOptional() ? null : encode(Types.zero(type));
  }
}
