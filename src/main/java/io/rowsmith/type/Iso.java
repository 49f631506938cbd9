package io.rowsmith.type;

import io.rowsmith.error.DataFault;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/** ISO 8601 dates and times in the extended format. */
public final class Iso {
  /** The last year that a count of milliseconds reaches, well short of the years of infinity. */
  private static final int LAST_YEAR = 292_278_994;

  private final String text;
  private int at;

  private Iso(String text) {
    this.text = text;
  }

  /**
   * The date, time or timestamp that the text spells, with an offset if it has one. A space may
   * stand for the {@code T}, as in SQL. A time may be any of MySQL's. Anything else is a {@link
   * DataFault}.
   */
  public static Object parse(String text) {
    Object value = tryParse(text);
    if (value == null) {
      throw new DataFault(
          "the text is not an ISO 8601 date or time, such as 2026-01-15 or 2026-01-15T10:11:12Z. Read other formats with ConvertDate or parse_date");
    }
    return value;
  }

  /** As {@link #parse}, but null for text that is no date or time. */
  public static @Nullable Object tryParse(String text) {
    String bare = text.strip();
    if (bare.equalsIgnoreCase("infinity") || bare.equalsIgnoreCase("-infinity")) {
      return Infinity.of(bare.charAt(0) == '-' ? -1 : 1, Type.DATE);
    }
    try {
      Iso parser = new Iso(bare);
      int colon = bare.indexOf(':');
      Object value =
          colon >= 2 && colon <= "-838".length() ? parser.timeOfDay() : parser.dateOrTimestamp();
      return parser.at == bare.length() ? value : null;
    } catch (DateTimeException malformed) {
      return null;
    }
  }

  private TimeOfDay timeOfDay() {
    boolean negative = accept('-');
    long nanos = time(digits(2, 3), TimeOfDay.LONGEST);
    TimeOfDay time = new TimeOfDay(negative ? -nanos : nanos, offset());
    check(time.offset() == null || time.isOnClock());
    return time;
  }

  private Object dateOrTimestamp() {
    boolean negative = accept('-');
    int year = negative || accept('+') ? digits(4, 9) : digits(4, 4);
    check(year <= LAST_YEAR);
    LocalDate date = LocalDate.of(negative ? -year : year, after('-'), after('-'));
    if (!accept('T') && !accept('t') && !accept(' ')) {
      // Debezium's IsoDate ends in Z.
      accept('Z');
      return date;
    }
    LocalDateTime local =
        date.atStartOfDay().plusNanos(time(digits(2, 2), TimeOfDay.NANOS_PER_DAY));
    ZoneOffset offset = offset();
    return offset == null ? local : OffsetDateTime.of(local, offset);
  }

  private long time(int hour, long most) {
    int minute = after(':');
    int second = 0;
    long fraction = 0;
    if (accept(':')) {
      second = digits(2, 2);
      if (accept('.') || accept(',')) {
        int start = at;
        fraction = digits(1, 9);
        for (int width = at - start; width < 9; width++) {
          fraction *= 10;
        }
      }
    }
    long nanos = (hour * 3600L + minute * 60L + second) * 1_000_000_000L + fraction;
    check(minute < 60 && second < 60 && nanos <= most);
    return nanos;
  }

  private @Nullable ZoneOffset offset() {
    if (accept('Z') || accept('z')) {
      return ZoneOffset.UTC;
    }
    if (at == text.length()) {
      return null;
    }
    accept(' ');
    check(text.startsWith("+", at) || text.startsWith("-", at));
    ZoneOffset offset = ZoneOffset.of(text.substring(at));
    at = text.length();
    return offset;
  }

  private int after(char separator) {
    check(accept(separator));
    return digits(2, 2);
  }

  private int digits(int least, int most) {
    int start = at;
    int number = 0;
    while (at < text.length()
        && at - start < most
        && text.charAt(at) >= '0'
        && text.charAt(at) <= '9') {
      number = number * 10 + text.charAt(at++) - '0';
    }
    check(at - start >= least);
    return number;
  }

  private boolean accept(char expected) {
    boolean found = at < text.length() && text.charAt(at) == expected;
    if (found) {
      at++;
    }
    return found;
  }

  private static void check(boolean wellFormed) {
    if (!wellFormed) {
      throw new Malformed();
    }
  }

  /** It has no stack trace, because text in another format is common and must be cheap. */
  private static final class Malformed extends DateTimeException {
    private static final long serialVersionUID = 1L;

    Malformed() {
      super("not ISO 8601");
    }

    @Override
    public synchronized Throwable fillInStackTrace() {
      return this;
    }
  }

  /** Seconds always, a fraction of 3, 6 or 9 digits unless it is zero, and the offset if any. */
  public static String format(Object temporal) {
    int infinite = Infinity.sign(temporal);
    if (infinite != 0) {
      return infinite > 0 ? "infinity" : "-infinity";
    }
    if (temporal instanceof LocalDate date) {
      return date.toString();
    }
    StringBuilder out = new StringBuilder(35);
    if (temporal instanceof TimeOfDay time) {
      return append(
          time.nanos() < 0 ? out.append('-') : out, Math.abs(time.nanos()), time.offset());
    }
    OffsetDateTime time = Epochs.zoned(temporal);
    out.append(time.toLocalDate()).append('T');
    return append(
        out,
        time.toLocalTime().toNanoOfDay(),
        temporal instanceof OffsetDateTime ? time.getOffset() : null);
  }

  private static String append(StringBuilder out, long nanos, @Nullable ZoneOffset offset) {
    int seconds = (int) (nanos / 1_000_000_000L);
    int fraction = (int) (nanos % 1_000_000_000L);
    pad(out, seconds / 3600, 10).append(':');
    pad(out, seconds / 60 % 60, 10).append(':');
    pad(out, seconds % 60, 10);
    if (fraction != 0) {
      int unit = fraction % 1_000_000 == 0 ? 1_000_000 : fraction % 1_000 == 0 ? 1_000 : 1;
      pad(out.append('.'), fraction / unit, 100_000_000 / unit);
    }
    return (offset == null ? out : out.append(offset.getId())).toString();
  }

  private static StringBuilder pad(StringBuilder out, int number, int highestPlace) {
    for (int place = highestPlace; place > 1 && number < place; place /= 10) {
      out.append('0');
    }
    return out.append(number);
  }
}
