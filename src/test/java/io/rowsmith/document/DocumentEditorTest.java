package io.rowsmith.document;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.rowsmith.type.Json;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class DocumentEditorTest {
  private static String edited(String text, Consumer<DocumentEditor> edit) {
    DocumentEditor editor = new DocumentEditor(text);
    edit.accept(editor);
    return editor.text();
  }

  @Test
  void settingAWholeObjectRewritesOnlyWhatDiffers() {
    String text = "step: {type:  'Cast',  scale: 1.50, to: a}   # why\n";
    assertThat(
            edited(
                text,
                file ->
                    file.set(
                        List.of("step"), Map.of("scale", "1.50", "to", "b, c", "type", "Cast"))))
        .isEqualTo("step: {type:  'Cast',  scale: 1.50, to: \"b, c\"}   # why\n");
  }

  @Test
  void missingParentsAreAddedAsBlocksInTheFilesIndentation() {
    assertThat(
            edited(
                "# top\r\nlookups:\r\n    a: {}\r\ntables: {} # none yet\r\n",
                file ->
                    file.insert(
                        List.of("tables", "orders", "columns"),
                        0,
                        List.of(Map.of("source", "*_at")))))
        .isEqualTo(
            "# top\r\nlookups:\r\n    a: {}\r\ntables: # none yet\r\n    orders:\r\n        columns:\r\n            - {source: \"*_at\"}\r\n");
  }

  @Test
  void anItemMovesWithItsComments() {
    assertThat(edited("s:\n- a # first\n\n# about b\n- b\n", file -> file.move(List.of("s", 1), 0)))
        .isEqualTo("s:\n# about b\n- b\n\n- a # first\n");
  }

  @Test
  void aScriptIsABlockUnlessACommentWouldFallIntoIt() {
    Consumer<DocumentEditor> script = file -> file.set(List.of("script"), "a\nb");
    assertThat(edited("script: x # why\n", script)).isEqualTo("script: |- # why\n  a\n  b\n");
    assertThat(edited("script: x\n  # why\n", script)).isEqualTo("script: \"a\\nb\"\n  # why\n");
  }

  @Test
  void jsonStaysJsonAndNumbersKeepTheirSpelling() {
    assertThat(
            edited(
                "{\n\t\"a\": 1.50\n}",
                file ->
                    file.set(List.of("b"), List.of(new Json.Spelled("9223372036854775807"), "NO"))))
        .isEqualTo("{\n\t\"a\": 1.50,\n\t\"b\": [9223372036854775807, \"NO\"]\n}");
  }

  @Test
  void aLargeMappingWithCommentsKeepsThemWhenEveryValueChanges() {
    Map<String, String> codes = new LinkedHashMap<>();
    IntStream.range(0, 40).forEach(i -> codes.put("c" + i, "new"));
    String text =
        codes.keySet().stream()
            .map(code -> "  " + code + ": old # " + code + "\n")
            .collect(joining("", "m:\n", ""));
    assertThat(edited(text, file -> file.set(List.of("m"), codes)))
        .isEqualTo(text.replace("old", "new"));
  }

  @Test
  void aChangeThatWouldMeanSomethingElseIsRefused() {
    DocumentEditor twice = new DocumentEditor("a: 1\nb: 2\na: 1\n");
    assertThatThrownBy(() -> twice.delete(List.of("a")))
        .hasMessageContaining("Make it in the text");
    assertThatThrownBy(() -> twice.rename(List.of("b"), "a")).hasMessageContaining("already");
    assertThatThrownBy(() -> twice.set(List.of("b", "c"), "x"))
        .hasMessageContaining("expected an object");
    assertThat(twice.text()).isEqualTo("a: 1\nb: 2\na: 1\n");
  }
}
