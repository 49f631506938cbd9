package io.rowsmith.function.jsonpath;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.rowsmith.error.ConfigFault;
import io.rowsmith.error.DataFault;
import io.rowsmith.function.NoRow;
import io.rowsmith.type.Json;
import io.rowsmith.type.Json.Spelled;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JsonPathTest {
  private static final String ORDER =
      """
      {"limit": 10, "pattern": "b.*", "é 😀": 1, "codes": [0, 1, 2, 3, 4],
       "lines": [{"sku": "bolt", "price": 2.50, "tags": ["a"]},
                 {"sku": "nut\\r", "price": 1e1, "tags": []},
                 {"sku": "gear", "price": 30, "note": null, "tags": ["a"]}]}
      """;

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '~',
      textBlock =
          """
          $['\\u00e9 \\ud83d\\ude00'] => [1]
          $ .codes [ -1 , 0, 5, -6 ] => [4,0]
          $.codes[1:4:2] => [1,3]
          $.codes[::-2] => [4,2,0]
          $.codes[ 9 : -9 : -3 ] => [4,1]
          $.codes[3:1] => []
          $.codes[::0] => []
          $.codes[1::9007199254740991] => [1]
          $.codes[:1,:1] => [0,0]
          $.limit[*] => []
          $..price => [2.50,1e1,30]
          $.lines..[0] => [{"sku":"bolt","price":2.50,"tags":["a"]},"a","a"]
          $.lines[?@.price == $.limit].price => [1e1]
          $.lines[?@.note].sku => ["gear"]
          $.lines[?@.note == null].sku => ["gear"]
          $.lines[?!@.note && @.price < 10].sku => ["bolt"]
          $.lines[?@.price > 20 || @.price > 2 && @.sku < 'c'].sku => ["bolt","gear"]
          $.lines[?!(@.price >= 10)].sku => ["bolt"]
          $.lines[?@.x <= @.y].price => [2.50,1e1,30]
          $.lines[?@.sku > 1] => []
          $.lines[?@.tags == $.lines[0].tags].sku => ["bolt","gear"]
          $.lines[?@.tags[?@ == 'a']].sku => ["bolt","gear"]
          $.lines[?length(@.tags) == 0].price => [1e1]
          $.lines[?count(@.*) > 3].sku => ["gear"]
          $.lines[?value(@..note) == null].sku => ["gear"]
          $.lines[?match(@.sku, '....')].sku => ["bolt","gear"]
          $.lines[?match(@.sku, $.pattern)].sku => ["bolt"]
          $.lines[?search(@.sku, '[.e]a')].sku => ["gear"]
          """)
  void selects(String path, String matches) {
    assertThat(Json.write(JsonPath.parse(path).all(ORDER))).isEqualTo(matches);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        " $",
        "$.a ",
        "@.a",
        "$a",
        "$.",
        "$. a",
        "$...a",
        "$.1",
        "$.a-b",
        "$.['a']",
        "$[]",
        "$[,1]",
        "$[a]",
        "$[1.0]",
        "$[007]",
        "$[- 1]",
        "$[1:-0]",
        "$[9007199254740992]",
        "$['a]",
        "$['\\\"']",
        "$['\\ud83d']",
        "$['\\ude00\\ud83d']",
        "$['\t']",
        "$['\\U0041']",
        "$[?]",
        "$[?1]",
        "$[?true]",
        "$[?@.a = 1]",
        "$[?@.* == 1]",
        "$[?@..a == 1]",
        "$[?@ == 01]",
        "$[?@ == 1.]",
        "$[?@ == True]",
        "$[?(@.a) == 1]",
        "$[?!@.a == 1]",
        "$[?!!@.a]",
        "$[?@ == 1 == 1]",
        "$[?length(@)]",
        "$[?length (@) == 1]",
        "$[?length(@.*) == 1]",
        "$[?count(1) == 1]",
        "$[?match(@, 'a') == true]",
        "$[?match(@)]",
        "$[?size(@) == 1]",
        "$[?match(@, '(')]"
      })
  void refuses(String path) {
    assertThatThrownBy(() -> JsonPath.parse(path)).isInstanceOf(ConfigFault.class);
  }

  @ParameterizedTest
  @ValueSource(strings = {"(", "@[?", "length(", "@.a.a.a.a"})
  void refusesDeepAndLongPaths(String opening) {
    assertThatThrownBy(() -> JsonPath.parse("$[?" + opening.repeat(1200)))
        .isInstanceOf(ConfigFault.class)
        .hasMessageContaining("limit");
  }

  @Test
  void boundsRepeatedSelectorsAndNestedFilters() {
    String deep = "[".repeat(90) + "]".repeat(90);
    for (String path :
        List.of("$" + "[0,0]".repeat(60), "$" + "..[?$".repeat(30) + "]".repeat(30))) {
      assertThatThrownBy(() -> JsonPath.parse(path).all(deep))
          .isInstanceOf(DataFault.class)
          .hasMessageContaining("limit");
    }
  }

  @Property(tries = 5000)
  void anyPathIsRefusedOrStreamsToWhatTheTreeHolds(@ForAll long seed) {
    String[] tokens =
        ".lines .codes .sku .price .note [0] [2] [-1] [ ] . .. * , : ' \" \\ \\u d83d [? @ $ ( ) ! == < && length( match( 0 -1 1e9 null 😀 \t"
            .split(" ");
    Random random = new Random(seed);
    int choices = random.nextBoolean() ? tokens.length : 8;
    String text =
        random
            .ints(random.nextInt(8), 0, choices)
            .mapToObj(i -> tokens[i])
            .collect(Collectors.joining("", "$", ""));
    JsonPath path;
    try {
      path = JsonPath.parse(text);
    } catch (ConfigFault refused) {
      assertThat(refused).hasMessageContaining("expected");
      return;
    }
    Object first = path.all(ORDER).stream().findFirst().orElse(null);
    // With no view to be had, the text is streamed.
    for (Function<String, Object> documents :
        List.<Function<String, Object>>of(NoRow.INSTANCE::json, json -> null)) {
      assertThat(path.exists(ORDER, documents)).as(text).isEqualTo(first != null);
      assertThat(path.first(ORDER, documents) == null).as(text).isEqualTo(first == null);
      assertThat(path.text(ORDER, documents))
          .as(text)
          .isEqualTo(
              first == null || first == Spelled.NULL
                  ? null
                  : first instanceof String ? first : Json.write(first));
    }
  }
}
