package io.rowsmith.text;

import io.rowsmith.error.DataFault;
import io.rowsmith.type.Limits;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Text to look for, which is found in linear time whatever it holds. */
public final class Needle {
  /** Up to this length the JDK's search is faster, and its worst case does no harm. */
  private static final int SHORT = 32;

  private final String wanted;

  /** Knuth, Morris and Pratt's table: how much of each prefix still matches after a mismatch. */
  private final int @Nullable [] borders;

  public Needle(String wanted) {
    this.wanted = wanted;
    this.borders = wanted.length() <= SHORT ? null : borders(wanted);
  }

  private static int[] borders(String wanted) {
    int[] table = new int[wanted.length()];
    for (int i = 1; i < table.length; i++) {
      table[i] = extend(wanted, table, table[i - 1], wanted.charAt(i));
    }
    return table;
  }

  private static int extend(String wanted, int[] table, int matched, char next) {
    int length = matched;
    while (length > 0 && wanted.charAt(length) != next) {
      length = table[length - 1];
    }
    return wanted.charAt(length) == next ? length + 1 : 0;
  }

  /** The index of the first occurrence at or after another, or -1. */
  public int find(String text, int from) {
    int[] table = borders;
    if (table == null) {
      return text.indexOf(wanted, from);
    }
    int matched = 0;
    for (int i = from; i < text.length(); i++) {
      matched = extend(wanted, table, matched, text.charAt(i));
      if (matched == table.length) {
        return i + 1 - matched;
      }
    }
    return -1;
  }

  /** The position in code points from 1, or 0. */
  public long position(String text) {
    int index = find(text, 0);
    return index < 0 ? 0 : text.codePointCount(0, index) + 1L;
  }

  public String replace(String text, String replacement) {
    if (borders == null && !wanted.isEmpty() && replacement.length() <= wanted.length()) {
      // The result cannot grow, so the matches need not be counted first.
      return text.replace(wanted, replacement);
    }
    long count = countParts(text) - 1;
    if (count == 0) {
      return text;
    }
    long size = text.length() + count * (replacement.length() - wanted.length());
    Limits.checkSize(size);
    StringBuilder result = new StringBuilder((int) size);
    int start = 0;
    for (long i = 0; i < count; i++) {
      int end = endOfPart(text, start);
      result.append(text, start, end).append(replacement);
      start = end + wanted.length();
    }
    return result.append(text, start, text.length()).toString();
  }

  public List<String> split(String text) {
    long count = text.isEmpty() ? 0 : countParts(text);
    Limits.checkSize(count * Limits.ELEMENT_SIZE);
    List<String> parts = new ArrayList<>((int) count);
    int start = 0;
    while (parts.size() < count) {
      int end = endOfPart(text, start);
      parts.add(text.substring(start, end));
      start = end + wanted.length();
    }
    return parts;
  }

  /** The part at a position from 1, or from the end if it is negative; empty if there is none. */
  public String part(String text, long position) {
    if (position == 0) {
      throw new DataFault("split_part has no part 0. Count from 1, or from -1 for the last");
    }
    long index = position > 0 ? position - 1 : countParts(text) + position;
    int start = 0;
    for (long i = 0; i < index; i++) {
      int end = endOfPart(text, start);
      if (end == text.length()) {
        return "";
      }
      start = end + wanted.length();
    }
    return index < 0 ? "" : text.substring(start, endOfPart(text, start));
  }

  private long countParts(String text) {
    long count = 1;
    int end = endOfPart(text, 0);
    while (end < text.length()) {
      count++;
      end = endOfPart(text, end + wanted.length());
    }
    return count;
  }

  /** An empty needle separates nothing. */
  private int endOfPart(String text, int start) {
    int index = wanted.isEmpty() ? -1 : find(text, start);
    return index < 0 ? text.length() : index;
  }
}
