package io.rowsmith.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowsmith.cli.Rowsmith.Run;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CheckIT {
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
            "null-defaults",
            "no-heartbeats",
            "errors-tolerance",
            "unlisted-transform",
            "unkeyed-hash",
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
                        "unkeyed-hash,null-defaults")
                    .exits(1)))
        .hasSize(5);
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
        .hasLineCount(1);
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
