package io.rowsmith.workbench.scan;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Splits a name into the words of the lists, so that {@code custFirstName}, {@code CUST_FNAME} and
 * {@code customerfirstname} all give "customer first name".
 */
final class NameWords {
  private static final int LONGEST_NAME = 128;

  /** Shorter words turn up inside others by chance, as "tel" does in "hotel". */
  private static final int DISTINCTIVE_LENGTH = 5;

  private static final Set<String> SHORT_PARTS =
      Set.of("id", "ip", "no", "nr", "is", "of", "by", "to", "at");
  private static final Pattern BOUNDARY =
      Pattern.compile("[^\\p{L}\\p{M}]+|(?<=\\p{Ll})(?=\\p{Lu})|(?<=\\p{Lu})(?=\\p{Lu}\\p{Ll}{2})");

  /** Each known spelling, with the words that it stands for. */
  private static final Map<String, List<String>> KNOWN = new HashMap<>();

  private static final Set<String> DISTINCTIVE = new HashSet<>();

  static {
    List<String> entries = new ArrayList<>();
    EnumSet.range(WordList.HARMLESS, WordList.NUMBERED)
        .forEach(list -> entries.addAll(list.entries()));
    for (PersonalData kind : PersonalData.values()) {
      entries.addAll(WordList.terms(kind, true));
      entries.addAll(WordList.terms(kind, false));
      DISTINCTIVE.addAll(WordList.terms(kind, true));
    }
    entries.stream()
        .flatMap(entry -> Stream.of(entry.split(" ")))
        .forEach(word -> KNOWN.put(word, List.of(word)));
    for (String entry : WordList.ABBREVIATION.entries()) {
      int sign = entry.indexOf('=');
      KNOWN.put(entry.substring(0, sign), List.of(entry.substring(sign + 1).split(" ")));
    }
  }

  private NameWords() {}

  /** The words in full and in the singular. Digits are left out. */
  static List<String> of(String name) {
    return BOUNDARY
        .splitAsStream(name.substring(Math.max(0, name.length() - LONGEST_NAME)))
        .filter(token -> !token.isEmpty())
        .flatMap(token -> expand(WordList.fold(token)).stream())
        .toList();
  }

  static boolean isKnown(String word) {
    return KNOWN.containsKey(word);
  }

  private static List<String> expand(String token) {
    List<String> whole = lookUp(token);
    if (whole != null) {
      return whole;
    }
    // The fewest known words that spell the token from each position to its end.
    Map<Integer, List<String>> tails = new HashMap<>(Map.of(token.length(), List.of()));
    List<String> best = List.of(token);
    for (int start = token.length() - 2; start >= 0; start--) {
      for (int end = start + 2; end <= token.length(); end++) {
        List<String> rest = tails.get(end);
        String part = token.substring(start, end);
        List<String> head =
            rest != null && (part.length() > 2 || SHORT_PARTS.contains(part)) ? lookUp(part) : null;
        if (rest != null && head != null) {
          List<String> words = join(head, rest);
          tails.merge(start, words, (one, other) -> other.size() <= one.size() ? other : one);
          if (token.length() - start >= DISTINCTIVE_LENGTH && startsWithTerm(part, words)) {
            best = join(List.of(token.substring(0, start)), words);
          }
        }
      }
    }
    return tails.getOrDefault(0, best);
  }

  private static boolean startsWithTerm(String part, List<String> words) {
    return (part.length() >= DISTINCTIVE_LENGTH && DISTINCTIVE.contains(words.get(0)))
        || (words.size() > 1 && DISTINCTIVE.contains(words.get(0) + " " + words.get(1)));
  }

  private static @Nullable List<String> lookUp(String token) {
    List<String> words = KNOWN.get(token);
    if (words != null || token.length() < 3 || !token.endsWith("s")) {
      return words;
    }
    String stem = token.substring(0, token.length() - 1);
    if (stem.endsWith("ie") && !KNOWN.containsKey(stem)) {
      return KNOWN.get(stem.substring(0, stem.length() - 2) + "y");
    }
    boolean addsEs = Stream.of("se", "xe", "he").anyMatch(stem::endsWith);
    return KNOWN.getOrDefault(
        stem, addsEs ? KNOWN.get(stem.substring(0, stem.length() - 1)) : null);
  }

  static List<String> join(List<String> first, List<String> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }
}
