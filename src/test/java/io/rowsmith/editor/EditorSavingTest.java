package io.rowsmith.editor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import io.rowsmith.workbench.Workbench;
import io.rowsmith.workbench.suite.CaseResult;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the editor does to the files on disk. */
class EditorSavingTest {
  private static final String TEXT =
      "# Kept.\r\ntables:\r\n  t:   # So is this.\r\n    columns:\r\n    - {source: a,  drop: true}\r\n";

  @TempDir Path folder;

  private List<String> files() throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.map(file -> file.getFileName().toString()).sorted().toList();
    }
  }

  @Test
  void savingKeepsEveryOtherByteAndTheFilesLinkAndPermissions() throws IOException {
    Path real = Files.writeString(folder.resolve("real.yaml"), "\uFEFF" + TEXT);
    Files.setPosixFilePermissions(real, PosixFilePermissions.fromString("rw-r-----"));
    Path link = Files.createSymbolicLink(folder.resolve("p.yaml"), real);
    Object first = Files.readAttributes(real, BasicFileAttributes.class).fileKey();
    try (RunningEditor editor = new RunningEditor(link)) {
      JsonNode start = editor.call("session");
      String revision = start.get("revision").asText();
      assertThat(
              editor
                  .call("save", "text", start.get("text").asText(), "revision", revision)
                  .get("revision")
                  .asText())
          .isEqualTo(revision);

      String text =
          editor.edited(
              TEXT, "op", "addRule", "table", "t", "key", "hash", "column", "b", "value", true);
      assertThat(editor.call("diff", "text", text).get("lines").findValuesAsText("mark"))
          .containsExactly("@", " ", " ", "+");
      editor.call("save", "text", text, "revision", revision);
    }
    assertThat(Files.readString(real))
        .isEqualTo("\uFEFF" + TEXT + "    - {source: b, hash: true}\r\n");
    assertThat(link).isSymbolicLink();
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(real)))
        .isEqualTo("rw-r-----");
    assertThat(Files.readAttributes(real, BasicFileAttributes.class).fileKey())
        .as("replaced, not rewritten")
        .isNotEqualTo(first);
    assertThat(files()).containsExactly("p.yaml", "real.yaml");
  }

  @Test
  void aChangeOnDiskIsOverwrittenOnlyOnceItHasBeenSeen() throws IOException {
    Path config = folder.resolve("p.yaml");
    try (RunningEditor editor = new RunningEditor(config)) {
      assertThat(editor.call("session").get("savedText").isNull()).isTrue();
      assertThat(files()).isEmpty();
      Files.writeString(config, "# Someone else's.\n");

      assertThat(editor.ask("save", "text", TEXT, "revision", "").status()).isEqualTo(409);
      assertThat(editor.ask("save", "text", TEXT).status()).isEqualTo(400);
      assertThat(config).hasContent("# Someone else's.\n");
      assertThat(files()).containsExactly("p.yaml");

      editor.call("save", "text", TEXT, "revision", editor.call("disk").get("revision").asText());
      assertThat(Files.readString(config)).isEqualTo(TEXT);
    }
  }

  @Test
  void theExampleRunsAndRecordsAreNoPipeline() {
    try (RunningEditor editor = new RunningEditor(null)) {
      String text = editor.call("session").get("text").asText();
      JsonNode tables = editor.call("tables", "text", text);
      assertThat(tables.findValuesAsText("name"))
          .map(name -> editor.call("view", "text", text, "table", name).at("/counts/kept").asInt())
          .containsExactly(6, 4);
      assertThat(tables.findValuesAsText("severity")).containsOnly("note");
      assertThatThrownBy(
              () -> new EditorServer(null, URI.create(editor.server.address()).getPort()))
          .hasMessageContaining("--port");
    }
    assertThatThrownBy(() -> new RunningEditor(folder.resolve("t.csv")))
        .hasMessageContaining("the pipeline comes first");
  }

  @Test
  void aSaveThatFailsSaysWhy() {
    try (RunningEditor editor = new RunningEditor(folder.resolve("absent/p.yaml"))) {
      assertThat(editor.ask("save", "text", TEXT, "revision", "").body())
          .contains("cannot be written");
      assertThat(editor.ask("save", "text", "a\0", "revision", "").body()).contains("UTF-8");
    }
  }

  @Test
  void aBrokenOrEmptyFileOpensSoThatItCanBeMended() throws IOException {
    Path rows = Files.writeString(folder.resolve("t.csv"), "id\n1\n");
    for (String text : List.of("tables: [\n", "", "tables: {t: {colums: []}}")) {
      try (RunningEditor editor =
          new RunningEditor(Files.writeString(folder.resolve("p.yaml"), text), rows)) {
        assertThat(editor.call("session").get("text").asText()).isEqualTo(text);
        assertThat(editor.call("view", "text", text).at("/problems/0/severity").asText())
            .isEqualTo("error");
        assertThat(editor.call("tables", "text", text).at("/tables/0/records").asInt())
            .isEqualTo(1);
      }
    }
  }

  @Test
  void aConnectorIsImportedBesideItselfOrItsOwnPipelineFileIsOpened() throws IOException {
    String chain =
        "{\"transforms\": \"d\", \"transforms.d.type\": \"DropColumns\", \"transforms.d.columns\": \"a\"}";
    Path connector = Files.writeString(folder.resolve("c.json"), chain);
    try (RunningEditor editor = new RunningEditor(connector)) {
      String text = editor.call("session").get("text").asText();
      assertThat(text)
          .contains("DropColumns")
          .isEqualTo(
              editor.call("importConnector", "content", "\uFEFF" + chain).get("text").asText());
      editor.call("save", "text", text, "revision", "");
    }
    assertThat(files()).containsExactly("c.json", "c.pipeline.yaml");
    assertThat(connector).hasContent(chain);

    Files.writeString(folder.resolve("own.yaml"), TEXT);
    Files.writeString(
        connector,
        "{\"transforms\": \"p\", \"transforms.p.type\": \"Pipeline\", \"transforms.p.pipeline.file\": \"/on/worker/own.yaml\"}");
    try (RunningEditor editor = new RunningEditor(connector)) {
      assertThat(editor.call("session").get("savedText").asText()).isEqualTo(TEXT);
    }
  }

  @Test
  void savedCasesPassAsTheTestCommandRunsThem() throws IOException {
    String text = "tables: {t: {filters: a != 'x', columns: [{source: id, hash: true}]}}\n";
    Path config = Files.writeString(folder.resolve("p.yaml"), text);
    Path rows =
        Files.writeString(
            folder.resolve("t.jsonl"),
            """
            {"id": 9223372036854775807, "a": "007", "n": 1.50}
            {"id": 2, "a": "x", "n": null}
            {"schema": {"type": "struct", "fields": [{"field": "id", "type": "int32"}, {"field": "a", "type": "string"}, {"field": "n", "type": "int8"}]}, "payload": {"id": 3, "a": "y", "n": 1}}
            {"topic": "t", "key": 4, "value": {"id": 4, "a": "z"}, "headers": {"h": "1"}}
            """);
    try (RunningEditor editor =
        new RunningEditor(config, Map.of("secret", "real-secret"), Map.of(), rows)) {
      for (int row = 0; row < 4; row++) {
        editor.call("saveTest", "text", text, "table", "t", "row", row, "name", "../row " + row);
      }
      editor.call(
          "saveTest",
          "text",
          text,
          "table",
          "t",
          "row",
          0,
          "name",
          "leaves",
          "as",
          "update",
          "changes",
          Map.of("a", "x"));
      assertThat(
              editor.ask("saveTest", "text", text, "table", "t", "row", 0, "name", "leaves").body())
          .contains("also named");
      assertThat(editor.call("specification", "text", text).get("markdown").asText())
          .contains("leaves", "Passed")
          .doesNotContain("Failed");
    }
    assertThat(files()).containsExactly("p.test.yaml", "p.yaml", "t.jsonl");
    assertThat(Files.readString(folder.resolve("p.test.yaml")))
        .contains("id: 9223372036854775807", "n: int8", "record:", "expect: drop", "op: delete")
        .doesNotContain("real-secret");
    List<CaseResult> verdicts = new ArrayList<>();
    new Workbench(Map.of(), Map.of(), List.of(), note -> {})
        .test(List.of(folder), suite -> verdicts.addAll(suite.verdicts()));
    assertThat(verdicts).hasSize(5).allMatch(CaseResult::passed);
  }

  @Test
  void savingThroughLinksToNoFileMakesTheFileAndKeepsTheLinks() throws IOException {
    Path inner = Files.createDirectory(folder.resolve("inner"));
    Path next = Files.createSymbolicLink(inner.resolve("next.yaml"), Path.of("real.yaml"));
    Path link = Files.createSymbolicLink(folder.resolve("p.yaml"), Path.of("inner/next.yaml"));
    try (RunningEditor editor = new RunningEditor(link)) {
      editor.call("save", "text", TEXT, "revision", "");
    }
    assertThat(List.of(link, next)).allMatch(Files::isSymbolicLink);
    assertThat(Files.readString(inner.resolve("real.yaml"))).isEqualTo(TEXT);
  }
}
