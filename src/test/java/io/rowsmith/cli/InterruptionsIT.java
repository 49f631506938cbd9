package io.rowsmith.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowsmith.cli.Rowsmith.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs that cannot go on to their end. */
class InterruptionsIT {
  private static final String GOOD = "{\"id\":1}\n";
  private static final String BAD = "{\"id\":\"x\"}\n";

  @TempDir Path folder;

  private Rowsmith rowsmith() {
    return new Rowsmith(folder)
        .file("p.yaml", "tables: {'*': {columns: [{source: id, cast: int64}]}}");
  }

  @Test
  void aPreviewStopsQuietlyWhenItsReaderDoes() throws IOException {
    Run run =
        rowsmith()
            .file("in.jsonl", GOOD.repeat(50_000) + BAD)
            .runUnread("preview", "p.yaml", "in.jsonl", "-o", "jsonl")
            .exits(0);

    assertThat(run.err()).isEmpty();
  }

  @Test
  void aClosedPipeHidesNoFailure() throws IOException {
    Rowsmith rowsmith =
        rowsmith()
            .file("in.jsonl", BAD + GOOD.repeat(50_000))
            .file("a.test.yaml", "config: p.yaml\ncases: [{name: x, input: {id: 1}, expect: drop}]")
            .file(
                "shown.yaml",
                "tables: {'*': {steps: [{type: DropColumns, columns: id, error.values: true}]}}");

    rowsmith.runUnread("preview", "p.yaml", "in.jsonl").exits(1);
    rowsmith.runUnread("check", "--strict", "shown.yaml").exits(1);
    rowsmith.runUnread("test", ".", "--junit", "junit.xml").exits(1);
    assertThat(folder.resolve("junit.xml")).content().contains("failures=\"1\"");
  }

  @Test
  void aScriptThatCannotBeInterruptedFailsOnlyItsOwnRow() {
    Run run =
        new Rowsmith(folder)
            .file(
                "p.yaml",
                """
                tables:
                  '*':
                    steps:
                      - {type: RunPython, target: sum, script: 'retvalue = sum(range(10 ** record_value["n"]))'}
                """)
            .input("{\"n\":14}\n{\"n\":1}\n")
            .launch("preview", "p.yaml", "-", "-o", "jsonl")
            .exits(1);

    assertThat(run.out()).isEqualTo("{\"n\":1,\"sum\":45}\n");
    assertThat(run.err()).contains("the Python script was stopped at its timeout");
  }

  @Test
  void aFolderThatLinksToItselfIsNamed() throws IOException {
    Files.createSymbolicLink(folder.resolve("again"), folder);

    assertThat(rowsmith().launch("test", ".").exits(2).err())
        .contains("./again links to a folder above it");
  }
}
