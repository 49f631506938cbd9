package io.rowsmith.text;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import io.rowsmith.text.regex.Regex;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class RegexTest {
  private static final String[] SYNTAX =
      """
      a a A [Aa] b K k 1 - , é . ^ $ \\d \\W \\s \\b \\B \\. \\\\ \\( \\] \\| \\x61 \\pL \\p{Lu} \\Q \\E
      [+-[:b:]] [:b:]] \\141 \\0 8 {01} (?) \\A \\z | | *? [ab]
      [^a] [a-] []a] [^]a] [\\]b] [[:digit:]] [)*] [ ] ( ( ( ) ) ) () (?: (?P<n> (?i) (?i) (?i:
      (?-i) (?s) | ? * + + +? {0} {0,2} {1} {2,} {,2} { }"""
          .split("\\s+");
  private static final String[] CHARACTERS =
      "a,a,b,A,B,k,K,\u212a,1, ,-,.,{,8,],(,\\,é,É,я,\n".split(",");

  @Test
  void findsWhatASearchFromEveryCharacterFinds() {
    Random random = new Random(16);
    int valid = 0;
    while (valid < 10_000) {
      String source = pick(random, SYNTAX, 1 + random.nextInt(6));
      Regex regex = Regex.tryCompile(source);
      if (regex == null) {
        continue;
      }
      valid++;
      // A pattern starts to skip once it has met this much text.
      regex.isFoundIn("a".repeat(1_001));
      Pattern plain = Pattern.compile(source);
      for (int i = 0; i < 5; i++) {
        String text = pick(random, CHARACTERS, random.nextInt(12));
        List<String> expected = new ArrayList<>();
        Matcher matcher = plain.matcher(text);
        while (matcher.find()) {
          expected.add(matcher.group());
        }
        assertThat(regex.extractAll(text, 0)).as("%s in %s", source, text).isEqualTo(expected);
        assertThat(regex.isFoundIn(text)).isEqualTo(!expected.isEmpty());
      }
    }
  }

  private static String pick(Random random, String[] pieces, int count) {
    return String.join("", random.ints(count, 0, pieces.length).mapToObj(i -> pieces[i]).toList());
  }
}
