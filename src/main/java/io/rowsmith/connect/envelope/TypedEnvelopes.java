package io.rowsmith.connect.envelope;

import static java.util.Objects.requireNonNull;

import io.rowsmith.connect.schema.Memo;
import io.rowsmith.connect.schema.SchemaStorage;
import io.rowsmith.connect.schema.SchemalessStorage;
import io.rowsmith.plan.Storage;
import io.rowsmith.type.Casts;
import io.rowsmith.type.Type;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaAndValue;
import org.apache.kafka.connect.data.SchemaBuilder;
import org.apache.kafka.connect.data.Struct;
import org.jspecify.annotations.Nullable;

/**
 * Gives a schema to an envelope that had none, once its images have one. Debezium's own fields are
 * typed by name, so that the schema does not change with a NULL.
 */
final class TypedEnvelopes {
  private static final String TRANSACTION = "transaction";
  private static final Set<String> INTEGERS =
      Set.of(
          ("ts_ms ts_us ts_ns txId lsn xmin origin_lsn server_id pos row thread ord wallTime txnNumber"
                  + " event_serial_no total_order data_collection_order")
              .split(" "));
  private static final Type TRANSACTION_BLOCK =
      Type.struct(
          List.of(
              new Type.Member("data_collection_order", Type.INT64),
              new Type.Member("id", Type.STRING),
              new Type.Member("total_order", Type.INT64)));

  private final Memo<Layout, Schema> schemas = new Memo<>();

  private record Layout(Schema row, Type rest) {}

  SchemaAndValue write(Map<?, ?> read, @Nullable String letter, Images images) {
    Map<Object, @Nullable Object> rest = new LinkedHashMap<>(read);
    rest.remove(Debezium.BEFORE);
    rest.remove(Debezium.AFTER);
    rest.put(Debezium.OP, letter);
    Map<?, ?> decoded = (Map<?, ?>) SchemalessStorage.FORMAT.decode(rest);
    Type type = structOf(decoded);
    Schema schema =
        schemas.get(new Layout(requireNonNull(images.schema()), type), TypedEnvelopes::schema);
    Struct envelope =
        new Struct(schema)
            .put(Debezium.BEFORE, images.before())
            .put(Debezium.AFTER, images.after());
    for (Type.Member member : type.members()) {
      Object value = decoded.get(member.name());
      if (value != null) {
        Storage storage = SchemaStorage.of(schema.field(member.name()).schema());
        envelope.put(member.name(), storage.encode(Casts.exact(value, member.type())));
      }
    }
    return new SchemaAndValue(schema, envelope);
  }

  /** A converter's maps have no order, so the fields are sorted. */
  private static Type structOf(Map<?, ?> map) {
    Map<String, Type> types = new TreeMap<>();
    map.forEach((name, value) -> types.put(String.valueOf(name), typeOf("" + name, value)));
    List<Type.Member> members = new ArrayList<>();
    types.forEach((name, type) -> members.add(new Type.Member(name, type)));
    return Type.struct(members);
  }

  private static Type typeOf(String name, @Nullable Object value) {
    if (value == null) {
      return name.equals(TRANSACTION)
          ? TRANSACTION_BLOCK
          : INTEGERS.contains(name) ? Type.INT64 : Type.STRING;
    }
    if (value instanceof Map<?, ?> map && !map.isEmpty()) {
      return structOf(map);
    }
    return value instanceof Long
        ? Type.INT64
        : value instanceof Double
            ? Type.FLOAT64
            : value instanceof Boolean ? Type.BOOLEAN : Type.STRING;
  }

  /** Sinks know a change event by a name that ends in {@code .Envelope}. */
  private static Schema schema(Layout layout) {
    String table = String.valueOf(layout.row().name()).replaceFirst("\\.Value$", "");
    SchemaBuilder envelope =
        SchemaBuilder.struct()
            .name(table + ".Envelope")
            .field(Debezium.BEFORE, layout.row())
            .field(Debezium.AFTER, layout.row());
    addFields(envelope, layout.rest(), table);
    return envelope.build();
  }

  private static void addFields(SchemaBuilder struct, Type type, String namespace) {
    for (Type.Member member : type.members()) {
      String name = namespace + "." + member.name();
      SchemaBuilder field = SchemaBuilder.type(Schema.Type.valueOf(member.type().kind().name()));
      if (!member.type().members().isEmpty()) {
        addFields(field.name(name), member.type(), name);
      }
      struct.field(member.name(), field.optional().build());
    }
  }
}
