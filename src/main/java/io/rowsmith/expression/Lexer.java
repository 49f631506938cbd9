package io.rowsmith.expression;

import io.rowsmith.error.ConfigFault;
import io.rowsmith.error.Location;
import io.rowsmith.type.Limits;
import io.rowsmith.type.TextCursor;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/** Splits an expression into tokens, one at a time. */
final class Lexer {

  private static final Pattern SPACE_AND_COMMENTS =
      Pattern.compile("(?:[\\s\\x85\\p{Z}]++|--[^\\n]*+|/\\*(?s:.*?)\\*/)++");
  private static final Pattern QUOTE = Pattern.compile("['\"`]");
  private static final Pattern NUMBER =
      Pattern.compile("(?:\\d++\\.?+\\d*+|\\.\\d++)(?:[eE][+-]?\\d++)?");
  private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{Nd}_$]++");
  private static final Pattern SYMBOL = Pattern.compile("\\|\\||<[=>]|[>!]=|[=<>+*/%()\\[\\],.;-]");

  /** Operators of other languages, and what to write instead. */
  private static final Map<String, String> FOREIGN =
      Map.of("==", "=", "&&", "and", "::", "cast(value as type)");

  enum Sort {
    WORD,
    QUOTED_NAME,
    TEXT,
    NUMBER,
    SYMBOL,
    END
  }

  record Token(Sort sort, String text, int position) {
    /** A symbol, or a word in lower case. Any other token gives the empty text. */
    String keyword() {
      return sort == Sort.SYMBOL || sort == Sort.WORD ? text.toLowerCase(Locale.ROOT) : "";
    }

    boolean is(String keyword) {
      return keyword().equals(keyword);
    }

    boolean isName() {
      return sort == Sort.WORD || sort == Sort.QUOTED_NAME;
    }
  }

  private final String source;
  private final TextCursor cursor;
  private Token current = new Token(Sort.END, "", 0);

  Lexer(String source) {
    if (source.length() > Limits.SOURCE_LENGTH) {
      throw new ConfigFault(
          "the text is longer than the limit of 64 KB. Split it over several steps, or use MapValues for a long list");
    }
    this.source = source;
    this.cursor = new TextCursor(source);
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
    int end = start;
    for (; end < source.length(); end++) {
      char character = source.charAt(end);
      quoted ^= character == '`';
      open += quoted ? 0 : character == '(' ? 1 : character == ')' ? -1 : 0;
      if (open < 0) {
        break;
      }
    }
    cursor.moveTo(end);
    next();
    return source.substring(start, end).strip();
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
    cursor.take(SPACE_AND_COMMENTS);
    int start = cursor.position();
    if (cursor.atEnd()) {
      return new Token(Sort.END, "", start);
    }
    String quote = cursor.take(QUOTE);
    if (quote != null) {
      String text = cursor.upToQuote(quote);
      if (text == null) {
        throw fault("this quote is not closed. Inside quotes, write a quote twice", start);
      }
      return new Token(quote.equals("`") ? Sort.QUOTED_NAME : Sort.TEXT, text, start);
    }
    String number = cursor.take(NUMBER);
    if (number != null) {
      if (cursor.take(WORD) != null) {
        throw fault(
            "this is not a number. A column name that starts with a digit goes in backticks",
            start);
      }
      return new Token(Sort.NUMBER, number, start);
    }
    int first = source.codePointAt(start);
    String word = Character.isLetter(first) || first == '_' ? cursor.take(WORD) : null;
    return word != null ? new Token(Sort.WORD, word, start) : symbol(start);
  }

  private Token symbol(int start) {
    if (cursor.sees("/*")) {
      throw fault("this comment is not closed. End it with */", start);
    }
    FOREIGN.forEach(
        (foreign, ours) -> {
          if (cursor.sees(foreign)) {
            throw fault("'" + foreign + "' is not an operator. Write " + ours, start);
          }
        });
    String symbol = cursor.take(SYMBOL);
    if (symbol == null) {
      throw fault(
          "unexpected '"
              + Character.toString(source.codePointAt(start))
              + "'. Text goes in quotes, and odd column names in backticks",
          start);
    }
    return new Token(Sort.SYMBOL, symbol, start);
  }
}
