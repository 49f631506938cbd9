package io.rowsmith.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowsmith.cli.Rowsmith.Run;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CheckTest {
  @TempDir Path folder;

  private static List<String> warnings(Run run) {
    return Pattern.compile("(?m)^warning \\[(.*?)]")
        .matcher(run.out())
        .results()
        .map(found -> found.group(1))
        .toList();
  }

  @Test
  void reportsWhatWillHurt() {
    Rowsmith rowsmith =
        new Rowsmith(folder)
            .file(
                "c.properties",
                """
                connector.class=io.debezium.connector.postgresql.PostgresConnector
                value.converter=org.apache.kafka.connect.json.JsonConverter
                errors.tolerance=all
                transforms=hash,rename,unwrap,filter
                transforms.hash.type=io.rowsmith.transforms.HashColumns
                transforms.hash.columns=*mail
                transforms.hash.algorithm=SHA-256
                transforms.rename.type=io.rowsmith.transforms.RenameColumns
                transforms.rename.renames=email:contact
                transforms.unwrap.type=io.debezium.transforms.ExtractNewRecordState
                transforms.unwrap.replace.null.with.default=false
                transforms.filter.type=io.rowsmith.transforms.FilterRows
                transforms.filter.where=contact like '%@example.com'
                transforms.forgotten.type=io.rowsmith.transforms.DropColumns
                """);

    Run run = rowsmith.run("check", "c.properties").exits(0);
    assertThat(warnings(run))
        .containsExactlyInAnyOrder(
            "no-heartbeats",
            "errors-tolerance",
            "unlisted-transform",
            "filter-after-unwrap",
            "filter-after-hash");
    assertThat(run.out()).contains("filters after 'email' is hashed", "note [not-checked]: unwrap");
    assertThat(
            warnings(
                rowsmith
                    .run(
                        "check",
                        "c.properties",
                        "--strict",
                        "--ignore",
                        "no-heartbeats,errors-tolerance")
                    .exits(1)))
        .hasSize(3);
  }

  @Test
  void findsNothingInASoundConfigurationEvenWithoutItsSecret() {
    Run run =
        new Rowsmith(folder)
            .run(
                "check",
                "--strict",
                Rowsmith.EXAMPLES.resolve("postgres-to-warehouse/source-chain.json").toString())
            .exits(0);

    assertThat(run.out())
        .endsWith("is valid: 10 transforms, 10 Rowsmith rules, 0 warnings\n")
        .contains("note [stand-in]: ${env:HASH_SECRET}", "note [partial-images]");
  }

  private Run check(String properties) {
    return new Rowsmith(folder).file("c.properties", properties).run("check", "c.properties");
  }

  @Test
  void refusesTheSecretsThatAWorkerWould() {
    String hash = "transforms=h\ntransforms.h.type=HashColumns\ntransforms.h.columns=email\n";

    assertThat(check(hash).exits(2).err()).contains("secret", "algorithm");
    assertThat(check(hash + "transforms.h.secret=${HASH_SECRET}").exits(2).err())
        .contains("config.providers");
    assertThat(
            new Rowsmith(folder)
                .input("{\"email\": \"a\"}")
                .run("preview", "c.properties", "-")
                .exits(0)
                .err())
        .contains("a worker would refuse", "a stand-in");
    assertThat(check(hash + "transforms.h.algorithm=SHA-256").exits(0).out()).hasLineCount(1);
  }

  @Test
  void knowsWhatAnExpressionHidesByItsMeaning() {
    String chain =
        """
        errors.log.include.messages=true
        heartbeat.interval.ms=1
        transforms=c,f
        transforms.f.type=FilterRows
        transforms.f.where=%s = 'a'
        transforms.c.type=ComputeColumns
        transforms.c.expressions=%s
        """;

    assertThat(warnings(check(chain.formatted("email", "email = sha256(email)")).exits(0)))
        .containsExactly("raw-data", "filter-after-hash");
    assertThat(warnings(check(chain.formatted("x", "x = 'md5('")).exits(0))).isEmpty();
  }

  @Test
  void warnsOfDefaultsOnlyWhereNoTransformCanRemoveThem() {
    String chain =
        """
        value.converter=org.apache.kafka.connect.json.JsonConverter
        transforms.drop.type=DropColumns
        transforms.drop.columns=ssn
        transforms.unwrap.type=io.debezium.transforms.ExtractNewRecordState
        """;
    assertThat(warnings(check(chain + "transforms=drop,unwrap").exits(0))).isEmpty();

    for (String hazard :
        List.of("transforms=unwrap,drop", "topics=t", "transforms.drop.column.defaults=keep")) {
      String exposed = chain + "transforms=drop\n" + hazard + "\n";
      Matcher advice =
          Pattern.compile("warning .null-defaults.* Set (\\S+=false)")
              .matcher(check(exposed).out());
      assertThat(advice.find()).as(hazard).isTrue();
      assertThat(warnings(check(exposed + advice.group(1)).exits(0)))
          .doesNotContain("null-defaults");
    }
  }

  @Test
  void warnsOfAHiddenColumnThatAHeaderHoldsAndOfAConvertersShortName() {
    String chain =
        """
        transforms.hash.type=HashColumns
        transforms.hash.columns=*mail
        transforms.hash.algorithm=SHA-256
        transforms.copy.type=org.apache.kafka.connect.transforms.HeaderFrom$Value
        transforms.copy.fields=id,email
        transforms.copy.headers=row,contact
        transforms.copy.operation=copy
        transforms.copy.replace.null.with.default=false
        """;
    Run run = check(chain + "transforms=copy,hash\nkey.converter=JsonConverter").exits(0);

    assertThat(warnings(run)).containsExactly("short-converter-name", "raw-data");
    String advice = "key.converter=org.apache.kafka.connect.json.JsonConverter";
    assertThat(run.out()).contains(advice, "copies 'email'", "Put copy after hash");
    assertThat(warnings(check(chain + "transforms=hash,copy\n" + advice).exits(0))).isEmpty();
  }

  @Test
  void warnsOfAFilterThatRejectedRecordsNeverReach() {
    String chain =
        """
        heartbeat.interval.ms=1
        transforms.keep.type=FilterRows
        transforms.keep.where=status = 'open'
        transforms.valid.type=ValidateRows
        transforms.valid.required=email
        transforms.valid.on.error=reject
        transforms.valid.reject.topic=rejects
        """;

    assertThat(warnings(check(chain + "transforms=valid,keep").exits(0)))
        .containsExactly("filter-after-reject");
    assertThat(check(chain + "transforms=keep,valid").exits(0).out()).hasLineCount(1);
  }

  @Test
  void namesTheDatabaseSettingsThatNoRuleCanSee() {
    String connector = "connector.class=io.debezium.connector.";

    assertThat(check(connector + "mariadb.MariaDbConnector").out()).contains("binlog_row_image");
    assertThat(check(connector + "oracle.OracleConnector").out()).contains("SUPPLEMENTAL LOG");
    assertThat(
            warnings(
                check(
                    connector
                        + "postgresql.PostgresConnector\nreplica.identity.autoset.values=a.b:FULL,a.c:INDEX by_code")))
        .containsExactly("partial-images");
  }

  @Test
  void warnsOfRulesThatNeedMoreThanMongoDbsUpdatesShow() {
    String filter = "FilterRows\ntransforms.a.where=";
    String only = "change_streams";
    String withOld = "change_streams_with_pre_image";

    assertThat(captureWarnings(only, filter + "consent = true")).containsExactly("capture-mode");
    assertThat(captureWarnings(withOld, filter + "consent = true")).containsExactly("capture-mode");
    assertThat(captureWarnings(only, "UnwrapRows")).containsExactly("capture-mode");
    assertThat(captureWarnings(only, "SetKey\ntransforms.a.columns=code"))
        .containsExactly("capture-mode");
    assertThat(captureWarnings(only, filter + "_id > 5")).isEmpty();
    assertThat(captureWarnings(only, "DropColumns\ntransforms.a.columns=ssn")).isEmpty();
    assertThat(captureWarnings(withOld, "SetKey\ntransforms.a.columns=code")).isEmpty();
    assertThat(captureWarnings("change_streams_update_full", filter + "consent = true")).isEmpty();
  }

  private List<String> captureWarnings(String mode, String transform) {
    return warnings(
        check(
                """
                connector.class=io.debezium.connector.mongodb.MongoDbConnector
                heartbeat.interval.ms=10000
                capture.mode=%s
                transforms=a
                transforms.a.type=io.rowsmith.transforms.%s
                """
                    .formatted(mode, transform))
            .exits(0));
  }

  @Test
  void listsEveryBadTransformWithoutQuotingWhatAPlaceholderHides() {
    Run run =
        new Rowsmith(folder)
            .variable("SALT", "pepper-grains")
            .file(
                "c.json",
                """
                {"config": {
                  "transforms": "a,b,c",
                  "transforms.a.type": "io.rowsmith.transforms.HashColumn",
                  "transforms.b.type": "io.rowsmith.transforms.DropColumns",
                  "transforms.b.colums": "x",
                  "transforms.c.type": "io.rowsmith.transforms.ComputeColumns",
                  "transforms.c.expressions": "x = sha265('${env:SALT}')"}}
                """)
            .run("check", "c.json")
            .exits(2);

    assertThat(run.out()).isEmpty();
    assertThat(run.err())
        .contains(
            "Did you mean 'io.rowsmith.transforms.HashColumns'?",
            "Did you mean 'columns'?",
            "Did you mean 'sha256'?")
        .doesNotContain("pepper");
  }

  @Test
  void failsWhenTheSampleDoesNotFit() {
    Run run =
        new Rowsmith(folder)
            .file("p.yaml", "tables: {people: {columns: [{source: snn, drop: true}]}}")
            .file("people.csv", "id,ssn\n1,000-11-0001\n")
            .run("check", "p.yaml", "--sample", "people.csv")
            .exits(1);

    assertThat(run.err())
        .contains("people.csv, line 2", "Did you mean 'ssn'?")
        .doesNotContain("000-11");
    assertThat(run.out()).contains("1 record: 0 kept, 1 failed");
  }
}
