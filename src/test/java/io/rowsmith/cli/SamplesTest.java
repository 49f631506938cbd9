package io.rowsmith.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowsmith.cli.Rowsmith.Run;
import java.nio.file.Path;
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
}
