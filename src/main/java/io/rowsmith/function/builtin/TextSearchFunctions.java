package io.rowsmith.function.builtin;

import static io.rowsmith.function.ArgumentKind.INTEGER;
import static io.rowsmith.function.ArgumentKind.TEXT;
import static io.rowsmith.function.Definition.function;
import static io.rowsmith.function.Parameter.compiled;
import static io.rowsmith.function.Parameter.of;

import io.rowsmith.error.DataFault;
import io.rowsmith.function.Definition;
import io.rowsmith.function.Parameter;
import io.rowsmith.text.CodePoints;
import io.rowsmith.text.Needle;
import io.rowsmith.type.Type;
import java.util.List;
import java.util.stream.IntStream;

/** Text functions that look for one text in another. */
final class TextSearchFunctions {
  /** Edit distance takes time in proportion to the product of the two lengths. */
  private static final int MAX_EDIT_LENGTH = 5_000;

  private static final Type PARTS = Type.array(Type.STRING);
  private static final Parameter INPUT = of("text", TEXT);
  private static final Parameter WANTED = compiled("wanted", Needle::new);
  private static final Parameter SEPARATOR = compiled("separator", Needle::new);

  static final List<Definition> ALL =
      List.of(
          function("replace", INPUT, WANTED, of("replacement", TEXT))
              .returns(Type.STRING)
              .describe("Replaces every occurrence of a text.")
              .example("replace('555-010-99', '-', '')", "55501099")
              .map(
                  (String text, Needle wanted, String replacement) ->
                      wanted.replace(text, replacement)),
          function("split", INPUT, SEPARATOR)
              .returns(PARTS)
              .describe(
                  "The parts between separators, empty ones included. Empty text has no parts.")
              .example("split('a,b,,c', ',')", "[\"a\",\"b\",\"\",\"c\"]")
              .example("split('', ',')", "[]")
              .map((String text, Needle separator) -> separator.split(text)),
          function("split_part", INPUT, SEPARATOR, of("position", INTEGER))
              .returns(Type.STRING)
              .describe(
                  "One part between separators, counted from 1, or from -1 at the end. It is empty text if there is no such part.")
              .example("split_part('user@example.com', '@', 2)", "example.com")
              .example("split_part('a/b/c', '/', -1)", "c")
              .map(
                  (String text, Needle separator, Long position) -> separator.part(text, position)),
          function("strpos", INPUT, WANTED)
              .returns(Type.INT32)
              .describe("The position of the first occurrence, from 1, or 0 if there is none.")
              .example("strpos('high', 'ig')", "2")
              .example("strpos('high', 'x')", "0")
              .map((String text, Needle wanted) -> wanted.position(text)),
          function("contains", INPUT, WANTED)
              .returns(Type.BOOLEAN)
              .describe("Whether the text holds another, in the same letter case.")
              .example("contains('free trial', 'trial')", "true")
              .map((String text, Needle wanted) -> wanted.find(text, 0) >= 0),
          function("starts_with", INPUT, of("prefix", TEXT))
              .returns(Type.BOOLEAN)
              .describe("Whether the text starts with the prefix.")
              .example("starts_with('NB-2041', 'NB-')", "true")
              .map((String text, String prefix) -> text.startsWith(prefix)),
          function("ends_with", INPUT, of("suffix", TEXT))
              .returns(Type.BOOLEAN)
              .describe("Whether the text ends with the suffix.")
              .example("ends_with('report.pdf', '.csv')", "false")
              .map((String text, String suffix) -> text.endsWith(suffix)),
          function("levenshtein", INPUT, of("other", TEXT))
              .returns(Type.INT32)
              .describe(
                  "The fewest insertions, deletions and substitutions of a character that turn one text into the other. Each may have 5,000 characters.")
              .example("levenshtein('kitten', 'sitting')", "3")
              .map((String text, String other) -> distance(characters(text), characters(other))));

  private TextSearchFunctions() {}

  private static int[] characters(String text) {
    if (CodePoints.length(text) > MAX_EDIT_LENGTH) {
      throw new DataFault(
          "levenshtein takes at most "
              + MAX_EDIT_LENGTH
              + " characters, which is the limit. Shorten the text with left");
    }
    return text.codePoints().toArray();
  }

  private static long distance(int[] from, int[] to) {
    int[] costs = IntStream.rangeClosed(0, to.length).toArray();
    for (int character : from) {
      int diagonal = costs[0]++;
      for (int j = 1; j <= to.length; j++) {
        int substitution = diagonal + (character == to[j - 1] ? 0 : 1);
        diagonal = costs[j];
        costs[j] = Math.min(substitution, Math.min(diagonal, costs[j - 1]) + 1);
      }
    }
    return costs[to.length];
  }
}
