package io.rowsmith.transforms;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaAndValue;
import org.apache.kafka.connect.data.SchemaBuilder;
import org.apache.kafka.connect.source.SourceRecord;

/**
 * Makes records in the shape of Debezium's MongoDB connector. Documents are written with single
 * quotes, and are otherwise kept character for character.
 */
record MongoCollection(boolean schemas, String id) {
  static final String TOPIC = "db.club.members";
  private static final Schema KEY =
      SchemaBuilder.struct().name(TOPIC + ".Key").field("id", Schema.STRING_SCHEMA).build();
  private static final Schema ENVELOPE =
      SchemaBuilder.struct()
          .name(TOPIC + ".Envelope")
          .field("before", Table.schema("Json?"))
          .field("after", Table.schema("Json?"))
          .field(
              "updateDescription",
              Table.schema(
                  "struct(removedFields array(string)?, updatedFields Json?, truncatedArrays array(struct(field string, size int32))?)?"))
          .field("source", Table.schema("struct(connector string, db string, collection string)"))
          .field("op", Schema.OPTIONAL_STRING_SCHEMA)
          .build();

  static String text(String document) {
    return document == null ? null : document.replace('\'', '"');
  }

  SourceRecord create(String after) {
    return change("c", null, after, Wire.json(null));
  }

  SourceRecord delete(String before) {
    return change("d", before, null, Wire.json(null));
  }

  SourceRecord update(String before, String after, String updatedFields) {
    return update(before, after, updatedFields, "{}");
  }

  /** The rest of the description is JSON with {@code removedFields} and {@code truncatedArrays}. */
  SourceRecord update(String before, String after, String updatedFields, String rest) {
    ObjectNode description = (ObjectNode) Wire.json("{removedFields: null, truncatedArrays: null}");
    description.put("updatedFields", text(updatedFields)).setAll((ObjectNode) Wire.json(rest));
    return change("u", before, after, description);
  }

  SourceRecord tombstone() {
    return record(SchemaAndValue.NULL);
  }

  private SourceRecord change(String op, String before, String after, JsonNode description) {
    ObjectNode value =
        (ObjectNode)
            Wire.json("{source: {connector: 'mongodb', db: 'club', collection: 'members'}}");
    value.put("op", op).put("before", text(before)).put("after", text(after));
    return record(
        Wire.read(schemas ? ENVELOPE : null, value.set("updateDescription", description)));
  }

  private SourceRecord record(SchemaAndValue value) {
    SchemaAndValue key = Wire.read(schemas ? KEY : null, Wire.object().put("id", text(id)));
    return new SourceRecord(
        null, null, TOPIC, key.schema(), key.value(), value.schema(), value.value());
  }

  /**
   * The text at a JSON pointer into the output's value, with single quotes; null if there is none.
   */
  static String at(Output output, String pointer) {
    JsonNode node = output.value().at(pointer);
    return node.isNull() || node.isMissingNode()
        ? null
        : (node.isTextual() ? node.asText() : node.toString()).replace('"', '\'');
  }
}
