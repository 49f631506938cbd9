package io.rowsmith.transforms;

import static io.rowsmith.transforms.Wire.json;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaAndValue;
import org.apache.kafka.connect.header.Header;
import org.apache.kafka.connect.json.JsonConverter;
import org.apache.kafka.connect.source.SourceRecord;
import org.junit.jupiter.api.Test;

/** A NULL survives a converter that writes and reads the default in its place. */
class ColumnDefaultsTest {
  private static final Table TABLE =
      Table.of("*id int32, tier string? = 'basic', seats int32? = 1");

  private final Chain check = Chain.of("ValidateRows", "required=id");

  private static JsonNode throughKafkasConverter(Schema schema, Object value) {
    try (JsonConverter converter = new JsonConverter()) {
      converter.configure(Map.of(), false);
      SchemaAndValue read =
          converter.toConnectData("t", converter.fromConnectData("t", schema, value));
      return Wire.write(read.schema(), read.value());
    }
  }

  private static Output survives(Output output) {
    SourceRecord record = output.record();
    assertThat((Object) throughKafkasConverter(record.valueSchema(), record.value()))
        .isEqualTo(output.value());
    assertThat((Object) throughKafkasConverter(record.keySchema(), record.key()))
        .isEqualTo(output.key());
    return output;
  }

  @Test
  void aDefaultStaysUntilItsFirstNullEvenIfTheRulesChangeNothing() {
    check.apply(TABLE.create("{id: 1, tier: 'gold', seats: 2}")).isUntouched();
    Output first = survives(check.apply(TABLE.create("{id: 2, tier: null, seats: 2}")));
    first.has("{tier: null}").hasType("tier", "string?").hasType("seats", "int32? = 1");
    Output later = check.apply(TABLE.create("{id: 3, tier: 'gold', seats: 2}"));
    assertThat(later.record().valueSchema()).isSameAs(first.record().valueSchema());
    assertThat(check.apply(TABLE.truncate()).record().valueSchema())
        .isEqualTo(first.record().valueSchema());
  }

  @Test
  void aDefaultStaysAwayAcrossTheSchemasOfItsOwnTableOnly() {
    check.apply(TABLE.create("{id: 2, tier: null, seats: 2}"));
    Table wider = Table.of("*id int32, tier string? = 'basic', zone string? = 'eu'");
    String row = "{id: 3, tier: 'gold', zone: 'eu'}";
    check.apply(wider.create(row)).hasType("tier", "string?").hasType("zone", "string? = 'eu'");
    check.apply(wider.on("db.public.others").create(row)).isUntouched();
  }

  @Test
  void aHashedNullIsNotTheHashOfTheDefault() {
    survives(
            Chain.of("HashColumns", "columns=tier", "secret=s")
                .apply(TABLE.plain("{id: 1, tier: null, seats: 2}")))
        .has("{tier: null}");
  }

  @Test
  void nullsInBeforeImagesAndKeyOnlyDeletesSurvive() {
    survives(
        check.apply(
            TABLE.update("{id: 1, tier: null, seats: 2}", "{id: 1, tier: 'gold', seats: 2}")));
    survives(check.apply(TABLE.delete("{id: 1, tier: null, seats: null}")))
        .hasBefore("{id: 1, tier: null, seats: null}");
    survives(
            Chain.of("FilterRows", "where=seats > 5")
                .apply(TABLE.update(null, "{id: 1, tier: 'gold', seats: 2}")))
        .isChange("d", "{id: 1, tier: null, seats: null}", null);
  }

  @Test
  void aDeleteDoesNotKeepANewColumnsDefaultFromTheSink() {
    check.apply(Table.of("*id int32").create("{id: 1}"));
    check
        .apply(TABLE.delete("{id: 1, tier: null, seats: null}"))
        .hasBefore("{id: 1, tier: 'basic', seats: 1}")
        .hasType("tier", "string? = 'basic'");
    check.apply(TABLE.create("{id: 2, tier: 'basic', seats: 1}")).isUntouched();
    survives(check.apply(TABLE.delete("{id: 2, tier: null, seats: null}")))
        .hasType("tier", "string?");
  }

  @Test
  void nestedNullsSurviveAndStructsOfOneNameStayAlike() {
    String place = "struct(city string? = 'Nowhere')?";
    Table table =
        Table.of("*id int32, home " + place + ", past array(" + place + "), tags map(int32? = 0)");
    String row = "{id: 1, home: {city: 'Oslo'}, past: [{city: null}, null], tags: {a: null}}";
    Output output = survives(check.apply(table.create(row))).hasRow(row);
    assertThat(output.schemaOf("home")).isEqualTo(output.schemaOf("past").valueSchema());
  }

  @Test
  void aKeyLosesOnlyTheDefaultsOfItsOwnNulls() {
    Table table = Table.of("*id int32, *zone string? = 'eu'");
    String row = "{id: 1, zone: null}";
    Output output =
        survives(check.apply(table.withKeyHeader(table.create(row), Table.OLD_KEY, row)));
    Header header = output.record().headers().lastWithName(Table.OLD_KEY);
    assertThat((Object) throughKafkasConverter(header.schema(), header.value()))
        .isEqualTo(json(row));
    assertThat(check.apply(table.tombstone(row)).record().keySchema())
        .isEqualTo(output.record().keySchema());
    check.apply(table.tombstone("{id: 1, zone: 'us'}")).isUntouched();
  }

  @Test
  void keepAndDropFixTheSchema() {
    Chain.of("ValidateRows", "required=id", "column.defaults=keep")
        .apply(TABLE.create("{id: 1, tier: null, seats: 2}"))
        .isUntouched();
    Chain.of("ValidateRows", "required=id", "column.defaults=drop")
        .apply(
            Table.of("*id int32, tier string? = 'basic', seats int32 = 1")
                .create("{id: 1, tier: 'gold', seats: 2}"))
        .hasType("tier", "string?")
        .hasType("seats", "int32 = 1");
  }

  @Test
  void noThreadSendsANullUnderADefault() {
    IntStream.range(0, 400)
        .parallel()
        .forEach(
            i -> {
              String row =
                  i % 2 == 0 ? "{id: 1, tier: null, seats: 2}" : "{id: 1, tier: 'a', seats: null}";
              survives(check.apply(TABLE.on("db.public.t" + i % 25).create(row))).hasRow(row);
            });
  }
}
