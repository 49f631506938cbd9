package io.rowsmith.editor;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.rowsmith.document.Document;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A view configures only what concerns its table, and must show what the whole file does. */
class EditorExcerptTest {
  private static final String RULES =
      """
      lookups:
        codes: {mapping: {A: Active}}
      tables:
        first:
          steps:
            - {type: MapValues, columns: a, lookup: codes} # a comment
          computed:
            b: |
              upper(a)
        keyed: {columns: [{source: a, hash: true}]}
        "*": {computed: {seen: "1"}}
        orders:
          columns:
            - {source: a, hash: {algorithm: SHA-256}}
            - {source: b, dest: c}
        last:
          steps: [{type: MapValues, columns: a, mapping.file: codes.csv}]
      """;

  @TempDir Path folder;

  private RunningEditor open(String text) throws IOException {
    Files.writeString(folder.resolve("codes.csv"), "x,y\n");
    return new RunningEditor(
        Files.writeString(folder.resolve("p.yaml"), text),
        Files.writeString(folder.resolve("orders.csv"), "id,a,b\n1,x,y\n"));
  }

  private static JsonNode view(RunningEditor editor, String text) {
    return editor.call("view", "text", text, "table", "orders");
  }

  @Test
  void aViewAfterAnEditIsThatOfTheWholeText() throws IOException {
    List<UnaryOperator<String>> forms =
        List.of(
            text -> text,
            text -> text.replace("\n", "\r\n"),
            text -> Document.jsonOrYaml(text).toJson());
    for (UnaryOperator<String> form : forms) {
      try (RunningEditor editor = open(form.apply(RULES))) {
        for (String edited :
            List.of(
                RULES.replace("dest: c", "dest: d"),
                RULES.replace("dest: c", "cast: nothing"),
                RULES.replace("upper(a)", "upper(a"),
                RULES.replace("hash: true", "drop: true"),
                RULES.replace("  codes:", "  others:"),
                RULES.replace("orders:", "Ordres:"))) {
          editor.call("session");
          String text = form.apply(edited);
          JsonNode quick = view(editor, text);
          editor.call("tables", "text", text);

          assertThat(quick).as(text).isEqualTo(view(editor, text));
        }
      }
    }
  }

  @Test
  void otherTablesAreNotConfiguredAgainUntilAllAreRun() throws IOException {
    try (RunningEditor editor = open(RULES)) {
      String text = RULES.replace("dest: c", "dest: d");
      Files.delete(folder.resolve("codes.csv"));

      assertThat(view(editor, text).get("valid").asBoolean()).isTrue();
      assertThat(editor.call("tables", "text", text).toString()).contains("there is no file");
      assertThat(view(editor, text + "\n").get("valid").asBoolean()).isFalse();
    }
  }
}
