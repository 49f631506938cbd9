package io.rowsmith.transforms;

import static io.rowsmith.transforms.Chain.refuses;
import static io.rowsmith.transforms.Digest.hashed;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.connect.source.SourceRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PipelineTest {
  private static final Table TABLE =
      Table.of("*id int32, ssn string, email string, status string?, m Json");
  private static final String ROW = "{id: 1, ssn: 's', email: 'e', status: 'NO', m: '{\"a\": 1}'}";

  private static Chain pipeline(String text, String... more) {
    return Chain.of(
        "Pipeline",
        Stream.concat(Stream.of("pipeline=" + text), Stream.of(more)).toArray(String[]::new));
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void stagesRunInTheirOwnOrderAndStepsAsWritten(boolean schemas) {
    pipeline(
            """
        lookups:
          status: {mapping: {NO: Norway, 007: Bond}, null.value: Pending}
        tables:
          public.people:
            steps:
              - {type: MapValues, columns: status, lookup: status}
              - {type: io.rowsmith.transforms.RenameColumns, renames: {meta.a: a}}
            computed:
              next: pk + 1
            columns:
              - {source: m, flatten: true, dest: meta}
              - {source: id, dest: pk, cast: int64}
              - {source: email, hash: {algorithm: SHA-256}}
              - {source: ssn, drop: true}
            filters:
              - {column: ssn, op: '=', value: s}
        """)
        .apply(TABLE.schemas(schemas).create(ROW))
        .hasKey("{pk: 1}")
        .hasRow(hashed("{pk: 1, email: #e#, status: 'Norway', next: 2, a: 1}"));
  }

  @Test
  void everyEntryThatMatchesIsMergedStageByStage() {
    Chain chain =
        pipeline(
            """
        tables:
          '*': {columns: [{source: '*mail', hash: {algorithm: SHA-256}}]}
          people, other: {filters: email = 'e', columns: [{source: email, hash: {algorithm: SHA-256}}]}
          orders: {columns: [{source: ssn, drop: true}]}
        """);
    chain.apply(TABLE.create(ROW)).has(hashed("{email: #e#, ssn: 's'}"));
    chain.apply(TABLE.create(ROW.replace("'e'", "'f'"))).isDropped();
    pipeline(
            "tables: {'*': {columns: [{source: id, cast: int64}]}, people: {columns: [{source: id, cast: string}]}}")
        .fails(TABLE.create(ROW), "disagree", "'id'");
  }

  @ParameterizedTest
  @CsvSource({"drop: true, dropped", "dest: other, renamed to 'other'"})
  void aColumnThatIsGoneSaysWhy(String rule, String fate) {
    Chain chain =
        pipeline(
            "tables: {people: {columns: [{source: ssn, "
                + rule
                + "}], computed: {x: upper(ssn)}}}");
    chain.fails(TABLE.create(ROW), "'ssn'", fate, "tables.people.computed.x");
    chain.fails(TABLE.schemas(false).plain(ROW), "'ssn'", fate);
  }

  @ParameterizedTest
  @ValueSource(strings = {"row", "value"})
  void unlistedTablesPassDropOrFail(String reach) {
    Table other = TABLE.on("other");
    for (SourceRecord record :
        List.of(other.create(ROW), other.tombstone(ROW), other.tombstone(null), other.truncate())) {
      pipeline("tables: {people: }", "apply.to=" + reach).apply(record).isUntouched();
      pipeline("unlisted.tables: drop\ntables: {people: }", "apply.to=" + reach)
          .apply(record)
          .isDropped();
      pipeline("unlisted.tables: fail\ntables: {people: }", "apply.to=" + reach)
          .fails(record, "other", "unlisted.tables");
    }
    pipeline("unlisted.tables: fail\ntables: {people: }").apply(TABLE.create(ROW)).isUntouched();
  }

  @Test
  void theTransformsOptionsAreTheStepsDefaults() {
    String text =
        """
        tables:
          people:
            columns: [{source: email, hash: true}, {source: gone, drop: true}]
            steps: [{type: CastColumns, casts: [ssn:int32], narrowing: exact, on.error: null}]
        """;
    JsonNode keyed =
        Chain.of("HashColumns", "columns=email", "secret=k")
            .apply(TABLE.create(ROW))
            .row()
            .get("email");
    pipeline(text, "secret=k", "missing.column=ignore")
        .apply(TABLE.create(ROW))
        .has("{ssn: null, email: " + keyed + "}");
  }

  @Test
  void aStructThatIsSetToNullKeepsWhatEarlierStepsMadeOfItsType() {
    Output output =
        Chain.pipeline(
                List.of(
                    List.of("DropColumns", "columns=home.zip"),
                    List.of("ComputeColumns", "expressions=home = null")))
            .apply(
                Table.of("home struct(zip string, city string)")
                    .plain("{home: {zip: 'z', city: 'c'}}"));
    assertThat(output.hasRow("{home: null}").schemaOf("home").fields())
        .extracting("name")
        .containsExactly("city");
  }

  @Test
  void columnTypesFollowTheInputsColumns() {
    pipeline(
            "tables: {people: {columns: [{source: a, dest: b}, {source: b, dest: a}], steps: [{type: CastColumns, casts: '*:string'}]}}",
            "column.types=a:date")
        .apply(Table.of("a int32, b int32").plain("{a: 0, b: 0}"))
        .hasRow("{b: '1970-01-01', a: '0'}");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "NO",
        "off",
        "007",
        "1.10",
        "1e3",
        "0x1F",
        "1_000",
        "12:30",
        "2026-01-15",
        "True",
        ".inf"
      })
  void yamlKeepsTheSpellingOfPlainText(String text) {
    pipeline(
            """
        tables:
          people:
            steps:
              - type: MapValues
                columns: a
                mapping:
                  %s: %s
        """
                .formatted(text, text))
        .apply(Table.of("a string").plain("{a: '" + text + "'}"))
        .hasRow("{a: '" + text + "'}");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      colums: [] | tables["public.people"].colums | 'columns'
      columns: [{source: a, hash: yes}] | columns[0].hash | true or false
      columns: [{source: a, cast: int}, {source: b, cast: intt}] | .cast | int
      columns: [{source: a, hash: {secret: s}}] | hash.secret | must not stand here
      columns: [{source: a, hash: true, drop: true}] | columns[0].drop | dropped before
      columns: [{source: *a, drop: true}] | columns[0].source | quotes
      filters: [{column: a, op: '=', vaule: 1}] | filters[0].vaule | 'value'
      computed: {a: uper(b)} | computed.a | upper
      steps: [{type: HashColumn}] | steps[0].type | HashColumns
      steps: [{type: HashColumns, colums: a}] | steps[0].colums | 'columns'
      steps: [{type: HashColumns, columns: a, on.eror: null}] | on.eror | 'on.error'
      filters: !deleted | .filters | quotes
      filters: [{column: a, op: != , value: 1}] | filters[0].op | quotes
      steps: [{type: MapValues, columns: a, lookup: b}] | steps[0].lookup | lookups
      """)
  void anErrorGivesItsPathAndLine(String entry, String path, String words) {
    refuses(
        "Pipeline",
        List.of("pipeline=tables:\n  public.people:\n    " + entry),
        "line 3",
        path,
        words);
  }

  @Test
  void malformedTextGivesItsLine() {
    refuses("Pipeline", List.of("pipeline=tables:\n\tpeople: {}"), "line 2", "spaces");
    refuses("Pipeline", List.of("pipeline={\"tables\":\n {},}"), "line 2", "JSON");
    refuses(
        "Pipeline", List.of("pipeline=tables:\n  a: {}\n  a: {filters: b > 1}"), "line 3", "twice");
    refuses("Pipeline", List.of("pipeline=tables: {}\n---\ntables: {}"), "line 3", "more follows");
  }

  @Test
  void oneFileServesTwoHundredTables(@TempDir Path folder) throws IOException {
    Files.writeString(folder.resolve("codes.csv"), "NO,Norway\n");
    String tables =
        IntStream.range(0, 200)
            .mapToObj(
                "  t%1$d: {columns: [{source: id, dest: id%1$d}], steps: [{type: MapValues, columns: status, lookup: codes}]}\r\n"
                    ::formatted)
            .collect(joining());
    Path file =
        Files.writeString(
            folder.resolve("rules.yaml"),
            "\uFEFFlookups: {codes: {mapping.file: codes.csv}}\r\ntables:\r\n" + tables);
    Chain chain = Chain.of("Pipeline", "pipeline.file=" + file);
    for (int i = 0; i < 400; i++) {
      chain
          .apply(TABLE.on("db.t" + i % 200).create(ROW))
          .hasKey("{id" + i % 200 + ": 1}")
          .has("{status: 'Norway'}");
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void noColumnIsHashedTwice(boolean schemas) {
    SourceRecord record = TABLE.schemas(schemas).create(ROW);
    String text =
        "tables: {'*': {columns: [{source: '*mail', hash: {algorithm: SHA-256}}]}, people: {columns: [%s]}}";
    pipeline(text.formatted("{source: email, hash: {algorithm: SHA-512}}"))
        .fails(record, "'email'", "hashed twice", "tables.people.columns[0].hash");
    pipeline(text.formatted("{source: email, hash: true}"), "secret=k")
        .apply(record)
        .neverShows("\"e\"");
    pipeline(text.formatted("{source: email, hash: {algorithm: sha-256}}"))
        .apply(record)
        .has(hashed("{email: #e#}"));
    pipeline(text.formatted("{source: email, hash: {algorithm: SHA-256, target: digest}}"))
        .apply(record)
        .has(hashed("{email: #e#, digest: #e#}"));
    pipeline(
            text.formatted(
                "{source: ssn, hash: {algorithm: SHA-256}}, {source: gone, hash: {algorithm: SHA-256, missing.column: ignore}}"))
        .apply(record)
        .has(hashed("{email: #e#, ssn: #s#}"));
  }

  @Test
  void castsThatDisagreeFailWhateverTheirNarrowing() {
    pipeline(
            "tables: {'*': {columns: [{source: id, cast: int64}]}, people: {columns: [{source: id, cast: int8, narrowing: exact}]}}")
        .fails(TABLE.create(ROW), "disagree", "'id'");
  }

  @Test
  void anEntryThatSaysNothingIsRefused() {
    Chain.refuses(
        "Pipeline",
        List.of("pipeline=tables: {t: {columns: [{source: ssn}]}}"),
        "'ssn'",
        "no rule");
  }
}
