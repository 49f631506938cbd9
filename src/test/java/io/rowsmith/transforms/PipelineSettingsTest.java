package io.rowsmith.transforms;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowsmith.CapturedLog;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.ObjectName;
import org.apache.kafka.connect.source.SourceRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The keys of a pipeline file that list a table's columns and say how it is delivered. */
class PipelineSettingsTest {
  private static final Table PEOPLE =
      Table.of("*Id int32, City string?, TaxNo string?, Home struct(Zip string, Street string)?");
  private static final String ROW =
      "{Id: 1, City: 'Oslo', TaxNo: 'private', Home: {Zip: 'z', Street: 'private'}}";

  private static Chain pipeline(String file, String... options) {
    return Chain.of(
        "Pipeline",
        Stream.concat(Stream.of("pipeline=" + file), Stream.of(options)).toArray(String[]::new));
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void rulesReadUnlistedColumnsAndOnlyNewOnesStay(boolean schemas) {
    Table table = PEOPLE.schemas(schemas);
    Chain chain =
        pipeline(
            """
        naming: snake
        tables:
          people:
            keep: [Id, Home.Zip]
            columns: [{source: City, dest: Town}]
            computed: {TaxLength: length(TaxNo)}
            steps: [{type: RenameColumns, renames: {TaxNo: Other, Home: House}}]
            key: {columns: id, format: value}
        """);
    chain
        .apply(table.update(ROW, ROW))
        .hasKey("1")
        .hasRow("{id: 1, Town: 'Oslo', House: {Zip: 'z'}, TaxLength: 7}")
        .neverShows("private");
    chain.apply(table.tombstone(ROW)).hasKey("1");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void keepReachesIntoArraysAndJsonText(boolean schemas) {
    pipeline("tables: {people: {keep: ['Tels[*].Kind', Meta.plan]}}")
        .apply(
            Table.of("Tels array(struct(Kind string, No string)), Meta Json")
                .schemas(schemas)
                .create(
                    "{Tels: [{Kind: 'home', No: 'private'}], Meta: '{\"plan\":1,\"mail\":\"private\"}'}"))
        .hasRow("{Tels: [{Kind: 'home'}], Meta: '{\"plan\":1}'}");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void anUnlistedColumnIsHiddenFromCopiesAndRejects(boolean schemas) {
    Table table = Table.of("*Id int32, TaxNo string?, __before_TaxNo string?").schemas(schemas);
    Chain chain =
        pipeline(
            "tables: {people: {keep: Id, steps: [{type: ValidateRows, check: Id > 0}]}}",
            "on.error=reject",
            "reject.topic=bad");
    for (int id = 0; id < 2; id++) {
      SourceRecord record =
          table.plain("{Id: " + id + ", TaxNo: 'private', __before_TaxNo: 'private'}");
      record.headers().addString("__before_TaxNo", "private");
      chain
          .apply(record)
          .hasRow("{Id: " + id + "}")
          .hasKey("{Id: " + id + "}")
          .neverShows("private");
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void anUnlistedKeyColumnAndAMisspeltOneAreErrors(boolean schemas) {
    Table table = PEOPLE.schemas(schemas);
    Chain chain = pipeline("tables: {people: {keep: [City]}}");
    chain.fails(table.create(ROW), "key column 'Id'", "keep");
    chain.fails(table.tombstone(ROW), "key column 'Id'");
    pipeline("tables: {people: {keep: [Id, Cty]}}").fails(table.create(ROW), "Cty", "City");
    pipeline(
            "unlisted.columns: fail\ntables: {people: {keep: [Id, Home], columns: [{source: City, drop: true}]}}")
        .fails(table.create(ROW), "'TaxNo'", "unlisted.columns");
  }

  @Test
  void aDroppedColumnIsLoggedOnceAndCounted() throws JMException {
    try (CapturedLog log = new CapturedLog();
        Pipeline<SourceRecord> pipeline = new Pipeline<>()) {
      pipeline.configure(Map.of("pipeline", "tables: {listed: {keep: [Id, City]}}"));
      for (boolean schemas : List.of(true, false, true)) {
        pipeline.apply(PEOPLE.on("listed").schemas(schemas).create(ROW));
      }
      assertThat(log.lines())
          .filteredOn(line -> line.startsWith("WARN") && line.contains("'TaxNo'"))
          .hasSize(1);
      MBeanServer server = ManagementFactory.getPlatformMBeanServer();
      ObjectName bean =
          server
              .queryNames(new ObjectName("io.rowsmith:topic=\"listed\",*"), null)
              .iterator()
              .next();
      assertThat(server.getAttribute(bean, "UnlistedColumnsDropped")).isEqualTo(2L);
    }
  }

  @Test
  void theClosestEntryWinsWhateverTheOrder() {
    Chain chain =
        pipeline(
            """
        topic: top
        naming: upper
        deletes: soft
        unlisted.columns: drop
        tables:
          people: {topic: named, naming: none, deletes: hard, unlisted.columns: pass}
          "peo*": {topic: glob}
          "*": {keep: [Id]}
          "cat*": {topic: one}
          "*ats": {topic: another}
        """);
    chain.apply(PEOPLE.create(ROW)).hasTopic("named").hasRow(ROW);
    chain.apply(PEOPLE.on("peons").create(ROW)).hasTopic("glob").hasRow("{ID: 1, _deleted: false}");
    chain.apply(PEOPLE.on("shops").create(ROW)).hasTopic("top");
    chain.fails(PEOPLE.on("cats").create(ROW), "disagree", "'topic'");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aColumnMayHaveEitherOfItsNames(boolean schemas) {
    Chain chain =
        pipeline(
            "tables: {people: {keep: Id, columns: [{source: [Mail, Email], hash: {algorithm: SHA-256}, dest: mail}, {source: [Pin, Code], drop: true}]}}");
    String expected = "{Id: 1, mail: '" + Digest.sha256("a") + "'}";
    chain
        .apply(
            Table.of("*Id int32, Mail string, Pin int32")
                .schemas(schemas)
                .create("{Id: 1, Mail: 'a', Pin: 2}"))
        .hasRow(expected);
    chain
        .apply(
            Table.of("*Id int32, Email string, Code int32")
                .schemas(schemas)
                .create("{Id: 1, Email: 'a', Code: 2}"))
        .hasRow(expected);
    chain.fails(
        Table.of("*Id int32, Mail string, Email string, Pin int32")
            .schemas(schemas)
            .create("{Id: 1, Mail: 'a', Email: 'b', Pin: 2}"),
        "Mail",
        "Email",
        "more than one");
    chain.fails(
        Table.of("*Id int32, Post string, Pin int32")
            .schemas(schemas)
            .create("{Id: 1, Post: 'a', Pin: 2}"),
        "Mail",
        "Email");
  }

  @Test
  void wholeRowsHoldForTheFilterToo() {
    pipeline(
            "tables: {people: {filters: City is null, topic: {topic: 't_{TaxNo}', before.images: full}}}")
        .apply(PEOPLE.update("{Id: 1, TaxNo: 'a'}", "{Id: 1, TaxNo: 'a'}"))
        .hasTopic("t_a");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "naming: snaek|snake",
        "deletes: gentle|soft",
        "unwrap: {truncate: drop}|truncates",
        "unlisted.columns: hide|pass",
        "topic: a b|not the name of a topic",
        "key: id|key",
        "tables: {t: {columns: [{source: [a, b], hash: {algorithm: SHA-256}}]}}|dest",
        "tables: {t: {key: [a, a]}}|twice"
      })
  void aMistakeIsRefusedWithItsLine(String file, String words) {
    Chain.refuses("Pipeline", List.of("pipeline=" + file), words, "line 1");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aCastForAllTablesLetsNoUnlistedColumnThrough(boolean schemas) {
    pipeline(
            """
        tables:
          "*": {columns: [{source: "*No", cast: string}]}
          people: {keep: [Id], columns: [{source: "Ci*", cast: string}]}
        """)
        .apply(PEOPLE.schemas(schemas).create(ROW))
        .hasRow("{Id: 1, City: 'Oslo'}");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void tablesThatShareATopicAreToldApartByTheirNameInTheKey(boolean schemas) {
    Table table = PEOPLE.schemas(schemas);
    Chain chain =
        pipeline(
            """
        topic: everyone
        naming: snake
        tables:
          people: {computed: {Origin: table(), Next: Id + 1}, key: [Origin, id, Next]}
        """);
    String key = "{Origin: 'people', id: 1, Next: 2}";
    chain.apply(table.update(ROW, ROW)).hasKey(key).has(key);
    chain.apply(table.delete(ROW)).hasKey(key);
    chain.apply(table.tombstone(ROW)).hasKey(key);
    pipeline("tables: {people: {computed: {Origin: lower(City)}, key: [Origin, Id]}}")
        .fails(table.create(ROW), "before.images");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void wholeRowsAreDeclaredOnceForATable(boolean schemas) {
    pipeline("deletes: soft\ntables: {people: {key: {columns: [Id, City], before.images: full}}}")
        .apply(PEOPLE.schemas(schemas).delete(ROW))
        .hasKey("{Id: 1, City: 'Oslo'}")
        .has("{City: 'Oslo', _deleted: true}");
  }

  @ParameterizedTest
  @ValueSource(strings = {"[%s, Spare]", "[Spare, %s]"})
  void eitherNameIsFollowedInRowsWithoutASchema(String names) {
    Table table = Table.of("*Id int32, TaxNo string?").schemas(false);
    String row = "{Id: 1, TaxNo: 'private'}";
    pipeline(
            """
            tables:
              people:
                columns: [{source: %s, dest: Tax}]
                steps: [{type: ValidateRows, check: Id > 1}, {type: DropColumns, columns: Tax}]
            """
                .formatted(names.formatted("TaxNo")),
            "on.error=reject",
            "reject.topic=rejects")
        .apply(table.create(row))
        .has("{Id: 1}")
        .neverShows("private");
    pipeline(
            "tables: {people: {columns: [{source: %s, dest: Code}], deletes: soft}}"
                .formatted(names.formatted("Id")))
        .apply(table.delete(row))
        .hasRow("{Code: 1, _deleted: true}");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aHashIntoATargetDoesNotListItsSource(boolean schemas) {
    SourceRecord record = PEOPLE.schemas(schemas).create(ROW);
    String file =
        "tables: {people: {keep: [%s], columns: [{source: TaxNo, hash: {algorithm: SHA-256, target: %s}}]}}";
    String hash = "'715dc8493c36579a5b116995100f635e3572fdf8703e708ef1a08d943b36774e'";
    pipeline(file.formatted("Id", "Tax")).apply(record).hasRow("{Id: 1, Tax: " + hash + "}");
    pipeline(file.formatted("Id", "TaxNo")).apply(record).hasRow("{Id: 1, TaxNo: " + hash + "}");
    pipeline(file.formatted("Id, TaxNo", "Tax"))
        .apply(record)
        .hasRow("{Id: 1, TaxNo: 'private', Tax: " + hash + "}");
  }

  @Test
  void aMissingKeepNameIsToldToMoveToAnotherEntry() {
    pipeline("tables: {people: {keep: [Id, Salary]}}")
        .fails(PEOPLE.create(ROW), "'Salary'", "the 'keep' of an entry for those tables");
  }
}
