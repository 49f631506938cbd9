package io.rowsmith.connect.schema;

import io.rowsmith.plan.Storage.StoredField;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.apache.kafka.connect.data.Field;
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
  static List<StoredField> unique(Schema input, List<StoredField> fields) {
    if (fields.stream().allMatch(field -> of(SchemaStorage.schemaOf(field.format())) == null)) {
      return fields;
    }
    Set<@Nullable String> unclaimed = new HashSet<>();
    input.fields().forEach(field -> unclaimed.add(of(field.schema())));
    Set<@Nullable String> taken = new HashSet<>(unclaimed);
    List<StoredField> tagged = new ArrayList<>();
    for (StoredField field : fields) {
      SchemaStorage format = (SchemaStorage) field.format();
      Schema schema = SchemaStorage.schemaOf(format);
      Field namesake = input.field(field.name());
      String tag = of(schema);
      if (tag == null ? namesake != null && of(namesake.schema()) == null : unclaimed.remove(tag)) {
        tagged.add(field);
        continue;
      }
      int number = FIRST_NEW + Math.floorMod(field.name().hashCode(), NEW_TAGS);
      while (!taken.add(Integer.toString(number))) {
        number++;
      }
      Schema numbered = Schemas.withParameter(schema, TAG, Integer.toString(number));
      tagged.add(new StoredField(field.name(), format.variant(numbered), field.cell()));
    }
    return tagged;
  }

  /** The schema with the tag of another. */
  public static Schema taggedLike(Schema schema, Schema other) {
    return Objects.equals(of(schema), of(other))
        ? schema
        : Schemas.withParameter(schema, TAG, of(other));
  }

  private static @Nullable String of(Schema schema) {
    return schema.parameters() == null ? null : schema.parameters().get(TAG);
  }
}
