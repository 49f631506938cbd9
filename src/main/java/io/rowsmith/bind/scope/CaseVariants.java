package io.rowsmith.bind.scope;

import io.rowsmith.error.Suggestions;
import io.rowsmith.expression.ColumnPath;
import io.rowsmith.rule.ColumnList;
import io.rowsmith.rule.ConnectorFields;
import io.rowsmith.text.Wildcards;
import io.rowsmith.text.regex.Regex;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Tests for the names that differ from a written one only by letter case or underscores. */
public final class CaseVariants {
  private CaseVariants() {}

  /** Tells the names that a name, or a glob, gives or misses only by how their words are spelt. */
  static Predicate<String> of(String written, boolean isGlob) {
    if (isGlob) {
      Predicate<String> loosely = looseGlob(written);
      return name -> loosely.test(words(name));
    }
    String folded = Suggestions.fold(written);
    return name -> Suggestions.fold(name).equals(folded);
  }

  /** The same for each item of a list that has a name or a glob. */
  public static Predicate<String> of(ColumnList list) {
    List<Predicate<String>> tests = new ArrayList<>();
    for (ColumnList.Selector selector : list.selectors()) {
      if (selector instanceof ColumnList.Named named) {
        tests.add(of(named.path().toString(), false));
      } else if (selector instanceof ColumnList.Glob glob) {
        tests.add(of(glob.pattern().toString(), true));
      }
    }
    return name ->
        !ConnectorFields.includes(name) && tests.stream().anyMatch(test -> test.test(name));
  }

  static List<Predicate<String>> ofParts(ColumnPath path, boolean isGlob) {
    return path.segments().stream()
        .filter(segment -> !segment.isSubscript())
        .map(name -> of(name.text(), isGlob))
        .toList();
  }

  /**
   * Matches the {@link #words} of a name. Underscores are passed over only between whole words, so
   * that {@code *ssn*} is no match for {@code class_name}, nor {@code *_id} for {@code paid}.
   */
  private static Predicate<String> looseGlob(String glob) {
    Wildcards plain = Wildcards.glob(words(glob));
    List<String> parts = new ArrayList<>();
    for (String literal : glob.split("\\*", -1)) {
      String letters =
          Suggestions.fold(literal)
              .codePoints()
              .mapToObj(
                  letter -> letter == '?' ? "[^_]" : "\\x{" + Integer.toHexString(letter) + "}")
              .collect(Collectors.joining("_*"));
      parts.add(
          literal.isEmpty()
              ? ""
              : (literal.startsWith("_") ? "_" : "")
                  + "_"
                  + letters
                  + "_"
                  + (literal.endsWith("_") ? "_" : ""));
    }
    Regex wholeWords = Regex.tryCompile("(?s)" + String.join(".*", parts));
    return name ->
        plain.matches(name)
            || (wholeWords != null && wholeWords.matchesAll("_" + name.replace("_", "__") + "_"));
  }

  /** A name in lower case, with an underscore wherever camel case starts a word. */
  private static String words(String name) {
    return Normalizer.normalize(name, Normalizer.Form.NFKC)
        .replaceAll("(?<=\\p{Ll})(?=\\p{Lu})", "_")
        .toLowerCase(Locale.ROOT);
  }
}
