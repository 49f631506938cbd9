package io.rowsmith.type.date;

import io.rowsmith.error.ConfigFault;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Splits a pattern such as {@code MM/DD/YYYY} into pieces, and respells other tools' patterns. */
final class LetterPattern {
  private static final Pattern RUN = Pattern.compile("(\\p{L})\\1*+|\\P{L}++");
  private static final String TOKENS = "YYYY YY MM M MMM MMMM DD D HH mm ss SSS Z";

  /** How Java, SQL and spreadsheets spell the fields, as expressions to replace in this order. */
  private static final List<Map.Entry<String, String>> RESPELLINGS =
      List.of(
          Map.entry("'([TZ])'|\"([TZ])\"", "$1$2"),
          Map.entry("[yu]", "Y"),
          Map.entry("(?<!Y)Y(?!Y)", "YYYY"),
          Map.entry("(?i)month", "MMMM"),
          Map.entry("(?i)mon", "MMM"),
          Map.entry("d", "D"),
          Map.entry("(?i)h{1,2}(24)?", "HH"),
          Map.entry("(?i)mi|nn", "mm"),
          Map.entry("(?<=HH:)MM(?!M)", "mm"),
          Map.entry("(?<![S.,]|ss)SS(?!S)", "ss"),
          Map.entry("f(?=f)|(?<=[f.])f", "S"),
          Map.entry("[XxZ]+", "Z"));

  /** Minutes beside a year or a day, and before any hour, were meant as the month. */
  private static final Pattern MINUTES_AS_MONTH =
      Pattern.compile("^[^H]*?[YD][^\\p{L}]?(m+)|^[^H]*?(m+)[^\\p{L}]?[YD]");

  /** In a pattern that has no seconds, one or two S were meant as them. */
  private static final Pattern FRACTION_AS_SECONDS = Pattern.compile("(?<!S)SS?(?!S)");

  private LetterPattern() {}

  static List<DatePiece> split(String pattern) {
    List<DatePiece> pieces = trySplit(pattern);
    if (pieces != null) {
      return pieces;
    }
    String respelled = respell(pattern);
    String fix;
    if (trySplit(respelled) != null) {
      fix = " Write it as '" + respelled + "'";
    } else if (pattern.toLowerCase(Locale.ROOT).matches("(epoch|unix).*")) {
      fix = " The epoch units are " + String.join(", ", EpochUnit.formatNames());
    } else {
      fix =
          " Use iso, an epoch unit such as epoch_ms, a pattern of "
              + TOKENS
              + " with no other letter but T, or Python's codes, such as '%A %d %B %Y, %I:%M %p'";
    }
    throw new ConfigFault("'" + pattern + "' is not a date format." + fix);
  }

  private static @Nullable List<DatePiece> trySplit(String pattern) {
    if (pattern.contains("HH:MM")
        || pattern.matches("(?s).*['\"][TZ]['\"].*")
        || MINUTES_AS_MONTH.matcher(pattern).find()
        || (FRACTION_AS_SECONDS.matcher(pattern).find() && !pattern.contains("ss"))) {
      return null;
    }
    List<DatePiece> pieces = new ArrayList<>();
    Matcher run = RUN.matcher(pattern);
    while (run.find()) {
      String text = run.group();
      DateField field = run.group(1) == null ? DateField.LITERAL : field(text);
      if (field == null) {
        return null;
      }
      pieces.add(
          field == DateField.LITERAL
              ? DatePiece.literal(text)
              : DatePiece.of(field, text, field.isNumber() ? text.length() : 0));
    }
    return pieces.stream().allMatch(piece -> piece.field() == DateField.LITERAL) ? null : pieces;
  }

  private static @Nullable DateField field(String letters) {
    return switch (letters) {
      case "YYYY" -> DateField.YEAR;
      case "YY" -> DateField.SHORT_YEAR;
      case "M", "MM" -> DateField.MONTH;
      case "MMM" -> DateField.SHORT_MONTH_NAME;
      case "MMMM" -> DateField.MONTH_NAME;
      case "D", "DD" -> DateField.DAY;
      case "HH" -> DateField.HOUR;
      case "mm" -> DateField.MINUTE;
      case "ss" -> DateField.SECOND;

      case "Z" -> DateField.ISO_OFFSET;
      case "T" -> DateField.LITERAL;
      default -> letters.matches("S{1,9}") ? DateField.FRACTION : null;
    };
  }

  private static String respell(String pattern) {
    String respelled = pattern;
    for (Map.Entry<String, String> rule : RESPELLINGS) {
      respelled = respelled.replaceAll(rule.getKey(), rule.getValue());
    }
    Matcher month = MINUTES_AS_MONTH.matcher(respelled);
    if (!month.find()) {
      return respelled;
    }
    int group = month.group(1) == null ? 2 : 1;
    return respelled.substring(0, month.start(group))
        + "M".repeat(month.end(group) - month.start(group))
        + respelled.substring(month.end(group));
  }
}
