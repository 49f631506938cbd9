package io.rowsmith.type.date;

import io.rowsmith.error.ConfigFault;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Splits a format of Python's {@code strftime} codes, with glibc's additions, into pieces. */
final class PercentCodes {
  private static final Pattern CODE =
      Pattern.compile(
          "%([-_0^#]*+)([0-9]{0,2})(E(?=[cCxXyY])|O(?=[deHImMSuUVwWy]))?(:z|.)?", Pattern.DOTALL);

  private PercentCodes() {}

  static List<DatePiece> split(String format) {
    List<DatePiece> pieces = new ArrayList<>();
    Matcher code = CODE.matcher(format);
    int at = 0;
    while (code.find()) {
      if (code.start() > at) {
        pieces.add(DatePiece.literal(format.substring(at, code.start())));
      }
      if (code.group(4) == null) {
        throw new ConfigFault(
            "the format '"
                + format
                + "' ends in the middle of a code. Write %% for a percent sign");
      }
      pieces.addAll(pieces(code.group(), code.group(1), code.group(2), code.group(4)));
      at = code.end();
    }
    if (at < format.length()) {
      pieces.add(DatePiece.literal(format.substring(at)));
    }
    return pieces;
  }

  private static List<DatePiece> pieces(
      String spelling, String flags, String width, String letter) {
    List<DatePiece> shorthand = shorthand(letter);
    DateField field = shorthand == null ? field(letter, spelling) : DateField.LITERAL;
    boolean fixed =
        shorthand != null
            || field.part == DateField.FieldGroup.ZONE
            || field == DateField.MICROSECOND;
    if (fixed && !(flags.isEmpty() && width.isEmpty())) {
      throw new ConfigFault(
          "'"
              + spelling
              + "' is not a date code, since %"
              + letter
              + " takes no flag or width. Write %"
              + letter);
    }
    if (shorthand != null) {
      return shorthand;
    }
    char flag = field.isNumber() && !"ekls".contains(letter) ? '0' : '_';
    for (int i = 0; i < flags.length(); i++) {
      flag = flags.charAt(i) == '^' || flags.charAt(i) == '#' ? flag : flags.charAt(i);
    }
    int filled =
        Math.max(width.isEmpty() ? 0 : Integer.parseInt(width), flag == '-' ? 0 : field.digits);
    int leastDigits = "YyG".contains(letter) ? field.digits : 1;
    return List.of(
        new DatePiece(
            field,
            spelling,
            filled,
            flag == '0' ? '0' : ' ',
            leastDigits,
            names(field, letter, flags)));
  }

  private static List<String> names(DateField field, String letter, String flags) {
    if (letter.equals("P") || (letter.equals("p") && flags.contains("#"))) {
      return List.of("am", "pm");
    }
    return flags.contains("^") || flags.contains("#")
        ? field.names.stream().map(name -> name.toUpperCase(Locale.ROOT)).toList()
        : field.names;
  }

  private static @Nullable List<DatePiece> shorthand(String letter) {
    return switch (letter) {
      case "%" -> List.of(DatePiece.literal("%"));
      case "n" -> List.of(DatePiece.literal("\n"));
      case "t" -> List.of(DatePiece.literal("\t"));
      case "c" -> split("%a %b %e %H:%M:%S %Y");
      case "D", "x" -> split("%m/%d/%y");
      case "F" -> split("%Y-%m-%d");
      case "r" -> split("%I:%M:%S %p");
      case "R" -> split("%H:%M");
      case "T", "X" -> split("%H:%M:%S");
      default -> null;
    };
  }

  private static DateField field(String letter, String spelling) {
    return switch (letter) {
      case "Y" -> DateField.YEAR;
      case "y" -> DateField.SHORT_YEAR;
      case "C" -> DateField.CENTURY;
      case "m" -> DateField.MONTH;
      case "B" -> DateField.MONTH_NAME;
      case "b", "h" -> DateField.SHORT_MONTH_NAME;
      case "d", "e" -> DateField.DAY;
      case "j" -> DateField.DAY_OF_YEAR;
      case "A" -> DateField.WEEKDAY_NAME;
      case "a" -> DateField.SHORT_WEEKDAY_NAME;
      case "u" -> DateField.WEEKDAY_FROM_MONDAY;
      case "w" -> DateField.WEEKDAY_FROM_SUNDAY;
      case "W" -> DateField.WEEK_FROM_MONDAY;
      case "U" -> DateField.WEEK_FROM_SUNDAY;
      case "V" -> DateField.ISO_WEEK;
      case "G" -> DateField.ISO_YEAR;
      case "g" -> DateField.SHORT_ISO_YEAR;
      case "s" -> DateField.EPOCH_SECOND;
      case "H", "k" -> DateField.HOUR;
      case "I", "l" -> DateField.CLOCK_HOUR;
      case "p", "P" -> DateField.HALF_DAY;
      case "M" -> DateField.MINUTE;
      case "S" -> DateField.SECOND;
      case "f" -> DateField.MICROSECOND;
      case "z" -> DateField.OFFSET;
      case ":z" -> DateField.COLON_OFFSET;
      case "Z" -> DateField.ZONE_NAME;
      default ->
          throw new ConfigFault(
              "'"
                  + spelling
                  + "' is not a date code. The usual ones are %Y %m %d %H %M %S %f %z, and %% is a percent sign");
    };
  }
}
