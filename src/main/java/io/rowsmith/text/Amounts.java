package io.rowsmith.text;

import io.rowsmith.error.DataFault;
import io.rowsmith.type.WhiteSpace;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads amounts of money. Whatever could mean another amount, such as 5K or 1,25, is refused. */
public final class Amounts {
  private static final int MAX_LENGTH = 200;

  private static final Set<String> CODES =
      Set.of(
          ("AED AFN ALL AMD ANG AOA ARS AUD AWG AZN BAM BBD BDT BGN BHD BIF BMD BND BOB BRL BSD BTN "
                  + "BWP BYN BZD CAD CDF CHF CLP CNY COP CRC CUP CVE CZK DJF DKK DOP DZD EGP ERN ETB EUR "
                  + "FJD FKP GBP GEL GHS GIP GMD GNF GTQ GYD HKD HNL HRK HTG HUF IDR ILS INR IQD IRR ISK "
                  + "JMD JOD JPY KES KGS KHR KMF KPW KRW KWD KYD KZT LAK LBP LKR LRD LSL LYD MAD MDL MGA "
                  + "MKD MMK MNT MOP MRU MUR MVR MWK MXN MYR MZN NAD NGN NIO NOK NPR NZD OMR PAB PEN PGK "
                  + "PHP PKR PLN PYG QAR RMB RON RSD RUB RWF SAR SBD SCR SDG SEK SGD SHP SLE SOS SRD SSP "
                  + "STN SYP SZL THB TJS TMT TND TOP TRY TTD TWD TZS UAH UGX USD UYU UZS VES VND VUV WST "
                  + "XAF XCD XCG XOF XPF YER ZAR ZMW ZWG")
              .split(" "));

  /** Letters before a sign are listed, because K$ and M$ are multiples and not currencies. */
  private static final Set<String> SYMBOLS =
      Stream.of(
              Stream.of(",US,CA,C,AU,A,NZ,HK,SG,S,NT,MX,R".split(","))
                  .flatMap(country -> Stream.of(country + "$", country + "$US", country + "$CA")),
              Stream.of("kr", "Kr", "Fr", "Rs", "Rp", "руб")
                  .flatMap(word -> Stream.of(word, word + ".")),
              IntStream.rangeClosed(0x20A0, 0x20C0).mapToObj(Character::toString),
              Stream.of("¥ CN¥ JP¥ £ ¤ ฿ ֏ ৳ ＄ ￡ ￥ ￦ 円 元 zł Kč Ft lei RM R TL".split(" ")))
          .flatMap(symbols -> symbols)
          .collect(Collectors.toUnmodifiableSet());

  /** Any number of this many digits fits a long. */
  private static final int LONG_DIGITS = 18;

  private Amounts() {}

  /** The amount with all its digits, or null for blank text. */
  public static @Nullable BigDecimal parse(String text, NumberStyle style) {
    String bare = WhiteSpace.trim(text);
    if (bare.isEmpty()) {
      return null;
    }
    if (bare.length() > MAX_LENGTH) {
      throw new DataFault(
          "an amount may have at most "
              + MAX_LENGTH
              + " characters, which is the limit. Correct it at the source");
    }
    String plain =
        isPlain(bare) ? bare : Normalization.space(bare).replace('−', '-').replace('’', '\'');
    int start = 0;
    while (start < plain.length() && !isDigit(plain.charAt(start))) {
      start++;
    }
    if (start == plain.length()) {
      throw notAnAmount();
    }
    int end = plain.length();
    while (!isDigit(plain.charAt(end - 1))) {
      end--;
    }
    // The dot of "Rs.50" is no point.
    if (start > 0
        && isPoint(plain.charAt(start - 1))
        && (start == 1 || !Character.isLetter(plain.codePointBefore(start - 1)))) {
      start--;
    }
    boolean negative = isNegative(plain, start, end);
    BigDecimal amount = number(plain, start, end, style);
    return negative ? amount.negate() : amount;
  }

