package io.rowsmith.transforms;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaBuilder;
import org.apache.kafka.connect.source.SourceRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What becomes of schemas, defaults and NULLs. */
class OutputSchemasTest {
  private static final String SOURCE_COLUMN = "__debezium.source.column.";

  private static Table withColumn(SchemaBuilder column) {
    return new Table(
        "t",
        SchemaBuilder.struct()
            .field("a", column.build())
            .field("b", Schema.OPTIONAL_STRING_SCHEMA)
            .optional()
            .build(),
        List.of(),
        true);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      RenameColumns | renames=other:moved,home.zip:code
      HashColumns | columns=other,home.zip & algorithm=SHA-256
      DropColumns | columns=other,home.zip
      CastColumns | casts=tier:string,home.floor:int64
      ComputeColumns | expressions=tier = upper(tier); home.floor = home.floor + 1
      """)
  void aNullNeverBecomesTheDefault(String transform, String option) {
    Table table =
        Table.of("other string, tier string? = 'basic', home struct(zip string, floor int32? = 1)");
    String row = "{other: 'a', tier: null, home: {zip: 'z', floor: null}}";
    JsonNode value =
        Chain.of(transform, option.split(" & ", -1)).apply(table.update(row, row)).value();
    for (String path :
        List.of("/before/tier", "/after/tier", "/before/home/floor", "/after/home/floor")) {
      assertThat(value.at(path).isNull()).as(path).isTrue();
    }
  }

  @Test
  void aNullIsReadAsNullByConditionsAndInsideAWholeStruct() {
    SourceRecord record =
        Table.of("tier string? = 'basic', home struct(floor int32? = 1)")
            .plain("{tier: null, home: {floor: null}}");
    Chain.of("FilterRows", "where=tier = 'basic'").apply(record).isDropped();
    Chain.of("ComputeColumns", "expressions=text = to_json(home)")
        .apply(record)
        .has("{text: '{\"floor\":null}'}");
  }

  @Test
  void aDefaultIsConvertedWithItsColumnOrLost() {
    SourceRecord record =
        Table.of("good string? = '7', bad string? = 'x'").plain("{good: '1', bad: '2'}");
    Chain.of("CastColumns", "casts=*:int32", "narrowing=exact")
        .apply(record)
        .hasType("good", "int32? = 7")
        .hasType("bad", "int32?");
    assertThat(
            Chain.of("HashColumns", "columns=bad", "algorithm=SHA-256")
                .apply(record)
                .schemaOf("bad")
                .defaultValue())
        .isEqualTo(Digest.sha256("x"));
  }

  @Test
  void aColumnThatARuleMakesOptionalLosesTheDefaultThatWouldHideItsNulls() {
    SourceRecord record =
        Table.of("n string = '7', home struct(floor int32 = 1)?").plain("{n: '', home: null}");
    Chain.of("CastColumns", "casts=n:int32", "narrowing=exact", "on.error=null")
        .apply(record)
        .hasType("n", "int32?")
        .has("{n: null}");
    Chain.of("CleanseText", "rules=empty_to_null").apply(record).hasType("n", "string?");
    Chain.of("FlattenJson", "columns=home")
        .apply(record)
        .hasType("home.floor", "int32?")
        .has("{'home.floor': null}");
  }

  @Test
  void aChangedColumnLosesTheParametersThatNoLongerHold() {
    Table table =
        withColumn(
            SchemaBuilder.string()
                .name("io.debezium.data.Enum")
                .doc("note")
                .parameters(
                    Map.of(
                        SOURCE_COLUMN + "name",
                        "a",
                        SOURCE_COLUMN + "length",
                        "4",
                        "allowed",
                        "x,y",
                        "io.confluent.connect.avro.Enum.x",
                        "x",
                        "owner",
                        "billing")));
    SourceRecord record = table.plain("{a: 'x'}");
    Schema changed =
        Chain.of("HashColumns", "columns=a", "algorithm=SHA-256").apply(record).schemaOf("a");
    assertThat(changed.parameters())
        .containsOnlyKeys(SOURCE_COLUMN + "name", "owner", "io.rowsmith.hashed");
    assertThat(changed.name()).isNull();
    assertThat(changed.doc()).isEqualTo("note");
    assertThat(Chain.of("RenameColumns", "renames=a:c").apply(record).schemaOf("c").parameters())
        .hasSize(4)
        .doesNotContainKey(SOURCE_COLUMN + "name");
    assertThat(
            Chain.of("HashColumns", "columns=b", "algorithm=SHA-256").apply(record).schemaOf("a"))
        .isEqualTo(table.row().field("a").schema());
  }

  @Test
  void aRenamedStructMovesIntoItsNewSchema() {
    Table table =
        withColumn(
            SchemaBuilder.struct()
                .parameter(SOURCE_COLUMN + "name", "a")
                .field("n", Table.schema("int32? = 1")));
    Chain.of("RenameColumns", "renames=a:c")
        .apply(table.create("{a: {n: null}}"))
        .hasRow("{c: {n: null}, b: null}");
  }

  @Test
  void untouchedColumnsOfEveryTypeKeepTheirValuesAndSchemas() {
    for (SourceRecord record : Wire.captured("all-types", true)) {
      Chain there = Chain.of("RenameColumns", "renames=flag:moved");
      assertThat(there.apply(record).row().has("flag")).isFalse();
      Output back =
          Chain.of("ComputeColumns", "expressions=extra = 1", "column.defaults=keep")
              .then("DropColumns", "columns=extra", "column.defaults=keep")
              .apply(record);
      assertThat(Wire.whole(back.record())).isEqualTo(Wire.whole(record));
    }
  }

  @Test
  void debeziumsTypesAreReadForWhatTheyMean() {
    List<SourceRecord> records = Wire.captured("all-types", true);
    Chain text = Chain.of("CastColumns", "casts=*:string");
    text.apply(records.get(0))
        .has(
            """
        {i8: '9007199254740993', f4: '1.1', num: '1234567890123456.78', num_free: '3.14159265358979323846',
         bin: '3q2+7w==', d: '2026-01-15', t0: '10:11:12', t6: '10:11:12.123456', ttz: '08:11:12Z',
         ts3: '2026-01-15T10:11:12.123', ts6: '2026-01-15T10:11:12.123456', tstz: '2026-01-15T15:11:12.123456Z'}
        """);
    text.apply(records.get(1)).has("{dflt: null}");
    text.apply(records.get(2))
        .has(
            "{d: 'infinity', t6: '24:00:00', ts3: '-infinity', ts6: 'infinity', tstz: 'infinity'}");
  }

  @Test
  void structuredTimesAreReadForWhatTheyMean() {
    List<SourceRecord> records = Wire.captured("structured-times", true);
    Chain text = Chain.of("CastColumns", "casts=*:string");
    text.apply(records.get(0))
        .has(
            """
        {day: '2026-01-15', clock: '10:11:12.123456', local: '2026-01-15T10:11:12.123456',
         zoned_clock: '10:11:12.123456-05:00', zoned: '2026-01-15T10:11:12.123456-05:00'}
        """);
    text.apply(records.get(1))
        .has("{day: 'infinity', local: '-infinity', zoned_clock: '24:00:00Z', zoned: 'infinity'}");
    text.fails(records.get(2), "'day'", "no real date");
    Chain.of("DropColumns", "keep=type(timestamp)")
        .apply(records.get(0))
        .hasColumns("local", "zoned");
  }

  @Test
  void aDeleteByKeyHoldsZerosInStructuredTimes() {
    SourceRecord captured = Wire.captured("structured-times", true).get(0);
    SchemaBuilder row = SchemaBuilder.struct().optional();
    captured.valueSchema().fields().forEach(field -> row.field(field.name(), field.schema()));
    SourceRecord update =
        new Table("t", row.build(), List.of("id"), true)
            .update(null, Wire.write(captured.valueSchema(), captured.value()).toString());
    Chain.of("FilterRows", "where=day < '2000-01-01'")
        .then("CastColumns", "casts=*:string")
        .apply(update)
        .hasBefore(
            "{id: '1', day: '1970-01-01', clock: '00:00:00', local: '1970-01-01T00:00:00', zoned_clock: '00:00:00Z', zoned: '1970-01-01T00:00:00Z'}");
  }

  @Test
  void newColumnsAreOptional() {
    Chain.of("ComputeColumns", "expressions=copy = n; one = 'x'")
        .then("HashColumns", "columns=n", "algorithm=SHA-256", "target=digest")
        .apply(Table.of("n int32").plain("{n: 1}"))
        .hasColumns("n", "copy", "one", "digest")
        .hasType("n", "int32")
        .hasType("copy", "int32?")
        .hasType("one", "string?")
        .hasHash("digest", true);
  }
}
