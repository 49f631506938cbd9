package io.rowsmith.text.regex;

import io.rowsmith.error.ConfigFault;
import io.rowsmith.type.Limits;
import io.rowsmith.type.TextCursor;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * Refuses the patterns that RE2/J cannot survive, before it sees them. It expands every counted
 * repetition, and recurses over groups and over runs of steps that consume no input. Syntax is left
 * to RE2/J: this scan only has to agree with it on valid patterns.
 */
final class PatternLimits extends TextCursor {
  private static final int MAX_SIZE = 12_000;
  private static final int MAX_GROUPS = 100;
  private static final int MAX_PROPERTIES = 200;

  /** The size of a branch, an anchor or a group's edge, each of which costs a stack frame. */
  private static final int STEP = 10;

  /** RE2/J never finishes folding the case of these historic Cyrillic letters. */
  private static final int FIRST_UNFOLDABLE = 0x1C80;

  private static final int LAST_UNFOLDABLE = 0x1C88;

  private static final Pattern FLAGS = Pattern.compile("\\?([a-zA-Z]*+)(?:-[a-zA-Z]*+)?([:)])");
  private static final Pattern COUNTS = Pattern.compile("(\\d{1,8})(,(\\d{1,8})?)?}");
  private static final Pattern HEX = Pattern.compile("\\{0*(\\p{XDigit}{1,6})}|\\p{XDigit}{2}");
  private static final Pattern PROPERTY = Pattern.compile("\\{[\\w^]*+}|\\w");
  private static final Pattern NAMED_CLASS = Pattern.compile("\\[:\\^?[a-z]++:]");

  private final Deque<Long> enclosingSizes = new ArrayDeque<>();
  private long size;
  private long lastItem;
  private int groups;
  private int properties;
  private boolean ignoresCase;

  private PatternLimits(String pattern) {
    super(pattern);
  }

  /** The pattern's size in steps, or a {@link ConfigFault} if it is past a limit. */
  static long measure(String pattern) {
    require(pattern.length() <= MAX_SIZE, "is longer than " + MAX_SIZE + " characters");
    PatternLimits scan = new PatternLimits(pattern);
    while (!scan.atEnd()) {
      scan.item();
      require(
          scan.size <= MAX_SIZE,
          "has more than " + MAX_SIZE + " steps once its repetitions are counted");
      require(scan.groups <= MAX_GROUPS, "has more than " + MAX_GROUPS + " capturing groups");
      require(
          scan.properties <= MAX_PROPERTIES,
          "has more than " + MAX_PROPERTIES + " Unicode classes");
      require(
          scan.enclosingSizes.size() <= Limits.DEPTH,
          "is nested more than " + Limits.DEPTH + " levels deep");
    }
    return scan.size;
  }

  private static void require(boolean within, String excess) {
    if (!within) {
      throw new ConfigFault(
          "the pattern " + excess + ", which is the limit. Use a smaller pattern");
    }
  }

  private void item() {
    int character = nextCharacter();
    switch (character) {
      case '(' -> open();
      case ')' -> close();
      case '[' -> characterClass();
      case '\\' -> escapedItem();
      case '|', '^', '$' -> add(STEP);
      case '*', '+', '?' -> repeat(1, 1);
      case '{' -> counted();
      default -> literal(character);
    }
  }

  private void open() {
    MatchResult flags = match(FLAGS);
    if (flags != null) {
      ignoresCase |= flags.group(1).contains("i");
      if (flags.group(2).equals(")")) {
        // A repetition after (?i) applies to the item before it.
        return;
      }
    } else {
      groups++;
    }
    enclosingSizes.push(size);
    size = 0;
  }

  private void close() {
    long inner = size;
    size = enclosingSizes.isEmpty() ? 0 : enclosingSizes.pop();
    add(inner + 2 * STEP);
  }

  private void counted() {
    MatchResult counts = match(COUNTS);
    if (counts == null) {
      add(1);
      return;
    }
    long least = Long.parseLong(counts.group(1));
    long most = counts.group(3) == null ? least : Long.parseLong(counts.group(3));
    repeat(Math.max(most, 1), Math.max(most - least, 1));
  }

  private void repeat(long copies, long branches) {
    size -= lastItem;
    add(lastItem * copies + branches * STEP);
  }

  private void escapedItem() {
    if (accept("Q")) {
      while (!atEnd() && !accept("\\E")) {
        literal(nextCharacter());
      }
    } else if (accept("b") || accept("B") || accept("A") || accept("z")) {
      add(STEP);
    } else {
      literal(escaped());
    }
  }

  private void characterClass() {
    accept("^");
    do {
      if (match(NAMED_CLASS) == null) {
        int low = member();
        boolean range = low >= 0 && !sees("-]") && accept("-");
        checkFolding(low, range ? member() : low);
      }
    } while (!atEnd() && !accept("]"));
    add(1);
  }

  private int member() {
    return accept("\\") ? escaped() : nextCharacter();
  }

  /** What follows a backslash: a character, exact if it is above ASCII, or -1 for a class. */
  private int escaped() {
    int character = nextCharacter();
    MatchResult hex = character == 'x' ? match(HEX) : null;
    if (hex != null) {
      return Integer.parseInt(hex.group(hex.group(1) == null ? 0 : 1), 16);
    }
    if ((character == 'p' || character == 'P') && match(PROPERTY) != null) {
      properties++;
      return -1;
    }
    return "dDsSwW".indexOf(character) >= 0 ? -1 : character;
  }

  private void literal(int character) {
    checkFolding(character, character);
    add(1);
  }

  private void checkFolding(int low, int high) {
    if (ignoresCase && low <= LAST_UNFOLDABLE && high >= FIRST_UNFOLDABLE) {
      throw new ConfigFault(
          "a pattern that ignores case cannot name the characters U+1C80 to U+1C88, even in a range. Leave them out, or remove (?i)");
    }
  }

  private void add(long item) {
    lastItem = item;
    size += item;
  }
}