  /** Whether it has no white space and no typographic sign, as most amounts have not. */
  private static boolean isPlain(String text) {
    for (int i = 0; i < text.length(); i++) {
      char unit = text.charAt(i);
      if ((unit <= ' ' || unit >= 0x80) && (WhiteSpace.is(unit) || unit == '−' || unit == '’')) {
        return false;
      }
    }
    return true;
  }

  private static boolean isDigit(char unit) {
    return unit >= '0' && unit <= '9';
  }

  private static boolean isPoint(char unit) {
    return unit == '.' || unit == ',';
  }

  private static boolean isSign(char unit) {
    return unit == '-' || unit == '+' || unit == '(' || unit == ')';
  }

  /** Judges what stands before and after the number. */
  private static boolean isNegative(String text, int start, int end) {
    char before = sign(text, 0, start);
    char after = sign(text, end, text.length());
    if (before == '(' && after == ')') {
      return true;
    }
    char only = before == ' ' ? after : after == ' ' ? before : '?';
    if (only != ' ' && only != '+' && only != '-') {
      throw notAnAmount();
    }
    return only == '-';
  }

  /** The one sign in a part of the text, or a space. All else there must be one currency. */
  private static char sign(String text, int from, int to) {
    char sign = ' ';
    int first = to;
    int last = from;
    for (int i = from; i < to; i++) {
      char unit = text.charAt(i);
      if (isSign(unit)) {
        if (sign != ' ') {
          throw notAnAmount();
        }
        sign = unit;
      } else if (unit != ' ') {
        first = Math.min(first, i);
        last = i + 1;
      }
    }
    if (first < last) {
      String currency = text.substring(first, last);
      if (!SYMBOLS.contains(currency) && !CODES.contains(currency.toUpperCase(Locale.ROOT))) {
        throw notAnAmount();
      }
    }
    return sign;
  }

  private static BigDecimal number(String text, int start, int end, NumberStyle style) {
    int point = end;
    int digits = 0;
    int scale = 0;
    long unscaled = 0;
    for (int i = start; i < end; i++) {
      char unit = text.charAt(i);
      if (isDigit(unit)) {
        digits++;
        scale += point < end ? 1 : 0;
        unscaled = unscaled * 10 + (unit - '0');
      } else if (!isPoint(unit) && unit != '\'' && unit != ' ') {
        throw notAnAmount();
      } else if (unit == style.point && point == end) {
        point = i;
      }
    }
    if ((point < end && scale != end - point - 1)
        || (digits - scale != point - start && !isGrouped(text, start, point, style))) {
      throw new DataFault(
          "the amount's separators do not follow the form "
              + style.format(new BigDecimal("1250.00"))
              + ". Give parse_currency the locale that it was written in, such as 'de' or 'en'");
    }
    return digits <= LONG_DIGITS
        ? BigDecimal.valueOf(unscaled, scale)
        : new BigDecimal(new BigInteger(text.substring(start, end).replaceAll("\\D", "")), scale);
  }

  /**
   * Groups of three, or India's groups of two before the last, all with one separator. Spaces and
   * apostrophes group digits in any locale, since they can mean nothing else.
   */
  private static boolean isGrouped(String text, int start, int end, NumberStyle style) {
    if (end - start < 5 || !isDigit(text.charAt(start)) || text.charAt(start) == '0') {
      return false;
    }
    char separator = text.charAt(end - 4);
    return (separator == style.grouping || separator == ' ' || separator == '\'')
        && (hasGroups(text, start, end, separator, 3)
            || (separator == ',' && hasGroups(text, start, end, separator, 2)));
  }

  private static boolean hasGroups(String text, int start, int end, char separator, int size) {
    int next = end - 4;
    for (int i = end - 1; i >= start; i--) {
      if (i == next ? text.charAt(i) != separator : !isDigit(text.charAt(i))) {
        return false;
      }
      next -= i == next ? size + 1 : 0;
    }
    return true;
  }

  private static DataFault notAnAmount() {
    return new DataFault(
        "the text is not an amount of money. It may hold only a number, a sign or parentheses, and a currency's symbol or code. Clean it first, or use try");
  }
}
