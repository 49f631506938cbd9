package io.rowsmith.text.regex;

import io.rowsmith.type.TextCursor;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The characters at which a match can start. RE2/J runs its whole machine on every character, so a
 * search is many times quicker if it first skips the others. Where the start of a pattern is not
 * plain to see, nothing is skipped.
 */
final class MatchStarts {
  private static final int MOST_ITEMS = 50;
  private static final Set<String> ANCHORS = Set.of("^", "$", "\\A", "\\z", "\\b", "\\B");

  /** Flags at the very start, which hold for every item. */
  private static final Pattern FLAGS = Pattern.compile("\\(\\?[a-zA-Z]++\\)");

  /** Flags anywhere else give items different meanings, and a search from ^ ends at once anyway. */
  private static final Pattern NO_SKIPPING =
      Pattern.compile("^\\^|\\(\\?[a-zA-Z-]++[:)]|\\(\\?\\)");

  private static final byte UNTRIED = 0;
  private static final byte STARTS = 1;
  private static final byte SKIPPED = 2;

  private final com.google.re2j.@Nullable Pattern firstItems;

  /** For each Latin-1 character that has been met. Threads that race write the same answer. */
  private final byte[] answers = new byte[256];

  /** The pattern must be valid. */
  MatchStarts(String pattern) {
    String flags = Objects.toString(new TextCursor(pattern).take(FLAGS), "");
    String rest = pattern.substring(flags.length());
    PatternItem whole = NO_SKIPPING.matcher(rest).find() ? null : PatternItem.parse(rest);
    Set<String> items = new HashSet<>();
    firstItems =
        whole != null && collectFirst(whole, items) && items.size() <= MOST_ITEMS
            ? com.google.re2j.Pattern.compile(flags + String.join("|", items))
            : null;
  }

  /** Adds what can match the item's first character, and says whether it must have one. */
  private static boolean collectFirst(PatternItem item, Set<String> items) {
    if (ANCHORS.contains(item.text())) {
      return false;
    }
    if (item.branches().isEmpty()) {
      items.add(item.text());
    }
    boolean consumes = !item.optional();
    for (List<PatternItem> branch : item.branches()) {
      int skippable = 0;
      while (skippable < branch.size() && !collectFirst(branch.get(skippable), items)) {
        skippable++;
      }
      consumes &= skippable < branch.size();
    }
    return consumes;
  }

  /** The first index from this one at which a match may start, or -1 if none can. */
  int next(String text, int from) {
    if (firstItems == null) {
      return from;
    }
    for (int at = from; at < text.length(); at++) {
      char character = text.charAt(at);
      if (character >= answers.length) {
        return at;
      }
      if (answers[character] == UNTRIED) {
        answers[character] = firstItems.matches(String.valueOf(character)) ? STARTS : SKIPPED;
      }
      if (answers[character] == STARTS) {
        return at;
      }
    }
    return -1;
  }
}
