package io.rowsmith.converters;

import static io.rowsmith.converters.ConversionFault.require;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.SerializedString;
import java.io.IOException;
import org.apache.kafka.connect.data.Field;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.Struct;
import org.jspecify.annotations.Nullable;

/**
 * Streams a JSON object into a Struct. Fields may come in any order, though the schema's is the
 * quickest. As in Kafka's converter, names that the schema lacks are skipped, and the last of two
 * equal names counts.
 */
final class StructReader implements JsonStreams.Reading<Struct> {
  /**
   * One field of the schema.
   *
   * @param encoded the name's bytes to match against, unless it holds half of a surrogate pair
   * @param target has no name, since {@code Struct.put} would build an error message from it
   */
  private record ReadField(
      String name, @Nullable SerializedString encoded, Field target, ValueReader reader) {}

  private final Schema schema;
  private final ReadField[] members;

  StructReader(Schema schema, boolean replaceNulls) {
    this.schema = schema;
    members = new ReadField[schema.fields().size()];
    for (Field field : schema.fields()) {
      members[field.index()] =
          new ReadField(
              field.name(),
              UTF_8.newEncoder().canEncode(field.name())
                  ? new SerializedString(field.name())
                  : null,
              new Field(null, field.index(), field.schema()),
              ValueReader.of(field.schema(), replaceNulls));
    }
  }

  @Override
  public Struct read(JsonParser json) throws IOException {
    require(json.isExpectedStartObjectToken(), "an object");
    @Nullable Object[] values = new Object[members.length];
    int index = nextMember(json, 0);
    while (index >= 0) {
      json.nextToken();
      try {
        values[index] = members[index].reader().read(json);
      } catch (ConversionFault fault) {
        throw fault.within("." + members[index].name());
      }
      index = nextMember(json, index + 1);
    }
    Struct struct = new Struct(schema);
    for (int i = 0; i < members.length; i++) {
      try {
        Object value = values[i] == null ? members[i].reader().forNull() : values[i];
        if (value != null) {
          struct.put(members[i].target(), value);
        }
      } catch (ConversionFault fault) {
        throw fault.within("." + members[i].name());
      }
    }
    return struct;
  }

  /** Moves to the next name that the schema has, and gives its index, or -1 at the object's end. */
  private int nextMember(JsonParser json, int likely) throws IOException {
    SerializedString name = likely < members.length ? members[likely].encoded() : null;
    if (name == null) {
      json.nextToken();
    } else if (json.nextFieldName(name)) {
      return likely;
    }
    for (; json.hasToken(JsonToken.FIELD_NAME); json.nextToken()) {
      Field field = schema.field(json.currentName());
      if (field != null) {
        return field.index();
      }
      json.nextToken();
      json.skipChildren();
    }
    return -1;
  }
}
