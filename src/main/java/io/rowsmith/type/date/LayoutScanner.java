package io.rowsmith.type.date;

import io.rowsmith.type.WhiteSpace;
import java.time.DateTimeException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads text in a {@link DateLayout}, as CPython's {@code strptime} does. Each field takes as much
 * as it can, and gives some back only if a later piece fails to match. No field may occur twice,
 * which bounds that search.
 */
final class LayoutScanner {
  private static final int NO_MATCH = -1;
  private static final int LONGEST_OFFSET = "+00:00:00.000000".length();
  private static final int LONGEST_EPOCH_SECOND = 16;
  private static final Pattern OFFSET =
      Pattern.compile("Z|[+-]\\d\\d:?[0-5]\\d(:?[0-5]\\d(\\.\\d{1,6})?)?");
  private static final Pattern ISO_OFFSET = Pattern.compile("Z|[+-]\\d\\d(:?[0-5]\\d){0,2}");

  private final DatePiece[] pieces;
  private final boolean hasDate;
  private final boolean hasTime;

  LayoutScanner(DateLayout layout) {
    DateParts.checkReadable(layout);
    pieces = joinLiterals(layout.pieces()).toArray(DatePiece[]::new);
    hasDate = layout.has(DateField.FieldGroup.DATE);
    hasTime = layout.has(DateField.FieldGroup.TIME) || layout.has(DateField.FieldGroup.ZONE);
  }

  /** One space stands for any run of white space. The text is trimmed, so the format is too. */
  private static List<DatePiece> joinLiterals(List<DatePiece> pieces) {
    List<DatePiece> joined = new ArrayList<>();
    StringBuilder literal = new StringBuilder();
    for (DatePiece piece : pieces) {
      if (piece.field() != DateField.LITERAL) {
        joined.add(
            DatePiece.literal(
                joined.isEmpty() ? literal.toString().stripLeading() : literal.toString()));
        joined.add(piece);
        literal.setLength(0);
        continue;
      }
      for (int i = 0; i < piece.text().length(); i++) {
        char character = piece.text().charAt(i);
        if (!WhiteSpace.is(character)) {
          literal.append(character);
        } else if (literal.isEmpty() || literal.charAt(literal.length() - 1) != ' ') {
          literal.append(' ');
        }
      }
    }
    joined.add(DatePiece.literal(literal.toString().stripTrailing()));
    joined.removeIf(piece -> piece.text().isEmpty());
    return joined;
  }

  /** The date, time or timestamp that trimmed text spells, or null if it spells none. */
  @Nullable Object scan(String text) {
    DateParts parts = new DateParts();
    if (text.length() > DateLayout.MAX_LENGTH || match(0, text, 0, parts) != text.length()) {
      return null;
    }
    try {
      return parts.resolve(hasDate, hasTime);
    } catch (DateTimeException noSuchDate) {
      return null;
    }
  }

  /**
   * A whole number as the text that it was before it lost its leading zeros, so that 1152026 is 15
   * January and not 5 November. A number that starts with its century has lost none.
   */
  String restoreZeros(String digits) {
    int width = 0;
    for (DatePiece piece : pieces) {
      if (!piece.field().isNumber()
          || piece.width() != piece.digits()
          || piece.field() == DateField.EPOCH_SECOND) {
        return digits;
      }
      width += piece.width();
    }
    return pieces[0].width() == 4
        ? digits
        : "0".repeat(Math.max(0, width - digits.length())) + digits;
  }

  /** Where the pieces from this index end. The last call to set a part is that of the match. */
  private int match(int index, String text, int at, DateParts parts) {
    if (index == pieces.length || at == NO_MATCH) {
      return at;
    }
    DatePiece piece = pieces[index];
    return switch (piece.field()) {
      case LITERAL -> match(index + 1, text, literal(piece.text(), text, at), parts);
      case OFFSET, COLON_OFFSET -> offset(OFFSET, index, text, at, parts);
      case ISO_OFFSET -> offset(ISO_OFFSET, index, text, at, parts);
      case EPOCH_SECOND -> epochSecond(index, text, at, parts);
      default ->
          piece.field().isNumber() ? number(index, text, at, parts) : name(index, text, at, parts);
    };
  }

  private static int literal(String literal, String text, int start) {
    int at = start;
    for (int i = 0; i < literal.length(); i++) {
      char expected = literal.charAt(i);
      int before = at;
      if (expected == ' ') {
        while (at < text.length() && WhiteSpace.is(text.charAt(at))) {
          at++;
        }
      } else if (at < text.length()
          && (text.charAt(at) == expected || text.regionMatches(true, at, literal, i, 1))) {
        at++;
      }
      if (at == before) {
        return NO_MATCH;
      }
    }
    return at;
  }

  private int number(int index, String text, int at, DateParts parts) {
    DatePiece piece = pieces[index];
    DateField field = piece.field();
    boolean blankPadded =
        (field == DateField.DAY || piece.padding() == ' ')
            && piece.leastDigits() == 1
            && text.startsWith(" ", at);
    int start = blankPadded ? at + 1 : at;
    int length = digitsAt(text, start, blankPadded ? piece.digits() - 1 : piece.digits());
    int value = 0;
    for (int i = 0; i < length; i++) {
      value = value * 10 + text.charAt(start + i) - '0';
    }
    for (; length >= piece.leastDigits(); length--, value /= 10) {
      // CPython takes a lone 0 as an ISO week: the one before the first.
      int least = field == DateField.ISO_WEEK && length == 1 ? 0 : field.least;
      if (value >= least && value <= field.most) {
        parts.set(field, value, length);
        int end = match(index + 1, text, start + length, parts);
        if (end != NO_MATCH) {
          return end;
        }
      }
    }
    return NO_MATCH;
  }

  private int name(int index, String text, int at, DateParts parts) {
    DateField field = pieces[index].field();
    for (int i = 0; i < field.names.size(); i++) {
      String name = field.names.get(i);
      if (text.regionMatches(true, at, name, 0, name.length())) {
        parts.set(field, i + 1, 0);
        return match(index + 1, text, at + name.length(), parts);
      }
    }
    return NO_MATCH;
  }

  private int offset(Pattern syntax, int index, String text, int at, DateParts parts) {
    for (int stop = Math.min(text.length(), at + LONGEST_OFFSET); stop > at; stop--) {
      if (syntax.matcher(text).region(at, stop).matches()) {
        parts.setOffset(text.substring(at, stop));
        int end = match(index + 1, text, stop, parts);
        if (end != NO_MATCH) {
          return end;
        }
      }
    }
    return NO_MATCH;
  }

  private int epochSecond(int index, String text, int at, DateParts parts) {
    int start = text.startsWith("-", at) ? at + 1 : at;
    int end = start + digitsAt(text, start, LONGEST_EPOCH_SECOND);
    if (end == start) {
      return NO_MATCH;
    }
    parts.setEpochSecond(Long.parseLong(text, at, end, 10));
    return match(index + 1, text, end, parts);
  }

  private static int digitsAt(String text, int start, int most) {
    int at = start;
    while (at < text.length()
        && at - start < most
        && text.charAt(at) >= '0'
        && text.charAt(at) <= '9') {
      at++;
    }
    return at - start;
  }
}
