package io.rowsmith.type.date;

import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;

/**
 * A field or a run of literal text in a date format.
 *
 * @param text the literal text, or the field as the user spelled it
 * @param width the characters that padding fills when the field is written
 * @param leastDigits the digits that a number must have when it is read
 * @param names the field's words, in the letter case to write
 */
record DatePiece(
    DateField field, String text, int width, char padding, int leastDigits, List<String> names) {
  static DatePiece literal(String text) {
    return new DatePiece(DateField.LITERAL, text, 0, ' ', 0, List.of());
  }

  /** A field whose number is written and read with at least this many digits. */
  static DatePiece of(DateField field, String spelling, int digits) {
    return new DatePiece(field, spelling, digits, '0', digits, field.names);
  }

  /** The digits that its number has at most. */
  int digits() {
    return field == DateField.FRACTION ? width : field.digits;
  }

  /** Its field's number, with no more digits of a second than it has room for. */
  long number(LocalDate date, long nanoOfDay, ZoneOffset offset) {
    long number = field.of(date, nanoOfDay, offset);
    for (int digits = field.digits; digits > digits(); digits--) {
      number /= 10;
    }
    return number;
  }
}
