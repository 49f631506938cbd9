package io.rowsmith.type.json;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.rowsmith.error.DataFault;
import io.rowsmith.type.Json;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class JsonTextTest {
  private static Object parse(String text) {
    return JsonText.parse(text, JsonLeaves.PLAIN);
  }

  private static String edit(String text, Consumer<JsonSplice> edits) {
    JsonSplice splice = new JsonSplice((JsonContainer) parse(text));
    edits.accept(splice);
    assertThat(splice.result()).isEqualTo(Json.parse(splice.result().members().text()));
    return splice.result().members().text();
  }

  @Test
  void aViewHoldsWhatAFullParseGives() {
    String member =
        "{ \"a\\u0062\" :\t-0 ,\"\":[ ],\"q\\\"\":{ },\"s\":\"x\\n, \",\"n\":[1.50,-2E+3 ,18446744073709551615,null,true,false],\"ab\":\"\"}";
    for (String text :
        new String[] {member, " [" + (member + " ,\r\n").repeat(2_000) + "7 ] ", " 1.0", "null"}) {
      assertThat(parse(text)).isEqualTo(Json.parse(text));
    }
  }

  @Test
  void anEditLeavesEveryOtherCharacter() {
    String text = " { \"a\" : 1.50 , \"\\u0062\":1e3,\n\"c\": [ 1 ] } ";
    assertThat(edit(text, splice -> splice.set(0, "a", "x\"")))
        .isEqualTo(text.replace("1.50", "\"x\\\"\""));
    assertThat(edit(text, splice -> splice.set(1, "z", Json.parse("1e3"))))
        .isEqualTo(text.replace("\\u0062", "z"));
    assertThat(edit(text, splice -> splice.remove(0)))
        .isEqualTo(" { \"\\u0062\":1e3,\n\"c\": [ 1 ] } ");
    assertThat(edit(text, splice -> splice.remove(2)))
        .isEqualTo(" { \"a\" : 1.50 , \"\\u0062\":1e3 } ");
    assertThat(edit("{ }", splice -> splice.add("k", null))).isEqualTo("{\"k\":null }");
    assertThat(
            edit(
                "{\"a\":1, \"b\":2}",
                splice -> {
                  splice.remove(0);
                  splice.remove(1);
                  splice.add("c", 3L);
                  splice.add("d", 4L);
                }))
        .isEqualTo("{\"c\":3,\"d\":4}");
  }

  @Test
  void aDialectReadsItsOwnLeaves() {
    JsonLeaves tagged =
        new JsonLeaves() {
          @Override
          public Object read(JsonObject object) {
            return object.getOrDefault("$id", object);
          }
        };
    assertThat(JsonText.parse("{\"a\":{\"$id\":7},\"b\":{}}", tagged))
        .isEqualTo(Map.of("a", 7L, "b", Map.of()));
  }

  @Test
  void textPastALimitIsRefused() {
    Map.of(
            "[" + "0,".repeat(JsonOutline.MOST_VALUES) + "0]",
            "2,000,000 values",
            " ".repeat(17 << 20) + "{}",
            "16 MB",
            "[".repeat(101) + "]".repeat(101),
            "100 levels",
            "[1e99999999999]",
            "digits",
            "{\"a\":\"secret",
            "not valid JSON")
        .forEach(
            (text, words) ->
                assertThatThrownBy(() -> parse(text))
                    .isInstanceOf(DataFault.class)
                    .hasMessageContaining(words)
                    .hasMessageNotContaining("secret"));
  }
}
