package io.rowsmith.transforms;

import static io.rowsmith.transforms.Digest.hashed;
import static org.assertj.core.api.Assertions.assertThat;

import io.rowsmith.CapturedLog;
import java.util.List;
import java.util.Map;
import org.apache.kafka.connect.source.SourceRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Which tables a rule reaches, and which it must not miss in silence. */
class TablesTest {
  private static final Table PEOPLE = Table.of("*id int32, ssn string?");
  private static final String ROW = "{id: 1, ssn: 'private'}";
  private static final String DROP = "{columns: [{source: ssn, drop: true}]}";

  private static Chain drop(String tables) {
    return Chain.of("DropColumns", "columns=ssn", "tables=" + tables);
  }

  private static Chain hashKey(String tables) {
    return Chain.of("HashColumns", "columns=id", "algorithm=SHA-256", "tables=" + tables);
  }

  private static Chain pipeline(String yaml) {
    return Chain.of("Pipeline", "pipeline=" + yaml);
  }

  /** A change without a schema, whose only other name is in its source block. */
  private static SourceRecord change(String topic, String table, String op, int id) {
    Map<String, Object> source =
        Map.of(
            "connector", "postgresql", "name", "pg", "db", "shop", "schema", "crm", "table", table);
    Map<String, Object> row = Map.of("id", (long) id, "ssn", "private");
    return new SourceRecord(
        null,
        null,
        topic,
        null,
        Map.of("id", (long) id),
        null,
        Map.of("op", op, op.equals("d") ? "before" : "after", row, "source", source));
  }

  private static SourceRecord tombstone(String topic, int id) {
    return PEOPLE.schemas(false).on(topic).tombstone("{id: " + id + "}");
  }

  @ParameterizedTest
  @ValueSource(strings = {"people", "crm.people", "shop.crm.people", "pg.crm.people", "shop.*"})
  void aTableIsFoundByItsSourceBlock(String tables) {
    drop(tables).apply(change("everything", "people", "c", 1)).hasRow("{id: 1}");
  }

  @Test
  void tablesOfOneTopicGetTheirOwnRules() {
    Chain chain = drop("people");
    chain.apply(change("everything", "people", "c", 1)).hasRow("{id: 1}");
    chain.apply(change("everything", "orders", "c", 1)).isUntouched();
  }

  @Test
  void aTombstoneGetsTheKeyOfItsTablesEvents() {
    Chain chain = hashKey("crm.people");
    chain.apply(change("pg_crm_people", "people", "c", 1));
    chain.apply(tombstone("pg_crm_people", 2)).hasKey(hashed("{id: #2#}"));
    chain.apply(change("pg_crm_orders", "orders", "c", 1));
    chain.apply(tombstone("pg_crm_orders", 2)).isUntouched();
  }

  @Test
  void onASharedTopicATombstoneFollowsItsDelete() {
    Chain chain = hashKey("people");
    chain.apply(change("everything", "people", "d", 1));
    chain.apply(change("everything", "orders", "d", 2));
    chain.apply(tombstone("everything", 1)).hasKey(hashed("{id: #1#}"));
    chain.apply(tombstone("everything", 2)).isUntouched();
    chain.fails(tombstone("everything", 3), "tombstone", "router");
  }

  @Test
  void aTombstoneOfAnUnknownTableFailsOnlyIfItsKeyIsAtStake() {
    SourceRecord first = tombstone("pg_crm_people", 1);
    hashKey("crm.people").fails(first, "'pg_crm_people'", "'!pg_crm_people'");
    hashKey("crm.people, pg_crm_people").apply(first).hasKey(hashed("{id: #1#}"));
    hashKey("crm.people, !pg_crm_people").apply(first).isUntouched();
    Chain.of("RenameColumns", "renames=id:n", "tables=crm.people").fails(first, "tombstone");
    Chain.of("RenameColumns", "renames=id:n", "tables=crm.orders").apply(first).isUntouched();
    drop("crm.people").apply(first).hasKey("{id: 1}");
    hashKey("people").apply(tombstone("pg.crm.orders", 1)).isUntouched();
  }

