package io.rowsmith.document;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.rowsmith.error.ConfigFault;
import io.rowsmith.error.Location;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DocumentTest {
  @Test
  void jsonKnowsTheExtentOfEveryKeyAndValue() {
    assertThat(
            pieces("{\"a\\\"\" : [1.50, \"😀\\\\\", null] ,\n \"b\":true, \"c\": {}}")
                .subList(1, 10))
        .containsExactly(
            "\"a\\\"\"",
            "[1.50, \"😀\\\\\", null]",
            "1.50",
            "\"😀\\\\\"",
            "null",
            "\"b\"",
            "true",
            "\"c\"",
            "{}");
  }

  @Test
  void yamlBlocksEndWithTheirLastValue() {
    assertThat(
            pieces(
                "# 😀\r\n'a':\r\n  - x😀 # note\r\n  - [1, 2]\r\n\r\n# next\r\nb:\r\nc: \"y\"\r\n"))
        .containsExactly(
            "'a':\r\n  - x😀 # note\r\n  - [1, 2]\r\n\r\n# next\r\nb:\r\nc: \"y\"",
            "'a'",
            "- x😀 # note\r\n  - [1, 2]",
            "x😀",
            "[1, 2]",
            "1",
            "2",
            "b",
            "",
            "c",
            "\"y\"");
  }

  @Test
  void extentsHoldPastTheParsersBuffer() {
    List<String> entries = new ArrayList<>();
    List<String> expected = new ArrayList<>();
    for (int i = 0; i < 9000; i++) {
      entries.add("\"k" + i + "\": " + i);
      expected.addAll(List.of("\"k" + i + "\"", "" + i));
    }
    assertThat(pieces("{" + String.join(",", entries) + "}").stream().skip(1).toList())
        .isEqualTo(expected);
  }

  @Test
  void aValueIsLocatedAtItsKey() {
    Document tables =
        Document.jsonOrYaml("tables:\n  public.orders:\n    drop: [a, b]\n").required("tables");
    Document drop = tables.required("public.orders").required("drop");
    assertThat(drop.location())
        .isEqualTo(Location.inDocument(3, 5, "tables[\"public.orders\"].drop"));
    assertThat(drop.items().get(1).location())
        .isEqualTo(Location.inDocument(3, 15, "tables[\"public.orders\"].drop[1]"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      {"a": [1}     | column 9: something is missing, or a comma is left over, before this '}'
      {"a": [1,]}   | column 10: something is missing, or a comma is left over, before this ']'
      {"a": [1      | it ends before a quote or bracket is closed
      {"a": "\\d"}  | escape 'd'
      """)
  void malformedJsonIsLocatedAndExplained(String text, String words) {
    assertThatThrownBy(() -> Document.json("\n" + text))
        .isInstanceOfSatisfying(
            ConfigFault.class,
            fault -> assertThat(fault.problems().get(0).location().line()).isEqualTo(2))
        .hasMessageContaining(words);
  }

  private static List<String> pieces(String text) {
    List<String> pieces = new ArrayList<>();
    collect(Document.jsonOrYaml(text), text, pieces);
    return pieces;
  }

  private static void collect(Document value, String text, List<String> pieces) {
    if (value.keyExtent() != null) {
      pieces.add(text.substring(value.keyExtent().start(), value.keyExtent().end()));
    }
    pieces.add(text.substring(value.extent().start(), value.extent().end()));
    (value.isObject()
            ? value.entries().values()
            : value.isList() ? value.items() : List.<Document>of())
        .forEach(inner -> collect(inner, text, pieces));
  }
}
