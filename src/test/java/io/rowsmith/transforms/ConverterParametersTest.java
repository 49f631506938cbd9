package io.rowsmith.transforms;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.apache.kafka.connect.data.Field;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaBuilder;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.source.SourceRecord;
import org.junit.jupiter.api.Test;

/** The schema parameters that Protobuf's and Avro's converters read. */
class ConverterParametersTest {
  private static final String TAG = "io.confluent.connect.protobuf.Tag";

  private static SchemaBuilder tagged(SchemaBuilder schema, int tag) {
    return schema.parameter(TAG, Integer.toString(tag));
  }

  private static SchemaBuilder row() {
    return SchemaBuilder.struct()
        .name("db.Value")
        .optional()
        .field("id", tagged(SchemaBuilder.int32(), 1).build())
        .field(
            "home",
            tagged(SchemaBuilder.struct().name("db.Home").optional(), 2)
                .field("zip", tagged(SchemaBuilder.string(), 1).build())
                .build());
  }

  private static SourceRecord plain(Schema row, String values) {
    return new Table("db.people", row, List.of(), true).plain(values);
  }

  private static List<String> tags(Schema struct) {
    return struct.fields().stream()
        .map(Field::schema)
        .map(field -> field.parameters().get(TAG))
        .toList();
  }

  @Test
  void aChangedColumnKeepsItsTagAndNothingOfItsType() {
    Schema column =
        tagged(SchemaBuilder.string(), 3)
            .parameters(
                Map.of(
                    "io.confluent.connect.protobuf.Type", "uint32",
                    "io.confluent.connect.avro.Enum", "Tier",
                    "io.confluent.connect.avro.enum.default.Tier", "1",
                    "org.apache.kafka.connect.data.Enum.1", "0",
                    "connect.fixed.size", "1",
                    "owner", "billing"))
            .build();
    Output output =
        Chain.of("CastColumns", "casts=tier:int32", "narrowing=exact")
            .apply(plain(row().field("tier", column).build(), "{id: 1, home: null, tier: '1'}"));
    assertThat(output.schemaOf("tier").parameters())
        .isEqualTo(Map.of(TAG, "3", "owner", "billing"));
  }

  @Test
  void newColumnsGetTagsOfTheirOwnThatOutlastANewColumnAtTheSource() {
    Chain chain =
        Chain.of("ComputeColumns", "expressions=copy = home; next = id + 1")
            .then("FlattenJson", "columns=home", "delimiter=_");
    Output output =
        chain
            .apply(plain(row().build(), "{id: 1, home: {zip: 'z'}}"))
            .hasRow("{id: 1, copy: {zip: 'z'}, next: 2, home_zip: 'z'}");
    List<String> tags = tags(output.rowSchema());
    assertThat(tags).startsWith("1").doesNotContainNull().doesNotHaveDuplicates();
    Schema wider = row().field("note", tagged(SchemaBuilder.string(), 3).build()).build();
    assertThat(tags(chain.apply(plain(wider, "{id: 1, home: null, note: ''}")).rowSchema()))
        .containsAll(tags)
        .contains("3")
        .doesNotHaveDuplicates();
  }

  @Test
  void beforeAndAfterKeepTheirOwnTags() {
    Schema envelope =
        SchemaBuilder.struct()
            .name("db.people.Envelope")
            .field("before", tagged(row(), 1).build())
            .field("after", tagged(row(), 2).build())
            .field("source", tagged(SchemaBuilder.string().optional(), 3).build())
            .field("op", tagged(SchemaBuilder.string(), 4).build())
            .build();
    Object value =
        Wire.read(
                envelope,
                Wire.json(
                    "{before: {id: 1, home: {zip: 'a'}}, after: {id: 1, home: {zip: 'b'}}, op: 'u'}"))
            .value();
    SourceRecord update =
        new SourceRecord(null, null, "db.people", ((Struct) value).schema(), value);
    Output output =
        Chain.of("RenameColumns", "renames=id:k")
            .then("FilterRows", "where=home.zip = 'a'", "before.images=full")
            .apply(update)
            .isChange("d", "{k: 1, home: {zip: 'a'}}", null);
    assertThat(tags(output.record().valueSchema())).containsExactly("1", "2", "3", "4");
  }
}
