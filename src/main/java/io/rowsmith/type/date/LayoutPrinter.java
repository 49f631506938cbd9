package io.rowsmith.type.date;

import io.rowsmith.type.Infinity;
import io.rowsmith.type.Iso;
import io.rowsmith.type.TimeOfDay;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Arrays;

/** Writes dates and times in a {@link DateLayout}, as {@code strftime} does in the C locale. */
final class LayoutPrinter {
  private static final int LONGEST_NUMBER = 18;
  private static final int LONGEST_YEAR = 10;
  private static final int LONGEST_WORD = 12;

  private final DatePiece[] pieces;
  private final int capacity;

  LayoutPrinter(DateLayout layout) {
    pieces = layout.pieces().toArray(DatePiece[]::new);
    // A minus sign stands outside the width.
    capacity =
        layout.pieces().stream()
            .mapToInt(piece -> Math.max(piece.width() + 1, longest(piece)))
            .sum();
  }

  private static int longest(DatePiece piece) {
    return switch (piece.field()) {
      case LITERAL -> piece.text().length();
      case YEAR, ISO_YEAR, CENTURY -> LONGEST_YEAR;
      case EPOCH_SECOND -> LONGEST_NUMBER;
      default -> piece.field().isNumber() ? piece.field().digits : LONGEST_WORD;
    };
  }

  /** A date counts as its midnight, and a value with no offset as UTC. */
  String print(Object temporal) {
    if (Infinity.sign(temporal) != 0) {
      return Iso.format(temporal);
    }
    LocalDate date =
        temporal instanceof TimeOfDay ? DateLayout.DEFAULT_DATE : Clocks.date(temporal);
    long nanoOfDay = Clocks.nanoOfDay(temporal);
    ZoneOffset offset = Clocks.offset(temporal);
    char[] out = new char[capacity];
    int at = 0;
    for (DatePiece piece : pieces) {
      DateField field = piece.field();
      if (field == DateField.LITERAL) {
        at = literal(piece.text(), out, at);
      } else if (field.isNumber()) {
        at = number(piece.number(date, nanoOfDay, offset), piece, out, at);
      } else if (field.part == DateField.FieldGroup.ZONE) {
        at = literal(zone(field, offset), out, at);
      } else {
        at = padded(piece.names().get((int) field.of(date, nanoOfDay, offset) - 1), piece, out, at);
      }
    }
    return new String(out, 0, at);
  }

  private static int literal(String text, char[] out, int at) {
    if (text.length() == 1) {
      out[at] = text.charAt(0);
    } else {
      text.getChars(0, text.length(), out, at);
    }
    return at + text.length();
  }

  private static int number(long value, DatePiece piece, char[] out, int at) {
    if (value >= 0 && piece.padding() == '0') {
      if (piece.width() == 2 && value < 100) {
        return pair((int) value, out, at);
      }
      if (piece.width() == 4 && value < 10_000) {
        return pair((int) value % 100, out, pair((int) value / 100, out, at));
      }
    }
    if (value < 0 && piece.padding() == '0') {
      return padded(Long.toString(-value), piece, out, literal("-", out, at));
    }
    return padded(Long.toString(value), piece, out, at);
  }

  private static int pair(int value, char[] out, int at) {
    out[at] = (char) ('0' + value / 10);
    out[at + 1] = (char) ('0' + value % 10);
    return at + 2;
  }

  private static int padded(String text, DatePiece piece, char[] out, int at) {
    int start = at + Math.max(0, piece.width() - text.length());
    Arrays.fill(out, at, start, piece.padding());
    return literal(text, out, start);
  }

  /**
   * A zone's name is that of its offset, since abbreviations such as CET vary with Java's version.
   */
  private static String zone(DateField field, ZoneOffset offset) {
    boolean utc = offset.getTotalSeconds() == 0;
    return switch (field) {
      case OFFSET -> utc ? "+0000" : offset.getId().replace(":", "");
      case COLON_OFFSET -> utc ? "+00:00" : offset.getId();
      case ZONE_NAME -> utc ? "UTC" : "UTC" + offset.getId();
      default -> offset.getId();
    };
  }
}
