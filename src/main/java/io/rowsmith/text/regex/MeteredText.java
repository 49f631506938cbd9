package io.rowsmith.text.regex;

import io.rowsmith.error.DataFault;

/**
 * Text that can be read only so many times over. One search is linear, but finding every match of a
 * pattern such as {@code a*b|a} reads the rest of the text again for each.
 */
final class MeteredText implements CharSequence {
  /** Text up to this length costs little even in the worst case. */
  private static final int SHORT = 1_000;

  private static final int READS_PER_CHARACTER = 100;

  private final String text;
  private long readsLeft;

  private MeteredText(String text) {
    this.text = text;
    this.readsLeft = (long) READS_PER_CHARACTER * text.length() + 4L * SHORT * SHORT;
  }

  static CharSequence of(String text) {
    return text.length() <= SHORT ? text : new MeteredText(text);
  }

  @Override
  public char charAt(int index) {
    if (--readsLeft < 0) {
      throw new DataFault(
          "the pattern reads far past each match, so finding them all would exceed the limit on work. Bound its repetitions, as in a{0,50} for a*");
    }
    return text.charAt(index);
  }

  @Override
  public int length() {
    return text.length();
  }

  @Override
  public CharSequence subSequence(int start, int end) {
    return text.substring(start, end);
  }

  @Override
  public String toString() {
    return text;
  }
}
