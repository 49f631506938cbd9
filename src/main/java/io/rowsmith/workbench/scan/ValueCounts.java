package io.rowsmith.workbench.scan;

import io.rowsmith.type.Text;
import java.time.temporal.Temporal;
import java.util.Locale;
import java.util.regex.Pattern;

/** How many of a field's values look like each kind. The values themselves are not kept. */
final class ValueCounts {
  private static final PersonalData[] KINDS = PersonalData.values();
  private static final Pattern SMALL_NUMBER = Pattern.compile("-?\\d\\d?");

  private final long[] recognised = new long[KINDS.length];
  private final long[] fitting = new long[KINDS.length];
  private final long[] mentioning = new long[KINDS.length];
  private long total;
  private long flags;
  private long dates;
  private long texts;
  private long capitalisedNames;

  /** Counts a scalar. Blanks and stand-ins such as "n/a" say nothing, so they are left out. */
  void add(Object value) {
    if (value instanceof byte[]) {
      return;
    } else if (value instanceof Temporal) {
      total++;
      dates++;
      fitting[PersonalData.BIRTH_DATE.ordinal()]++;
      return;
    }
    String text = Text.of(value).strip();
    String start = text.substring(0, Math.min(text.length(), ValueShapes.LONGEST));
    String lower = start.toLowerCase(Locale.ROOT);
    if (text.isEmpty() || WordList.EMPTY.has(lower)) {
      return;
    }
    total++;
    if (WordList.FLAG.has(lower) || SMALL_NUMBER.matcher(start).matches()) {
      flags++;
      return;
    }
    texts += start.chars().anyMatch(Character::isLetter) ? 1 : 0;
    capitalisedNames += ValueShapes.isCapitalisedName(start) ? 1 : 0;
    boolean whole = false;
    for (PersonalData kind : KINDS) {
      boolean is = ValueShapes.is(kind, start);
      recognised[kind.ordinal()] += is ? 1 : 0;
      fitting[kind.ordinal()] += is || ValueShapes.fits(kind, start) ? 1 : 0;
      // A name or an address may be only the start of a sentence.
      whole |= is && kind != PersonalData.NAME && kind != PersonalData.ADDRESS;
    }
    if (!whole && value instanceof String) {
      Mentions.in(text).forEach(kind -> mentioning[kind.ordinal()]++);
    }
  }

  long total() {
    return total;
  }

  long recognised(PersonalData kind) {
    return recognised[kind.ordinal()];
  }

  long fitting(PersonalData kind) {
    return fitting[kind.ordinal()];
  }

  long mentioning(PersonalData kind) {
    return mentioning[kind.ordinal()];
  }

  long capitalisedNames() {
    return capitalisedNames;
  }

  /** Whether there are values, and all are yes, no or a number below 100. */
  boolean onlyFlags() {
    return total > 0 && flags == total;
  }

  boolean onlyDates() {
    return total > 0 && dates == total;
  }

  boolean noLetters() {
    return total > 0 && texts == 0;
  }
}
