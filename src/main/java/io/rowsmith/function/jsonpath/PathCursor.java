package io.rowsmith.function.jsonpath;

import io.rowsmith.error.ConfigFault;
import io.rowsmith.type.Json.Spelled;
import io.rowsmith.type.TextCursor;
import java.util.HexFormat;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A position in the text of a path, and the tokens that can be read there. */
final class PathCursor extends TextCursor {
  private static final long MAX_INTEGER = (1L << 53) - 1;
  private static final Pattern INTEGER = Pattern.compile("-?\\d++");
  private static final Pattern NUMBER =
      Pattern.compile("-?(?:0|[1-9]\\d*+)(?:\\.\\d++)?(?:[eE][-+]?\\d++)?");
  private static final Pattern NAME =
      Pattern.compile("(?!\\d)[\\w\\x{80}-\\x{D7FF}\\x{E000}-\\x{10FFFF}]++");
  private static final Pattern CODE_UNIT = Pattern.compile("u\\p{XDigit}{4}");

  PathCursor(String text) {
    super(text);
  }

  void skipBlanks() {
    while (!atEnd() && " \t\n\r".indexOf(text.charAt(at)) >= 0) {
      at++;
    }
  }

  /** Takes blanks and then the token, or nothing. */
  boolean acceptAfterBlanks(String token) {
    int start = at;
    skipBlanks();
    boolean found = accept(token);
    at = found ? at : start;
    return found;
  }

  /** Takes blanks and then the token, which must be there. */
  void expect(String token) {
    skipBlanks();
    if (!accept(token)) {
      throw expected("'" + token + "'");
    }
  }

  /** A name without quotes, or null. */
  @Nullable String name() {
    return take(NAME);
  }

  /** An index or a part of a slice, or null. */
  @Nullable Long integer() {
    String digits = take(INTEGER);
    if (digits == null) {
      return null;
    }
    if (digits.startsWith("-0") || (digits.startsWith("0") && digits.length() > 1)) {
      throw expected("an integer without leading zeros");
    }
    if (digits.length() > 17 || Math.abs(Long.parseLong(digits)) > MAX_INTEGER) {
      throw expected("an integer of at most " + MAX_INTEGER);
    }
    return Long.valueOf(digits);
  }

  /** A number in a filter, or null. */
  @Nullable Spelled number() {
    String spelling = take(NUMBER);
    return spelling == null ? null : new Spelled(spelling);
  }

  /** Text in single or double quotes, or null. */
  @Nullable String string() {
    if (!sees("'") && !sees("\"")) {
      return null;
    }
    String quote = text.substring(at, ++at);
    StringBuilder value = new StringBuilder();
    while (!accept(quote)) {
      if (atEnd()) {
        throw expected("the closing " + quote);
      }
      int character = text.codePointAt(at);
      if (character < ' ' || Character.getType(character) == Character.SURROGATE) {
        throw expected("an escape such as \\n in place of this character");
      }
      at += Character.charCount(character);
      value.appendCodePoint(character == '\\' ? escape(quote) : character);
    }
    return value.toString();
  }

  private int escape(String quote) {
    int simple = atEnd() ? -1 : ("bfnrt/\\" + quote).indexOf(text.charAt(at));
    if (simple >= 0) {
      at++;
      return ("\b\f\n\r\t/\\" + quote).charAt(simple);
    }
    char unit = codeUnit();
    if (!Character.isSurrogate(unit)) {
      return unit;
    }
    char low = accept("\\") ? codeUnit() : ' ';
    if (!Character.isSurrogatePair(unit, low)) {
      throw expected("both halves of a surrogate pair");
    }
    return Character.toCodePoint(unit, low);
  }

  private char codeUnit() {
    String escape = take(CODE_UNIT);
    if (escape == null) {
      throw expected(
          "one of b f n r t / \\, the quote, or u and four hex digits after the backslash");
    }
    return (char) HexFormat.fromHexDigits(escape, 1, 5);
  }

  ConfigFault expected(String what) {
    return new ConfigFault(
        "the JSON path is not valid at its character "
            + (text.codePointCount(0, at) + 1)
            + ": expected "
            + what
            + ". Paths follow RFC 9535, as in $.items[0]['unit price']");
  }
}