  @ParameterizedTest
  @CsvSource({
    "public.peolpe, people",
    "peoples, people",
    "pubic.people, people",
    "order_lines, OrderLines",
    "public.people, people_2026_01",
    "peolpe*, people_eu",
    "'ｐeople', people"
  })
  void aTableThatIsNearlyNamedDoesNotPassRaw(String glob, String name) {
    for (boolean schemas : new boolean[] {true, false}) {
      Table table = PEOPLE.on("db.public." + name).schemas(schemas);
      SourceRecord record = table.create(ROW);
      String own = name.endsWith("_01") ? glob + "_*" : "public." + name;
      drop(glob).fails(record, "'" + glob + "'", "'" + own + "'", "'!" + own + "'");
      drop(glob + "," + own).apply(record).hasRow("{id: 1}");
      drop(glob + ",!" + own).apply(record).isUntouched();
      String entry = "tables: {'" + glob + "': " + DROP;
      pipeline(entry + ", '*': {}, 'public.*': {}}").fails(record, glob);
      pipeline(entry + ", '" + own + "': {}}").apply(record).isUntouched();
      pipeline(entry + ", '*': " + DROP + "}").apply(record).hasRow("{id: 1}");
      pipeline(entry + "}\nunlisted.tables: drop").apply(record).isDropped();
      Chain.of("Pipeline", "pipeline=tables: {'*': " + DROP + "}", "tables=" + glob)
          .fails(record, glob);
    }
  }

  @ParameterizedTest
  @CsvSource({"public.t1, t2", "people, old_people", "people, peoplefinder", "peple*, pets"})
  void anotherTablePasses(String glob, String name) {
    drop(glob).apply(PEOPLE.on("db.public." + name).create(ROW)).isUntouched();
  }

  @Test
  void aNearMissIsHarmlessWithoutTheColumnOrWithoutHiding() {
    Table partition = Table.of("*id int32").on("db.public.people_2026");
    drop("people").apply(partition.create("{id: 1}")).isUntouched();
    Chain.of("RenameColumns", "renames=id:n", "tables=people")
        .apply(partition.create("{id: 1}"))
        .hasKey("{id: 1}")
        .hasRow("{id: 1}");
  }

  @Test
  void ignoringMissingColumnsDoesNotExcuseAMissedTable() {
    Chain.of("DropColumns", "columns=ssn", "tables=PEOPLE", "missing.column=ignore")
        .fails(PEOPLE.create(ROW), "letter case");
  }

  @Test
  void exclusionsAloneMeanEveryOtherTable() {
    drop("!orders").apply(PEOPLE.create(ROW)).hasRow("{id: 1}");
    drop("!people").apply(PEOPLE.create(ROW)).isUntouched();
    Chain.refuses("DropColumns", List.of("columns=ssn", "tables=!"), "at least one table");
  }

  @Test
  void aStarListsNoTable() {
    String star = "unlisted.tables: fail\ntables: {'*': {computed: {one: 1}}";
    pipeline(star + "}").fails(PEOPLE.create(ROW), "unlisted.tables", "'public.people'");
    pipeline(star + ", public.people: {}}").apply(PEOPLE.create(ROW)).has("{one: 1}");
  }

  @Test
  void aTableWithoutRulesIsLoggedOnce() {
    try (CapturedLog log = new CapturedLog();
        RowTransform<SourceRecord> transform = Chain.create("DropColumns")) {
      transform.configure(Chain.options("columns=ssn", "tables=orders"));
      transform.apply(PEOPLE.create(ROW));
      transform.apply(PEOPLE.schemas(false).create(ROW));
      transform.apply(PEOPLE.tombstone("{id: 1}"));
      assertThat(log.lines()).singleElement().asString().contains("no rules", "public.people");
    }
  }

  @Test
  void aMissedTableIsCaughtUnderTheNameThatItsColumnComesWith() {
    SourceRecord partition = PEOPLE.on("db.public.people_2026").create(ROW);
    String steps =
        "{steps: [{type: RenameColumns, renames: 'ssn:tax'%1$s}, {type: DropColumns, columns: tax%1$s}]}";
    pipeline("tables: {people: " + steps.formatted("") + "}").fails(partition, "'people_*'");
    pipeline("tables: {'*': " + steps.formatted(", tables: people") + "}")
        .fails(partition, "'people_*'");
  }
}
