package io.rowsmith.transforms;

import static io.rowsmith.transforms.Digest.hashed;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaBuilder;
import org.apache.kafka.connect.source.SourceRecord;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ColumnCopiesTest {
  private static final String PLAIN = "algorithm=SHA-256";
  private static final Table TABLE =
      Table.of(
          "*id int32, ssn string?, n string?, __before_ssn string?, __after_ssn string?, __op string");
  private static final String ROW =
      "{id: 1, ssn: 'new', n: '1', __before_ssn: 'old', __after_ssn: 'new', __op: 'u'}";

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void copiesGoWithTheirColumn(boolean schemas) {
    for (String option : List.of("columns=ssn", "columns=s*", "keep=id,n")) {
      Chain.of("DropColumns", option)
          .apply(TABLE.schemas(schemas).plain(ROW))
          .hasRow("{id: 1, n: '1', __op: 'u'}");
    }
    Chain.of("MapColumns", Chain.json("mappings", "[{source: 'id'}, {source: 'n', target: 'ssn'}]"))
        .apply(TABLE.schemas(schemas).plain(ROW))
        .hasRow("{id: 1, ssn: '1', __op: 'u'}");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void copiesAreChangedAndRenamedInAChainAndInAPipeline(boolean schemas) {
    List<List<String>> steps =
        List.of(
            List.of("RenameColumns", "renames=ssn:tax"),
            List.of("ComputeColumns", "expressions=tax = upper(tax)"),
            List.of("HashColumns", "columns=tax", PLAIN));
    for (Chain chain : List.of(Chain.of(steps), Chain.pipeline(steps))) {
      chain
          .apply(TABLE.schemas(schemas).plain(ROW))
          .hasRow(
              hashed(
                  "{id: 1, tax: #NEW#, n: '1', __before_tax: #OLD#, __after_tax: #NEW#, __op: 'u'}"));
      chain
          .apply(TABLE.schemas(schemas).plain(ROW.replace("'old'", "null")))
          .has("{__before_tax: null}");
    }
    Chain.of(
            "MapColumns",
            "unmapped=keep",
            Chain.json(
                "mappings",
                "[{source: 'ssn', target: 'h', type: 'hash', args: {algorithm: 'SHA-256'}}]"))
        .apply(TABLE.schemas(schemas).plain(ROW))
        .has(hashed("{h: #new#, __before_h: #old#, __after_h: #new#}"))
        .neverShows("old");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void anOldValueThatCannotBeWorkedOutIsNull(boolean schemas) {
    Chain.of("ComputeColumns", "expressions=ssn = left(ssn, 1) || n")
        .apply(TABLE.schemas(schemas).plain(ROW))
        .has("{ssn: 'n1', __before_ssn: null, __after_ssn: 'n1'}");
    Chain.of("CastColumns", "casts=ssn:int32", "narrowing=exact")
        .apply(TABLE.schemas(schemas).plain(ROW.replace("new", "7")))
        .has("{ssn: 7, __before_ssn: null, __after_ssn: 7}");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aCopyIsHiddenWithoutItsColumnAndOnlyOnce(boolean schemas) {
    SourceRecord record =
        Table.of("id int32, __before_ssn string")
            .schemas(schemas)
            .plain("{id: 1, __before_ssn: 'old'}");
    Chain.of("DropColumns", "columns=ssn", "missing.column=ignore").apply(record).hasRow("{id: 1}");
    Chain.of("DropColumns", "columns=ss*").apply(record).hasRow("{id: 1}");
    Chain.of("HashColumns", "columns=ssn,__before_ssn", PLAIN)
        .apply(TABLE.schemas(schemas).plain(ROW))
        .has(hashed("{__before_ssn: #old#, __after_ssn: #new#}"));
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void inAnEnvelopeTwoUnderscoresMeanNothing(boolean schemas) {
    Table table = Table.of("*id int32, __ssn string").schemas(schemas);
    for (Chain chain :
        List.of(
            Chain.of("DropColumns", "columns=*ssn"),
            Chain.of("DropColumns", "keep=id"),
            Chain.of("MapColumns", Chain.json("mappings", "[{source: 'id'}]")))) {
      chain.apply(table.create("{id: 1, __ssn: 's'}")).hasRow("{id: 1}");
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aPlainKeyMayNotKeepAHiddenValue(boolean schemas) {
    SourceRecord row = Table.of("mail string").schemas(schemas).plain("{mail: 'private'}");
    Schema text = schemas ? Schema.STRING_SCHEMA : null;
    SourceRecord record = Table.rekeyed(row, text, "private");
    Chain.of("DropColumns", "columns=m*")
        .fails(record, "key.column=mail")
        .hasMessageNotContaining("private");
    Chain.of("ComputeColumns", "expressions=mail = 'x'").fails(record, "key.column=mail");
    Chain hash = Chain.of("HashColumns", "columns=mail", PLAIN);
    hash.fails(record, "key.column=mail", "apply.to=value");
    hash.apply(Table.rekeyed(row, text, "other")).hasKey("'other'");
    Chain.of("HashColumns", "columns=mail", PLAIN, "key.column=mail")
        .apply(record)
        .hasKey(hashed("#private#"));
    Chain.of("HashColumns", "columns=mail", PLAIN, "apply.to=value")
        .apply(record)
        .hasKey("'private'");
  }

  @ParameterizedTest
  @ValueSource(strings = {"people.*.phone", "people.phone", "peo*.phone"})
  void aHidingPathThatPassesOverAnArrayIsAnError(String path) {
    for (boolean schemas : List.of(true, false)) {
      SourceRecord record =
          Table.of("people array(struct(phone string))")
              .schemas(schemas)
              .create("{people: [{phone: 'private'}]}");
      Chain.of("DropColumns", "columns=" + path, "missing.column=ignore")
          .fails(record, path, "'people[*]'");
      Chain.of("HashColumns", "columns=" + path, PLAIN).fails(record, path);
      assertThat(
              Chain.of("DropColumns", "columns=" + path + ",people", "missing.column=ignore")
                  .apply(record)
                  .row()
                  .has("people"))
          .isFalse();
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aWildcardPassesOverPlainText(boolean schemas) {
    Table table =
        Table.of("name string, tags array(string), home struct(ssn string, zip string)")
            .schemas(schemas);
    Chain.of("DropColumns", "columns=*.ssn")
        .apply(table.create("{name: '[new]', tags: ['a'], home: {ssn: 's', zip: 'z'}}"))
        .has("{home: {zip: 'z'}}");
  }

  @ParameterizedTest
  @ValueSource(strings = {"spot.x", "spot.*", "*.x"})
  void aHidingPathIntoALogicalTypeIsAnError(String path) {
    Schema point =
        SchemaBuilder.struct()
            .name("io.debezium.data.geometry.Point")
            .field("x", Schema.FLOAT64_SCHEMA)
            .field("wkb", Schema.BYTES_SCHEMA)
            .build();
    for (boolean schemas : List.of(true, false)) {
      SourceRecord record =
          new Table(
                  "db.public.people",
                  SchemaBuilder.struct().field("spot", point).build(),
                  List.of(),
                  schemas)
              .plain("{spot: {x: 1.5, wkb: 'AQE='}}");
      Chain.of("DropColumns", "columns=" + path, "missing.column=ignore")
          .fails(record, "logical type", "'spot'");
      Chain.of("DropColumns", "columns=spot").apply(record).hasRow("{}");
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aPipelinesGlobsCoverWhatItFlattensOnce(boolean schemas) {
    Chain.of(
            "Pipeline",
            """
      pipeline=tables:
        people:
          computed: {copied_mail: "'kept'"}
          columns:
            - {source: '*mail', hash: {algorithm: SHA-256}}
            - {source: tags.mail, hash: {algorithm: SHA-256}}
            - {source: '*ssn', drop: true}
            - {source: doc, flatten: {delimiter: _}}
            - {source: tags, dest: t, flatten: true}
      """)
        .apply(
            Table.of("mail string, doc Json, tags map(string)")
                .schemas(schemas)
                .create(
                    "{mail: 'a', doc: '{\"mail\": \"b\", \"ssn\": \"s\", \"n\": \"1\"}', tags: {mail: 'c', old_mail: 'd'}}"))
        .hasRow(
            hashed(
                "{mail: #a#, copied_mail: 'kept', doc_mail: #b#, doc_n: '1', 't.mail': #c#, 't.old_mail': #d#}"));
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aPipelinesGlobHashesAFlattenedKeyOnce(boolean schemas) {
    String text =
        "pipeline=tables: {people: {columns: [{source: '%s', hash: {algorithm: SHA-256}}, {source: doc, flatten: %s}]}}";
    SourceRecord record =
        Table.of("doc Json")
            .schemas(schemas)
            .create("{doc: '{\"ssn\": \"s\", \"kin\": {\"ssn\": \"k\"}}'}");
    Chain.of("Pipeline", text.formatted("doc.s*", "true"))
        .apply(record)
        .has(hashed("{'doc.ssn': #s#}"));
    Chain.of("Pipeline", text.formatted("doc.s*", "{keep.source: true}"))
        .apply(record)
        .has(hashed("{'doc.ssn': #s#}"))
        .neverShows("\\\"s\\\"");
    Chain.of("Pipeline", text.formatted("doc.s*", "{delimiter: _}"))
        .apply(record)
        .has(hashed("{doc_ssn: #s#}"));
  }
}
