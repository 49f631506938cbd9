package io.rowsmith.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowsmith.cli.Rowsmith.Run;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the command assumes where a sample or a test file is silent, and how it says so. */
class SamplesTest {
  private static final String RULES = "tables: {%s: {columns: [{source: ssn, drop: true}]}}";

  @TempDir Path folder;

  @Test
  void rowsNeverTakeTheNameOfAMisspeltTable() {
    Rowsmith rowsmith =
        new Rowsmith(folder)
            .file("typo.yaml", RULES.formatted("public.clients"))
            .file("p.yaml", RULES.formatted("public.customers"))
            .file("customers.csv", "id,ssn\n1,000-11-0001\n");

    Run refused = rowsmith.run("preview", "typo.yaml", "customers.csv", "-o", "jsonl").exits(2);
    assertThat(refused.out()).isEmpty();
    assertThat(refused.err()).contains("public.clients", "--topic");
    assertThat(
            rowsmith
                .run(
                    "check",
                    "typo.yaml",
                    "--sample",
                    "customers.csv",
                    "--topic",
                    "shop.public.customers")
                .out())
        .contains("warning [never-matched]");

    Run named = rowsmith.run("preview", "p.yaml", "customers.csv", "-o", "jsonl").exits(0);
    assertThat(named.out()).isEqualTo("{\"id\":\"1\"}\n");
    assertThat(named.err()).contains("taken to be of public.customers");
  }

  @Test
  void aChangeEventNamesItsOwnTable() {
    Run run =
        new Rowsmith(folder)
            .file("p.yaml", RULES.formatted("public.customers"))
            .file(
                "customers.json",
                """
                {
                  "before": null, "after": {"id": 1, "ssn": "x"}, "op": "c",
                  "source": {"connector": "postgresql", "name": "shop", "db": "d", "schema": "public", "table": "staff"}
                }
                """)
            .run("preview", "p.yaml", "customers.json")
            .exits(0);

    assertThat(run.out()).contains("line 1  shop.public.staff", "Rules that never matched");
  }

  @Test
  void aTestFileHearsOfTheTopicAndSecretThatItLacks() {
    String cases =
        """
        config: p.yaml
        cases:
          - {name: capitals, input: {email: a, paid: FALSE, code: 'FALSE'}, expect: {columns: {paid: false, due: TRUE, code: FALSE}}}
          - {name: typed, schema: {email: string, paid: boolean, code: string}, input: {paid: False, code: FALSE}, expect: {columns: {paid: FALSE, code: 'FALSE'}}}
        """;
    Rowsmith rowsmith =
        new Rowsmith(folder)
            .file(
                "p.yaml",
                "tables: {people: {columns: [{source: email, hash: true}], computed: {due: not paid}}}")
            .file("a.test.yaml", cases)
            .file("b.test.yaml", "topic: shop.people\nset: {secret: test-secret}\n" + cases);

    assertThat(rowsmith.run("test", "a.test.yaml").exits(0).err())
        .contains("Add 'topic'", "add set: {secret: test-secret}");
    assertThat(rowsmith.run("test", "b.test.yaml").exits(0).err()).isEmpty();
  }

  @Test
  void readsSeveralFilesAndFoldersWithALimitForEach() {
    Rowsmith rowsmith =
        new Rowsmith(folder)
            .file("p.yaml", RULES.formatted("public.customers"))
            .file("dump/customers.csv", "id,ssn\n1,a\n2,b\n3,c\n")
            .file("dump/more/Orders.JSONL", "{\"id\": 7}\n")
            .file("dump/.cache/old.csv", "id\n9\n")
            .file("dump/rules.test.json", "{}")
            .file("dump/README.md", "Not data")
            .file("staff.csv", "id\n8\n");

    Run run =
        rowsmith
            .run(
                "preview",
                "p.yaml",
                "dump",
                "staff.csv",
                "dump/customers.csv",
                "--limit",
                "2",
                "-o",
                "jsonl")
            .exits(0);

    assertThat(run.out().lines())
        .containsExactly("{\"id\":\"1\"}", "{\"id\":\"2\"}", "{\"id\":7}", "{\"id\":\"8\"}");
    assertThat(run.err()).contains("no rule names the table 'staff'");
    assertThat(
            rowsmith
                .run("check", "p.yaml", "--sample", "dump", "staff.csv", "--strict")
                .exits(0)
                .out())
        .contains("5 records");
    assertThat(rowsmith.run("check", "--sample", "dump", "p.yaml").exits(0).out())
        .contains("4 records");
  }

  @Test
  void refusesAMissingFileOrAnEmptyFolderBeforeItReadsAnything() {
    Rowsmith rowsmith =
        new Rowsmith(folder)
            .file("p.yaml", "tables: {}")
            .file("a.csv", "id\n1\n")
            .file("notes/a.txt", "");

    Run missing = rowsmith.run("preview", "p.yaml", "a.csv", "b.csv").exits(2);

    assertThat(missing.out()).isEmpty();
    assertThat(missing.err()).contains("there is no file b.csv");
    assertThat(rowsmith.run("preview", "p.yaml", "notes").exits(2).err())
        .contains("notes holds no .csv");
  }

  @Test
  void tablesWithoutRecordsShareOneLineAndAKeepListThatDropsNothingIsRight() {
    String tables =
        IntStream.range(0, 50)
            .mapToObj(i -> "t" + i + ": {keep: [id], filters: id is not null}")
            .collect(Collectors.joining(", "));
    Rowsmith rowsmith =
        new Rowsmith(folder)
            .file("all.yaml", "naming: snake\nunlisted.columns: drop\ntables: {" + tables + "}")
            .file(
                "one.yaml",
                "naming: snake\ntables: {t0: {keep: [id], steps: [{type: DropColumns, keep: id}]}}")
            .file("t0.csv", "id\n1\n");

    assertThat(rowsmith.run("preview", "all.yaml", "t0.csv").exits(0).out())
        .endsWith(
            "Rules that never matched\n  No record is of 't1', 't2', 't3' or 46 other tables with rules\n");
    rowsmith.run("check", "one.yaml", "--sample", "t0.csv", "--strict").exits(0);
  }
}
