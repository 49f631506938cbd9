package io.rowsmith.connect.document;

import static io.rowsmith.connect.schema.Containers.member;

import io.rowsmith.connect.envelope.Debezium;
import io.rowsmith.connect.envelope.DocumentForm;
import io.rowsmith.connect.schema.Containers;
import io.rowsmith.error.DataFault;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.connect.connector.ConnectRecord;
import org.apache.kafka.connect.data.SchemaAndValue;
import org.jspecify.annotations.Nullable;

/** The documents in a record as they are shown to people and tools, whatever its rules are. */
public final class ShownDocuments {
  private ShownDocuments() {}

  /**
   * The fields that a MongoDB update sets or removes, as a nested document; empty for any other
   * value.
   */
  public static Map<String, ?> changedFields(@Nullable Object value) {
    Object description = member(value, Debezium.UPDATE_DESCRIPTION);
    try {
      return new UpdateDescription(description).addTo(new PatchTree(Set.of())).over(null);
    } catch (DataFault malformed) {
      return Map.of();
    }
  }

  /** A record's key for people to read. MongoDB's is shown as the {@code _id} that it spells. */
  public static SchemaAndValue key(ConnectRecord<?> record) {
    DocumentForm form =
        record.value() == null ? DocumentForm.ofTombstone(record.key()) : DocumentForm.of(record);
    try {
      return DocumentKeys.open(
          form == DocumentForm.MONGO ? form : DocumentForm.NONE, record.keySchema(), record.key());
    } catch (DataFault pastALimit) {
      return new SchemaAndValue(record.keySchema(), record.key());
    }
  }

  /** A record's value for people to read, with each document in it parsed if it can be. */
  public static SchemaAndValue value(ConnectRecord<?> record) {
    DocumentForm form = DocumentForm.of(record);
    Object value = record.value();
    if (value == null || (form != DocumentForm.TEXT && form != DocumentForm.MONGO)) {
      return new SchemaAndValue(record.valueSchema(), value);
    }
    return new SchemaAndValue(
        null, value instanceof String ? form.parsed(value) : withParsedTexts(value));
  }

  private static Map<String, @Nullable Object> withParsedTexts(Object holder) {
    Map<String, @Nullable Object> fields = Containers.members(holder);
    fields.replaceAll(
        (name, part) ->
            part != null && name.equals(Debezium.UPDATE_DESCRIPTION)
                ? withParsedTexts(part)
                : DocumentForm.MONGO.parsed(part));
    return fields;
  }
}
