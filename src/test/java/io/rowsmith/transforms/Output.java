package io.rowsmith.transforms;

import static io.rowsmith.transforms.Wire.json;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import org.apache.kafka.connect.data.ConnectSchema;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaBuilder;
import org.apache.kafka.connect.header.Header;
import org.apache.kafka.connect.source.SourceRecord;

/** What a chain gave, judged as JsonConverter writes it. The record is null if it was dropped. */
record Output(SourceRecord input, SourceRecord record, boolean declaresSchema) {
  Output(SourceRecord input, SourceRecord record) {
    this(input, record, false);
  }

  Output {
    if (record != null) {
      assertThat(Wire.whole(record)).isNotEmpty();
      assertThat(record.valueSchema() != null)
          .as("has a schema")
          .isEqualTo(input.valueSchema() != null || declaresSchema && record.value() != null);
      if (record.value() != null && record.valueSchema() != null) {
        ConnectSchema.validateValue(record.valueSchema(), record.value());
      }
    }
  }

  JsonNode key() {
    assertThat(record).as("the output").isNotNull();
    return Wire.write(record.keySchema(), record.key());
  }

  JsonNode value() {
    assertThat(record).as("the output").isNotNull();
    return Wire.write(record.valueSchema(), record.value());
  }

  /** The {@code after} image, or the value if it is no envelope. */
  JsonNode row() {
    return value().has("source") ? value().get("after") : value();
  }

  Schema rowSchema() {
    Schema value = record.valueSchema();
    return value.field("after") == null ? value : value.field("after").schema();
  }

  Schema schemaOf(String column) {
    return rowSchema().field(column).schema();
  }

  Output hasKey(String expected) {
    return same(key(), expected);
  }

  Output hasTopic(String expected) {
    assertThat(record.topic()).isEqualTo(expected);
    return this;
  }

  Output hasRow(String expected) {
    return same(row(), expected);
  }

  /** The row has these columns, and may have others. */
  Output has(String columns) {
    JsonNode row = row();
    json(columns)
        .properties()
        .forEach(column -> same(row.get(column.getKey()), column.getValue().toString()));
    return this;
  }

  Output hasBefore(String expected) {
    return same(value().get("before"), expected);
  }

  Output isChange(String op, String before, String after) {
    assertThat(value().get("op").asText()).isEqualTo(op);
    return hasBefore(before).hasRow(after);
  }

  Output hasHeader(String name, String expected) {
    Header header = record.headers().lastWithName(name);
    return same(Wire.write(header.schema(), header.value()), expected);
  }

  Output hasType(String column, String type) {
    assertThat(schemaOf(column)).as(column).isEqualTo(Table.schema(type));
    return this;
  }

  Output hasHash(String column, boolean optional) {
    SchemaBuilder hash = SchemaBuilder.string().parameter("io.rowsmith.hashed", "true");
    assertThat(schemaOf(column)).as(column).isEqualTo((optional ? hash.optional() : hash).build());
    return this;
  }

  Output hasColumns(String... names) {
    assertThat(rowSchema().fields()).extracting("name").containsExactly((Object[]) names);
    return this;
  }

  Output neverShows(String... texts) {
    assertThat(Wire.whole(record)).doesNotContain(texts);
    return this;
  }

  void isDropped() {
    assertThat(record).isNull();
  }

  void isUntouched() {
    assertThat(record).isSameAs(input);
  }

  private Output same(JsonNode actual, String expected) {
    assertThat((Object) actual).isEqualTo(json(expected));
    return this;
  }
}
