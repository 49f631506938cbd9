package io.rowsmith.text.regex;

import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The characters at which a match can start. RE2/J runs its whole machine on every character, so a
 * search is many times quicker if it first skips the others. Where the start of a pattern is not
 * plain to see, nothing is skipped.
 */
final class MatchStarts {
  /** An alternative or an optional group could let a match start elsewhere. A quote hides both. */
  private static final Pattern OTHER_START = Pattern.compile("\\||\\)(?:[?*]|\\{0)|\\\\Q");

  private static final Pattern FIRST_ITEM =
      Pattern.compile(
          """
          (?<flags> \\(\\? [a-zA-Z]++ \\) )?+
          (?: \\\\b | \\( (?: \\?: | \\?P?<\\w++> )?+ )*+   # what consumes nothing
          (?<item>
              \\[ \\^?+ (?: [^\\[\\]\\\\] | \\\\. )++ \\]   # a class in brackets
            | \\\\ (?: [dDsSwWtnr\\p{Punct}] | [pP]\\{\\w++\\} )
            | [\\w\\x20,;:@/=<>'"%~-] )
          (?! [?*] | \\{0 )                                 # and it must occur
          """,
          Pattern.COMMENTS);

  private static final byte UNTRIED = 0;
  private static final byte STARTS = 1;
  private static final byte SKIPPED = 2;

  private final com.google.re2j.@Nullable Pattern firstItem;

  /** For each Latin-1 character that has been met. Threads that race write the same answer. */
  private final byte[] answers = new byte[256];

  /** The pattern must be valid. */
  MatchStarts(String pattern) {
    Matcher start = FIRST_ITEM.matcher(pattern);
    firstItem =
        !OTHER_START.matcher(pattern).find() && start.lookingAt()
            ? com.google.re2j.Pattern.compile(
                Objects.toString(start.group("flags"), "") + start.group("item"))
            : null;
  }

  /** The first index from this one at which a match may start, or -1 if none can. */
  int next(String text, int from) {
    if (firstItem == null) {
      return from;
    }
    for (int at = from; at < text.length(); at++) {
      char character = text.charAt(at);
      if (character >= answers.length) {
        return at;
      }
      if (answers[character] == UNTRIED) {
        answers[character] = firstItem.matches(String.valueOf(character)) ? STARTS : SKIPPED;
      }
      if (answers[character] == STARTS) {
        return at;
      }
    }
    return -1;
  }
}
