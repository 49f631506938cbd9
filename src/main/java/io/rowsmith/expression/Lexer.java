package io.rowsmith.expression;

import io.rowsmith.error.ConfigFault;
import io.rowsmith.error.Location;
import io.rowsmith.type.Limits;
import io.rowsmith.type.WhiteSpace;
import java.util.List;
import java.util.Locale;

/** Splits an expression into tokens, one at a time. */
final class Lexer {

  private static final List<String> SYMBOLS =
      List.of(
          "||", "<=", ">=", "<>", "!=", "=", "<", ">", "+", "-", "*", "/", "%", "(", ")", "[", "]",
          ",", ".", ";");

  enum Sort {
    WORD,
    QUOTED_NAME,
    TEXT,
    NUMBER,
    SYMBOL,
    END
  }

  record Token(Sort sort, String text, int position) {
    /** Whether this is that symbol, or that keyword in any letter case. */
    boolean is(String wanted) {
      return (sort == Sort.SYMBOL || sort == Sort.WORD)
          && text.toLowerCase(Locale.ROOT).equals(wanted);
    }
  }

  private final String source;
  private int at;
  private Token current = new Token(Sort.END, "", 0);

  Lexer(String source) {
    if (source.length() > Limits.SOURCE_LENGTH) {
      throw new ConfigFault(
          "the text is longer than the limit of 64 KB. Split it over several steps, or use MapValues for a long list");
    }
    this.source = source;
    next();
  }

  Token peek() {
    return current;
  }

  /** Skips the text, which need not be tokens, up to a parenthesis that it did not open. */
  String upToClosingParenthesis() {
    int start = current.position();
    int open = 0;
    boolean quoted = false;
    for (at = start; at < source.length(); at++) {
      char character = source.charAt(at);
      quoted ^= character == '`';
      open += quoted ? 0 : character == '(' ? 1 : character == ')' ? -1 : 0;
      if (open < 0) {
        break;
      }
    }
    String text = source.substring(start, at).strip();
    next();
    return text;
  }

  /** Returns the current token and moves to the one after it. */
  Token next() {
    Token token = current;
    current = scan();
    return token;
  }

  boolean isDoubleQuoted(Token token) {
    return source.charAt(token.position()) == '"';
  }

  boolean accept(String wanted) {
    boolean found = current.is(wanted);
    if (found) {
      next();
    }
    return found;
  }

  void expect(String wanted) {
    if (!accept(wanted)) {
      throw expected("'" + wanted + "'");
    }
  }

  ConfigFault expected(String what) {
    String found =
        current.sort() == Sort.END ? "the expression ends" : "found '" + current.text() + "'";
    return fault("expected " + what + " but " + found, current.position());
  }

  ConfigFault fault(String message, int position) {
    return new ConfigFault(
        Location.UNKNOWN.atOffset(position), Caret.point(message, source, position));
  }

  private Token scan() {
    skipSpaceAndComments();
    int start = at;
    if (at == source.length()) {
      return new Token(Sort.END, "", start);
    }
    int first = source.codePointAt(at);
    if (first == '\'' || first == '"' || first == '`') {
      return new Token(first == '`' ? Sort.QUOTED_NAME : Sort.TEXT, quoted((char) first), start);
    }
    if (isDigit(at) || (first == '.' && isDigit(at + 1))) {
      return number();
    }
    if (Character.isLetter(first) || first == '_') {
      while (at < source.length() && isWordPart(source.codePointAt(at))) {
        at += Character.charCount(source.codePointAt(at));
      }
      return new Token(Sort.WORD, source.substring(start, at), start);
    }
    if (source.startsWith("==", at) || source.startsWith("&&", at) || source.startsWith("::", at)) {
      String spelling = first == '=' ? "=" : first == '&' ? "and" : "cast(value as type)";
      throw fault(
          "'" + source.substring(at, at + 2) + "' is not an operator. Write " + spelling, at);
    }
    for (String symbol : SYMBOLS) {
      if (source.startsWith(symbol, at)) {
        at += symbol.length();
        return new Token(Sort.SYMBOL, symbol, start);
      }
    }
    throw fault(
        "unexpected '"
            + Character.toString(first)
            + "'. Text goes in quotes, and odd column names in backticks",
        at);
  }

  private void skipSpaceAndComments() {
    while (at < source.length()) {
      if (source.startsWith("--", at)) {
        int end = source.indexOf('\n', at);
        at = end < 0 ? source.length() : end;
      } else if (source.startsWith("/*", at)) {
        int end = source.indexOf("*/", at + 2);
        if (end < 0) {
          throw fault("this comment is not closed. End it with */", at);
        }
        at = end + 2;
      } else if (WhiteSpace.is(source.charAt(at))) {
        at++;
      } else {
        return;
      }
    }
  }

  private String quoted(char quote) {
    int start = at;
    StringBuilder text = new StringBuilder();
    while (true) {
      int end = source.indexOf(quote, at + 1);
      if (end < 0) {
        throw fault("this quote is not closed. Inside quotes, write a quote twice", start);
      }
      text.append(source, at + 1, end);
      at = end + 1;
      if (at == source.length() || source.charAt(at) != quote) {
        return text.toString();
      }
      text.append(quote);
    }
  }

  private Token number() {
    int start = at;
    skipDigits();
    if (source.startsWith(".", at)) {
      at++;
      skipDigits();
    }
    if (source.regionMatches(true, at, "e", 0, 1)) {
      int digits =
          source.startsWith("+", at + 1) || source.startsWith("-", at + 1) ? at + 2 : at + 1;
      if (isDigit(digits)) {
        at = digits;
        skipDigits();
      }
    }
    if (at < source.length() && isWordPart(source.codePointAt(at))) {
      throw fault(
          "this is not a number. A column name that starts with a digit goes in backticks", start);
    }
    return new Token(Sort.NUMBER, source.substring(start, at), start);
  }

  private void skipDigits() {
    while (isDigit(at)) {
      at++;
    }
  }

  private boolean isDigit(int index) {
    return index < source.length() && source.charAt(index) >= '0' && source.charAt(index) <= '9';
  }

  private static boolean isWordPart(int character) {
    return Character.isLetterOrDigit(character) || character == '_' || character == '$';
  }
}
