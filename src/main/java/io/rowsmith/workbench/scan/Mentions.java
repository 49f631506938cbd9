package io.rowsmith.workbench.scan;

import java.util.EnumMap;
import java.util.EnumSet;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds personal data inside a longer text. Every repetition is bounded, so the time is linear. */
final class Mentions {
  /** Where each kind may stand. {@link ValueShapes} then judges the first group. */
  private static final Map<PersonalData, Pattern> CANDIDATES = new EnumMap<>(PersonalData.class);

  private static final String START = "(?<![\\w.+-])";
  private static final String END = "(?![\\w-]|\\.\\d)";
  private static final String NOT_AN_ORDER =
      "(?<!(?i:order|invoice|tracking|serial|version|isbn)(?i: number| no\\.?| id)?[ :#]{1,3})";

  static {
    candidate(PersonalData.EMAIL, "[\\w.%+-]{1,64}+@[\\w.-]{1,100}\\p{L}");
    candidate(
        PersonalData.PHONE, "(?=[+(\\d])" + NOT_AN_ORDER + "[+(]{0,2}\\d(?:[ ().-]{0,2}\\d){7,14}");
    candidate(
        PersonalData.CARD,
        "(?=\\d)"
            + NOT_AN_ORDER
            + "(?:\\d{14,19}|\\d{4}[ -]\\d{6}[ -]\\d{4,5}|\\d{4}(?:[ -]\\d{4}){3})");
    candidate(
        PersonalData.BANK_ACCOUNT, "[A-Z]{2}\\d\\d(?: ?[A-Z\\d]{4}){2,7}(?: ?[A-Z\\d]{1,3})?");
    candidate(
        PersonalData.NATIONAL_ID,
        "\\d{3}-\\d\\d-\\d{4}|\\d{3}\\.\\d{3}\\.\\d{3}-\\d\\d|[A-Z]{2}(?: ?\\d\\d){3} ?[A-D]");
    candidate(PersonalData.IP_ADDRESS, "(?=\\d)" + NOT_AN_ORDER + "\\d{2,3}(?:\\.\\d{1,3}){3}");
    candidate(PersonalData.LOCATION, "-?\\d\\d?\\.\\d{4,15}, ?-?\\d{1,3}\\.\\d{4,15}");
    candidate(PersonalData.ADDRESS, "\\d{1,5}(?: \\p{Lu}\\p{Ll}{1,20}){2,4}");
    candidate(PersonalData.NAME, "\\p{Lu}\\p{Ll}{2,20}(?: \\p{Lu}\\p{Ll}{1,20}){1,2}+");
  }

  /** Data that has no shape of its own, but is announced. */
  private static final Map<PersonalData, Pattern> ANNOUNCED =
      Map.of(
          PersonalData.SECRET,
          Pattern.compile(
              "\\b(?i:password|passwd|pwd|api[_ ]?key|secret|token)\"?(?: ?[:=] ?| is (?=\\S{0,30}\\d))\\S{6}"
                  + "|(?<!\\w)(?:"
                  + ValueShapes.SECRET.pattern()
                  + ")"),
          PersonalData.BIRTH_DATE,
          Pattern.compile("(?i)\\b(?:dob|date of birth|born on|birthday)\\b[^\\d.]{1,12}\\d"),
          PersonalData.PASSPORT,
          Pattern.compile("(?i)\\bpassport\\b[^\\d]{1,14}\\d{6}"),
          PersonalData.NAME,
          Pattern.compile("\\b(?:Mrs?|Ms|Miss)\\.? \\p{Lu}\\p{Ll}"));

  private Mentions() {}

  private static void candidate(PersonalData kind, String pattern) {
    CANDIDATES.put(kind, Pattern.compile(START + "(" + pattern + ")" + END));
  }

  /** A candidate may have taken in what follows it, so it is tried up to each of its spaces too. */
  private static boolean startsWith(PersonalData kind, String candidate) {
    for (int end = candidate.length(); end > 0; end = candidate.lastIndexOf(' ', end - 1)) {
      if (ValueShapes.is(kind, candidate.substring(0, end))) {
        return true;
      } else if (kind == PersonalData.NAME) {
        // What follows a name may make it a company's.
        break;
      }
    }
    return false;
  }

  static Set<PersonalData> in(String text) {
    Set<PersonalData> kinds = EnumSet.noneOf(PersonalData.class);
    CANDIDATES.forEach(
        (kind, pattern) -> {
          Matcher candidate = pattern.matcher(text);
          while (!kinds.contains(kind) && candidate.find()) {
            if (startsWith(kind, candidate.group(1))) {
              kinds.add(kind);
            }
          }
        });
    ANNOUNCED.forEach(
        (kind, pattern) -> {
          if (pattern.matcher(text).find()) {
            kinds.add(kind);
          }
        });
    return kinds;
  }
}
