package io.rowsmith.bind.guard;

import static java.util.Objects.requireNonNull;

import io.rowsmith.text.regex.Regex;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Set;

/** What the hex digits of a hash can match, in either letter case. */
public final class HexText {
  private static final String DIGITS = "0123456789abcdefABCDEF";
  private static final Set<Integer> HASH_LENGTHS = Set.of(32, 40, 56, 64, 96, 128);

  /**
   * A part of a regular expression: the start or end of a group, a bar, an anchor or one character.
   */
  private static final Regex TOKEN =
      Regex.compile(
          "(?s)\\(\\?[a-zA-Z-]*\\)|\\((?:\\?[a-zA-Z-]*:|\\?P?<\\w+>)?|\\[\\^?\\]?(?:\\[:\\^?\\w+:\\]|\\\\.|[^\\]])*\\]|\\\\[pPx]\\{[^}]*\\}|\\\\[pP].|\\\\x..|\\\\\\d+|\\\\.|\\{\\d+,?\\d*\\}|.");

  private HexText() {}

  static boolean isHex(String text) {
    return text.chars().allMatch(character -> DIGITS.indexOf(character) >= 0);
  }

  public static boolean isHash(String text) {
    return HASH_LENGTHS.contains(text.length()) && isHex(text);
  }

  /** False if every match of a regular expression must hold a character that is no hex digit. */
  static boolean mayBeFound(String regex) {
    if (regex.contains("\\Q") || Regex.tryCompile(regex) == null) {
      return true;
    }
    Deque<String> tokens = new ArrayDeque<>();
    TOKEN.extractAll(regex, 0).forEach(token -> tokens.add(requireNonNull(token)));
    return mayBeFound(tokens);
  }

  /** Takes the tokens up to the end of the group. */
  private static boolean mayBeFound(Deque<String> tokens) {
    boolean anyBranch = false;
    boolean branch = true;
    for (String token = tokens.poll(); token != null && !token.equals(")"); token = tokens.poll()) {
      if (token.equals("|")) {
        anyBranch |= branch;
        branch = true;
      } else {
        boolean possible =
            token.startsWith("(")
                ? token.endsWith(")") || mayBeFound(tokens)
                : mayMatchDigit(token);
        String next = tokens.peek();
        branch &= possible || (next != null && next.matches("[*?]|\\{0[,}].*"));
      }
    }
    return anyBranch || branch;
  }

  /** A quantifier, which is no expression by itself, asks for nothing. */
  private static boolean mayMatchDigit(String token) {
    Regex alone = token.matches("\\{\\d.*") ? null : Regex.tryCompile(token);
    return alone == null || alone.isFoundIn(DIGITS);
  }
}
