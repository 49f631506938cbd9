package io.rowsmith.type.date;

import io.rowsmith.error.ConfigFault;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;

/** The pieces of a format that is written with Python's codes or as a pattern. */
record DateLayout(String format, List<DatePiece> pieces) {
  /** Characters in a format, and in a text that is read with one. */
  static final int MAX_LENGTH = 1000;

  /** The day on which Python puts a time that has none. */
  static final LocalDate DEFAULT_DATE = LocalDate.of(1900, 1, 1);

  static DateLayout parse(String format) {
    if (format.length() > MAX_LENGTH) {
      throw new ConfigFault("a date format may have at most " + MAX_LENGTH + " characters");
    }
    DateLayout layout =
        new DateLayout(
            format,
            format.contains("%") ? PercentCodes.split(format) : LetterPattern.split(format));
    if (layout.has(DateField.HALF_DAY)
        && layout.has(DateField.HOUR)
        && !layout.has(DateField.CLOCK_HOUR)) {
      throw new ConfigFault(
          "the format '"
              + format
              + "' has AM or PM (%p) beside the hour of 24 (%H), which pays no heed to it. Write the hour as %I, or leave out %p");
    }
    return layout;
  }

  boolean hasNanoseconds() {
    return pieces.stream()
        .anyMatch(piece -> piece.field() == DateField.FRACTION && piece.digits() > 6);
  }

  boolean has(DateField.FieldGroup part) {
    return pieces.stream().anyMatch(piece -> piece.field().part == part);
  }

  boolean has(DateField... anyOf) {
    return pieces.stream().anyMatch(piece -> Arrays.asList(anyOf).contains(piece.field()));
  }
}
