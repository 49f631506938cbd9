package io.rowsmith.connect;

import static io.rowsmith.connect.Changes.after;
import static io.rowsmith.connect.Changes.columns;
import static io.rowsmith.connect.Changes.pipeline;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.rowsmith.connect.schema.LogicalTypes;
import io.rowsmith.transforms.Pipeline;
import io.rowsmith.type.Type;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import org.apache.avro.SchemaCompatibility;
import org.apache.kafka.connect.data.Decimal;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaBuilder;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.source.SourceRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Output schemas are legal in Avro, and evolve as compatibly as the input's. */
class AvroTest {
  private static final Schema ADDRESS =
      SchemaBuilder.struct()
          .name("shop.Address")
          .optional()
          .field("street", Schema.STRING_SCHEMA)
          .field("city", SchemaBuilder.string().optional().defaultValue("Nowhere").build())
          .build();
  private static final Schema PERSON =
      SchemaBuilder.struct().name("shop.Person").optional().field("address", ADDRESS).build();
  private static final Schema NUMERIC = LogicalTypes.builder(Type.NUMERIC).optional().build();

  private static final List<String> RULES =
      List.of(
          "filters: [{column: status, op: '!=', value: X}]",
          "columns: [{source: id, hash: {algorithm: SHA-256}, dest: key}, {source: status, drop: true}]",
          "columns: [{source: id, cast: int64}, {source: premium, cast: 'decimal(18,4)'}, {source: seats, cast: 'decimal(20,2)'}]",
          "columns: [{source: 'type(string)', hash: {algorithm: SHA-256}}]",
          "columns: [{source: '*', cast: string}]",
          "columns: [{source: extra, flatten: {keys: '`2 näme`:string,a.b:json,at:timestamp', delimiter: _}}]",
          "columns: [{source: owner, flatten: {delimiter: _}}, {source: home.street, drop: true}]",
          "columns: [{source: home.street, drop: true}]",
          "columns: [{source: home.street, hash: {algorithm: SHA-256}}, {source: owner.address.city, dest: town}]",
          "columns: [{source: owner, drop: true}, {source: home.city, drop: true}]",
          "computed: {a: 'premium * seats', b: 'premium / 3', c: 'weight * 2', d: 'array(weight)', e: 'round(premium, -2)', f: '0.001', g: 'null', h: 'now()'}",
          "computed: {copy: home, either: 'coalesce(home, owner.address)', all: 'array(owner, owner)', home.zip: '1'}",
          "steps: [{type: ConvertDate, columns: '*_on', from: MM/DD/YYYY, to: date}]",
          "steps: [{type: ToBoolean, columns: status, truthy: [a]}, {type: CleanseText, rules: empty_to_null}]",
          "steps: [{type: MapValues, columns: 'stat*', mapping: {A: 1}, result.type: int8, on.error: 'null'}]",
          "steps: [{type: ComputeColumns, expressions: 'state = upper(state)', missing.column: ignore}]",
          "steps: [{type: MapColumns, mappings: [{source: id, target: key}, {source: home, target: a}, {source: home.city, target: b}]}]");

  private static Map<String, Schema> table() {
    return columns(
        "id",
        SchemaBuilder.int32().defaultValue(0),
        "status",
        SchemaBuilder.string().defaultValue("A"),
        "seats",
        Schema.INT32_SCHEMA,
        "premium",
        Decimal.builder(2)
            .parameter(LogicalTypes.PRECISION, "10")
            .defaultValue(new BigDecimal("1.50")),
        "weight",
        NUMERIC,
        "joined_on",
        SchemaBuilder.string().defaultValue("01/15/2026"),
        "extra",
        Schema.OPTIONAL_STRING_SCHEMA,
        "home",
        ADDRESS,
        "owner",
        PERSON);
  }

  /** A column that is added or replaced, and whether old readers can still read the table. */
  private record Evolution(String column, Schema schema, boolean forward) {}

  private static final List<Evolution> EVOLUTIONS =
      List.of(
          new Evolution("note", Schema.OPTIONAL_STRING_SCHEMA, true),
          new Evolution("state", SchemaBuilder.string().defaultValue("new"), true),
          new Evolution("left_on", SchemaBuilder.string().defaultValue("never"), true),
          new Evolution("work", ADDRESS, true),
          new Evolution("former", SchemaBuilder.array(ADDRESS).optional(), true),
          new Evolution("seats", Schema.INT64_SCHEMA, false),
          new Evolution("seats", Schema.OPTIONAL_INT32_SCHEMA, false),
          new Evolution("status", Schema.OPTIONAL_STRING_SCHEMA, false));

  static List<String> rules() {
    return RULES;
  }

  @ParameterizedTest
  @MethodSource("rules")
  void compatibleInputsGiveLegalAndCompatibleOutputs(String rules) {
    SourceRecord oldInput = new Changes("shop.customers", table()).truncate();
    for (Evolution evolution : EVOLUTIONS) {
      Map<String, Schema> columns = table();
      columns.put(evolution.column(), evolution.schema().schema());
      SourceRecord newInput = new Changes("shop.customers", columns).truncate();
      try (Pipeline<SourceRecord> pipeline = pipeline(rules)) {
        SourceRecord oldOutput = pipeline.apply(oldInput);
        SourceRecord newOutput = pipeline.apply(newInput);
        assertReads(newInput, oldInput, evolution);
        assertReads(newOutput, oldOutput, evolution);
        if (evolution.forward()) {
          assertReads(oldInput, newInput, evolution);
          assertReads(oldOutput, newOutput, evolution);
        }
        assertThat(AvroSchemas.of(newOutput.keySchema()))
            .isEqualTo(AvroSchemas.of(oldOutput.keySchema()));
      }
    }
  }

