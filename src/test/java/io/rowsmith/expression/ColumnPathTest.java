package io.rowsmith.expression;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.rowsmith.error.ConfigFault;
import io.rowsmith.rule.ColumnList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class ColumnPathTest {
  private static final List<String> PIECES =
      List.of(
          "a",
          "é",
          "😀",
          ".",
          ".",
          "`",
          "``",
          "[",
          "]",
          "[*]",
          "[0]",
          "[12]",
          "[01]",
          "[-1]",
          "[99999999999]",
          "*",
          "?",
          " ",
          ",",
          "(",
          "\n");

  private static List<String> segments(String text) {
    return ColumnPath.parse(text).segments().stream()
        .map(segment -> segment.isSubscript() ? "#" + segment.index() : segment.text())
        .toList();
  }

  @Test
  void onlyAStarOrAPositionAtTheEndOfANameIsASubscript() {
    assertThat(segments("a[*][3].b")).containsExactly("a", "#-1", "#3", "b");
    assertThat(segments("`a.b`[0]")).containsExactly("a.b", "#0");
    for (String name : List.of("a[0]b", "a[]", "a[-1]", "a[01]", "[0]", "a[usd]")) {
      assertThat(segments(name)).containsExactly(name);
    }
    assertThat(segments("`a[0]`")).containsExactly("a[0]");
    assertThat(ColumnList.parse("a[*].b").hasGlob()).isFalse();
    assertThat(ColumnList.parse("a[*].b*").hasGlob()).isTrue();
    assertThatThrownBy(() -> ColumnPath.parse("a" + "[0]".repeat(100)))
        .hasMessageContaining("100 parts");
  }

  @Test
  void anExpressionReadsOneItem() {
    assertThat(Expression.parse("a[1].b[0] + 1").columns())
        .containsExactly(ColumnPath.parse("a[1].b[0]"));
    for (String text : List.of("a[*].b", "a[-1]", "a[b]", "a[1.5]")) {
      assertThatThrownBy(() -> Expression.parse(text)).hasMessageContaining("counted from 0");
    }
  }

  @Property(tries = 5_000)
  void anyTextIsRefusedOrGivesAPathThatCanBeWrittenAgain(@ForAll Random random) {
    String text =
        random
            .ints(random.nextInt(9), 0, PIECES.size())
            .mapToObj(PIECES::get)
            .collect(Collectors.joining());
    assertThat(ColumnPath.unquoted(text)).hasToString(text);
    ColumnPath path;
    try {
      path = ColumnPath.parse(text);
    } catch (ConfigFault refused) {
      assertThat(refused.getMessage()).containsAnyOf("is empty", "not closed");
      return;
    }
    assertThat(ColumnPath.parse(path.quoted(name -> false))).isEqualTo(path);
    assertThat(String.join(".", path.parts())).isEqualTo(path.toString());
    if (!text.contains("`")) {
      assertThat(path).hasToString(text.strip());
    }
  }
}
