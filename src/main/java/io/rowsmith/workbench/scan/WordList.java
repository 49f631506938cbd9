package io.rowsmith.workbench.scan;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.text.Normalizer;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** The lists in {@code words.txt}, which says what each is for. */
enum WordList {
  ABBREVIATION,
  HARMLESS,
  ATTRIBUTE,
  QUESTION,
  NEUTRAL,
  PERSON,
  NAMED,
  TRAIT,
  CORRESPONDENCE,
  THING,
  PLACE,
  NUMBERED,
  STREET,
  COMPANY,
  EMPTY,
  FLAG,
  GIVEN;

  private static final Pattern ACCENTS = Pattern.compile("\\p{M}");
  private static final Map<String, Set<String>> LISTS = read();

  Set<String> entries() {
    return requireNonNull(LISTS.get(name()));
  }

  boolean has(String entry) {
    return entries().contains(entry);
  }

  boolean hasAny(List<String> words) {
    return words.stream().anyMatch(this::has);
  }

  /** Whether the last word, or the last two, are an entry. */
  boolean ends(List<String> words) {
    int size = words.size();
    return (size > 0 && has(words.get(size - 1)))
        || (size > 1 && has(String.join(" ", words.subList(size - 2, size))));
  }

  /** The terms for a kind: those that are enough by themselves, or those with other meanings. */
  static Set<String> terms(PersonalData kind, boolean enough) {
    return LISTS.getOrDefault(kind.name() + (enough ? "" : "?"), Set.of());
  }

  /** The text as the lists spell it. */
  static String fold(String text) {
    return ACCENTS
        .matcher(Normalizer.normalize(text, Normalizer.Form.NFD))
        .replaceAll("")
        .toLowerCase(Locale.ROOT)
        .replace("ß", "ss");
  }

  private static Map<String, Set<String>> read() {
    Map<String, Set<String>> lists = new HashMap<>();
    try (InputStream file = requireNonNull(WordList.class.getResourceAsStream("words.txt"))) {
      Set<String> list = new HashSet<>();
      for (String line : new String(file.readAllBytes(), UTF_8).lines().toList()) {
        if (line.startsWith("[")) {
          list = new HashSet<>();
          lists.put(line.substring(1, line.length() - 1).toUpperCase(Locale.ROOT), list);
        } else if (!line.isEmpty() && !line.startsWith("#")) {
          list.addAll(List.of(line.split(", ?")));
        }
      }
    } catch (IOException error) {
      throw new UncheckedIOException(error);
    }
    return lists;
  }
}