  private static void assertReads(SourceRecord reader, SourceRecord writer, Evolution evolution) {
    assertThat(
            SchemaCompatibility.checkReaderWriterCompatibility(
                    AvroSchemas.of(reader.valueSchema()), AvroSchemas.of(writer.valueSchema()))
                .getResult()
                .getIncompatibilities())
        .as("%s", evolution)
        .isEmpty();
  }

  @Test
  void theMappingRefusesWhatAvroCannotHold() {
    Schema other =
        SchemaBuilder.struct().name(ADDRESS.name()).field("zip", Schema.INT32_SCHEMA).build();

    assertThatThrownBy(
            () -> AvroSchemas.of(SchemaBuilder.struct().field("a", ADDRESS).field("b", other)))
        .hasMessageContaining("second definition of shop.Address");
    assertThatThrownBy(
            () -> AvroSchemas.of(SchemaBuilder.struct().field("a.b", Schema.INT32_SCHEMA)))
        .hasMessageContaining("a.b");
  }

  private static final Changes PEOPLE =
      new Changes(
          "shop.people",
          columns(
              "id", Schema.INT32_SCHEMA, "home", ADDRESS, "work", ADDRESS, "2nd owner", PERSON));

  private static SourceRecord person() {
    Struct address = new Struct(ADDRESS).put("street", "1 Sample Road");
    return PEOPLE.create(1, address, address, new Struct(PERSON).put("address", address));
  }

  private static SourceRecord apply(String rules, SourceRecord record) {
    try (Pipeline<SourceRecord> pipeline = pipeline(rules)) {
      SourceRecord output = pipeline.apply(record);
      ((Struct) output.value()).validate();
      return output;
    }
  }

  @Test
  void onlyTheEditedOneOfTwoStructsIsRenamed() {
    Struct row =
        after(
            apply(
                "columns: [{source: home.street, dest: road}, {source: '`2nd owner`.address.street', drop: true}]",
                person()));

    assertThat(row.schema().field("work").schema().name()).isEqualTo("shop.Address");
    assertThat(row.getStruct("home").schema().name()).isEqualTo("shop.home.Address");
    assertThat(row.getStruct("home").get("road")).isEqualTo("1 Sample Road");
    assertThat(row.getStruct("home").getWithoutDefault("city")).isNull();
    Struct owner = row.getStruct("2nd owner");
    assertThat(owner.schema().name()).isEqualTo("shop.Person");
    assertThat(owner.getStruct("address").schema().name())
        .isEqualTo("shop._2nd_owner.address.Address");
  }

  @Test
  void structsThatAreEditedAlikeKeepTheirName() {
    Struct row =
        after(
            apply(
                "columns: [{source: '2nd*', drop: true}, {source: '*.street', drop: true}]",
                person()));

    assertThat(row.getStruct("home").schema()).isEqualTo(row.getStruct("work").schema());
    assertThat(row.getStruct("home").schema().name()).isEqualTo("shop.Address");
  }

  @Test
  void computedStructsAreNamedWhereverTheyStand() {
    Struct row =
        after(
            apply(
                "computed: {places: 'array(home, null)', owners: 'array(`2nd owner`)'}", person()));

    List<Struct> places = row.getArray("places");
    Struct owner = row.<Struct>getArray("owners").get(0);
    assertThat(places.get(0).get("street")).isEqualTo("1 Sample Road");
    assertThat(places.get(1)).isNull();
    assertThat(places.get(0).schema().name()).isEqualTo("io.rowsmith.Struct");
    assertThat(owner.schema().name()).isEqualTo("io.rowsmith.owners.Struct");
    assertThat(owner.getStruct("address").get("street")).isEqualTo("1 Sample Road");
  }

  @Test
  void aPipelineGivesTheNamesOfTheChain() {
    List<String> steps =
        List.of(
            "{type: HashColumns, columns: home.city, algorithm: SHA-256}",
            "{type: FilterRows, where: 'home.street is not null'}",
            "{type: DropColumns, columns: work.street}",
            "{type: DropColumns, columns: home.street}");
    SourceRecord chained = person();
    for (String step : steps) {
      chained = apply("steps: [" + step + "]", chained);
    }

    assertThat(apply("steps: " + steps, person()).value()).isEqualTo(chained.value());
  }

  @Test
  void aRequiredColumnThatLosesItsDefaultBecomesOptionalExceptInTheKey() {
    Schema text = SchemaBuilder.string().defaultValue("none").build();
    Changes table = new Changes("t", columns("id", text, "n", text));

    SourceRecord output =
        apply("columns: [{source: '*', cast: int32, narrowing: exact}]", table.create("1", "2"));

    assertThat(output.keySchema().field("id").schema()).isEqualTo(Schema.INT32_SCHEMA);
    assertThat(after(output).schema().field("n").schema()).isEqualTo(Schema.OPTIONAL_INT32_SCHEMA);
  }
}
