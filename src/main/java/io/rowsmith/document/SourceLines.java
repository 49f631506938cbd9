package io.rowsmith.document;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The lines and the white space around a position in a text that ends in a line break. */
record SourceLines(String text) {
  private static final Pattern FIRST_INDENT = Pattern.compile("\n([ \t]++)[^\\s#]");

  /** The start of the line that holds a position. */
  int start(int at) {
    return text.lastIndexOf('\n', at - 1) + 1;
  }

  /** The start of the following line. */
  int next(int at) {
    return text.indexOf('\n', at) + 1;
  }

  /** The position of the line's break. */
  int end(int at) {
    int lineFeed = next(at) - 1;
    return lineFeed > at && text.charAt(lineFeed - 1) == '\r' ? lineFeed - 1 : lineFeed;
  }

  int column(int at) {
    return at - start(at);
  }

  boolean startsLine(int at) {
    return nextText(start(at)) >= at;
  }

  /** Whether at most a comment follows on the line. */
  boolean endsLine(int at) {
    return nextToken(at) >= end(at);
  }

  String indentOf(int at) {
    return text.substring(start(at), nextText(start(at)));
  }

  /** The first position from here on that is not white space. */
  int nextText(int from) {
    int at = from;
    while (at < text.length() && " \t\r\n".indexOf(text.charAt(at)) >= 0) {
      at++;
    }
    return at;
  }

  /** The same, past any comments. */
  int nextToken(int from) {
    int at = nextText(from);
    while (text.startsWith("#", at)) {
      at = nextText(next(at));
    }
    return at;
  }

  boolean isIndented() {
    return text.strip().contains("\n");
  }

  /** What the text indents one level with. */
  String indentStep() {
    Matcher first = FIRST_INDENT.matcher(text);
    return first.find() ? first.group(1) : "  ";
  }

  /** A piece with the line breaks that the text starts with. */
  String withBreaks(String piece) {
    return piece.replace("\n", text.substring(end(0), next(0)));
  }
}
