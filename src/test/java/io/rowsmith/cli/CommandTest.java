package io.rowsmith.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowsmith.cli.Rowsmith.Run;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CommandTest {
  @TempDir Path folder;

  @Test
  void explainsItsUse() {
    Rowsmith rowsmith = new Rowsmith(folder);

    assertThat(rowsmith.run("import", "--help").exits(0).out())
        .contains("Examples:", "'secret=${env:HASH_SECRET}'");
    assertThat(rowsmith.run("completion").exits(0).out())
        .contains("complete -F", "--bootstrap-server");
    Run bare = rowsmith.run().exits(2);
    assertThat(bare.out()).isEmpty();
    assertThat(bare.err()).contains("preview", "Examples:");
    assertThat(rowsmith.run("prevew").exits(2).err()).contains("Did you mean 'preview'?");
    assertThat(rowsmith.run("check", "absent.json").exits(2).err())
        .isEqualTo("error: there is no file absent.json\n");
  }

  @Test
  void evaluatesExpressions() {
    Rowsmith rowsmith = new Rowsmith(folder);

    assertThat(
            rowsmith
                .run(
                    "eval",
                    "-price * delta(count)",
                    "--row",
                    "{\"price\": 1.50, \"count\": 5}",
                    "--before",
                    "{\"count\": 2}")
                .exits(0)
                .out())
        .isEqualTo("-4.50\n");
    assertThat(
            rowsmith
                .run(
                    "eval",
                    "date_add(day, 1, 'month')",
                    "--row",
                    "{\"day\": 20484}",
                    "--type",
                    "day=date",
                    "--show-type")
                .exits(0)
                .out())
        .isEqualTo("2026-02-28\tdate\n");
    assertThat(rowsmith.run("eval", "1 / n", "--row", "{\"n\": 0}").exits(1).err())
        .startsWith("error: division by zero");
    assertThat(rowsmith.run("eval", "uper('a')").exits(2).err())
        .contains("Did you mean 'upper'?", "^");
  }

  @Test
  void evalKnowsWhatTheEngineKnowsOfAValueThatDebeziumLeftOut() {
    String row = "{\"notes\": \"__debezium_unavailable_value\"}";

    Run run =
        new Rowsmith(folder).run("eval", "upper(notes)", "--row", row, "--before", "{}").exits(1);

    assertThat(run.err()).contains("holds no value for 'notes'");
  }

  @Test
  void describesFunctions() {
    Rowsmith rowsmith = new Rowsmith(folder);

    assertThat(rowsmith.run("functions").exits(0).out()).contains("Regex\n", "  lpad(");
    assertThat(rowsmith.run("functions", "DATE_ADD").exits(0).out())
        .startsWith("date_add(")
        .contains("Examples\n");
  }
}
