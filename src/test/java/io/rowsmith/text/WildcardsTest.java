package io.rowsmith.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.rowsmith.error.DataFault;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class WildcardsTest {
  private static String draw(Random random, int most, String... pieces) {
    return random
        .ints(random.nextInt(most), 0, pieces.length)
        .mapToObj(i -> pieces[i])
        .collect(Collectors.joining());
  }

  @Property
  void agreesWithARegularExpression(@ForAll Random random) {
    String pattern = draw(random, 7, "a", "B", "😀", "%", "%", "_");
    String text = draw(random, 7, "a", "b", "B", "😀", "\n");
    boolean ignoreCase = random.nextBoolean();
    Pattern regex =
        Pattern.compile(
            pattern.replace("%", ".*").replace("_", "."),
            Pattern.DOTALL | (ignoreCase ? Pattern.CASE_INSENSITIVE : 0));
    assertThat(Wildcards.like(pattern, ignoreCase).matches(text))
        .as("%s like %s", text, pattern)
        .isEqualTo(regex.matcher(text).matches());
  }

  @Property
  void findsALongRunWhereverItIs(@ForAll Random random) {
    String block = "ab".repeat(20);
    String run = block + block + draw(random, 4, block, "a", "😀");
    String text = draw(random, 14, block, block, "a", "😀");
    assertThat(Wildcards.like("%" + run + "%", false).matches(text)).isEqualTo(text.contains(run));
  }

  @Test
  void aPatternThatNearlyMatchesEverywhereDoesNotStall() {
    String text = "a".repeat(4_000_000);
    String run = "a".repeat(50_000);
    assertThat(Wildcards.like("%" + run + "b%", false).matches(text)).isFalse();
    assertThatThrownBy(() -> Wildcards.like("%" + run + "_b%", false).matches(text))
        .isInstanceOf(DataFault.class)
        .hasMessageContaining("would stall");
  }
}
