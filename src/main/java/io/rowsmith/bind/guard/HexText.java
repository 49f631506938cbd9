package io.rowsmith.bind.guard;

import io.rowsmith.text.regex.PatternItem;
import io.rowsmith.text.regex.Regex;
import java.util.Set;

/** What the hex digits of a hash can match, in either letter case. */
public final class HexText {
  private static final String DIGITS = "0123456789abcdefABCDEF";
  private static final Set<Integer> HASH_LENGTHS = Set.of(32, 40, 56, 64, 96, 128);

  private HexText() {}

  static boolean isHex(String text) {
    return text.chars().allMatch(character -> DIGITS.indexOf(character) >= 0);
  }

  public static boolean isHash(String text) {
    return HASH_LENGTHS.contains(text.length()) && isHex(text);
  }

  /** False if every match of a regular expression must hold a character that is no hex digit. */
  static boolean mayBeFound(String regex) {
    PatternItem whole = Regex.tryCompile(regex) == null ? null : PatternItem.parse(regex);
    return whole == null || mayBeFound(whole);
  }

  private static boolean mayBeFound(PatternItem item) {
    return item.optional()
        || (item.branches().isEmpty()
            ? mayMatchDigit(item.text())
            : item.branches().stream()
                .anyMatch(branch -> branch.stream().allMatch(HexText::mayBeFound)));
  }

  /** A stray repetition, which is no expression by itself, asks for nothing. */
  private static boolean mayMatchDigit(String item) {
    Regex alone = Regex.tryCompile(item);
    return alone == null || alone.isFoundIn(DIGITS);
  }
}
