package io.rowsmith.connect.schema;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.kafka.connect.data.Schema;
import org.jspecify.annotations.Nullable;

/** The field numbers that Protobuf's converter keeps in a parameter of each field's schema. */
public final class ProtobufTags {
  static final String TAG = "io.confluent.connect.protobuf.Tag";

  /** Above the numbers that Protobuf reserves, and low enough to be written in three bytes. */
  private static final int FIRST_NEW = 20_000;

  private static final int NEW_TAGS = (1 << 18) - FIRST_NEW;

  private ProtobufTags() {}

  /**
   * The fields of a struct after its rules, no two with one tag. The input's fields keep theirs. A
   * new one's follows from its name, so that it stays when the source adds a column. It cannot go
   * without: the converter would number it from 1.
   */
  static Map<String, Schema> unique(Schema input, Map<String, Schema> fields) {
    if (fields.values().stream().allMatch(schema -> of(schema) == null)) {
      return fields;
    }
    Set<@Nullable String> unclaimed = new HashSet<>();
    input.fields().forEach(field -> unclaimed.add(of(field.schema())));
    Set<@Nullable String> taken = new HashSet<>(unclaimed);
    Map<String, Schema> tagged = new LinkedHashMap<>(fields);
    tagged.replaceAll(
        (name, schema) -> {
          Schema namesake = Schemas.member(input, name);
          String tag = of(schema);
          if (tag == null ? namesake != null && of(namesake) == null : unclaimed.remove(tag)) {
            return schema;
          }
          int number = FIRST_NEW + Math.floorMod(name.hashCode(), NEW_TAGS);
          while (!taken.add(Integer.toString(number))) {
            number++;
          }
          return new SchemaCopy(schema).parameter(TAG, Integer.toString(number)).build();
        });
    return tagged;
  }

  /** The schema with the tag of another. */
  public static Schema taggedLike(Schema schema, Schema other) {
    return Objects.equals(of(schema), of(other))
        ? schema
        : new SchemaCopy(schema).parameter(TAG, of(other)).build();
  }

  private static @Nullable String of(Schema schema) {
    return Schemas.parameter(schema, TAG);
  }
}
