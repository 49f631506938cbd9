package io.rowsmith.type;

import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A position in the text of a type, an expression, a path or a pattern. What a method finds there
 * it also moves past, and otherwise it stays.
 */
public class TextCursor {
  protected final String text;
  protected int at;

  public TextCursor(String text) {
    this.text = text;
  }

  public final int position() {
    return at;
  }

  public final void moveTo(int position) {
    at = position;
  }

  public final boolean atEnd() {
    return at == text.length();
  }

  /** Whether the token comes next. This only looks. */
  public final boolean sees(String token) {
    return text.startsWith(token, at);
  }

  public final boolean accept(String token) {
    boolean found = sees(token);
    at += found ? token.length() : 0;
    return found;
  }

  public final @Nullable MatchResult match(Pattern token) {
    Matcher matcher = token.matcher(text).region(at, text.length());
    if (!matcher.lookingAt()) {
      return null;
    }
    at = matcher.end();
    return matcher;
  }

  public final @Nullable String take(Pattern token) {
    MatchResult match = match(token);
    return match == null ? null : match.group();
  }

  /** The next code point, or -1 at the end. */
  protected final int nextCharacter() {
    int character = atEnd() ? -1 : text.codePointAt(at);
    at += atEnd() ? 0 : Character.charCount(character);
    return character;
  }

  /** The text up to a closing quote, in which a doubled quote is one. Null if it is not closed. */
  public final @Nullable String upToQuote(String quote) {
    int start = at;
    do {
      int end = text.indexOf(quote, at);
      at = end < 0 ? text.length() : end;
      if (!accept(quote)) {
        return null;
      }
    } while (accept(quote));
    return text.substring(start, at - 1).replace(quote + quote, quote);
  }
}
