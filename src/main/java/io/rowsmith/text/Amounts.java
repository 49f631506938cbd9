package io.rowsmith.text;

import io.rowsmith.error.DataFault;
import io.rowsmith.type.WhiteSpace;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads amounts of money. Whatever could mean another amount, such as 5K or 1,25, is refused. */
public final class Amounts {
  /** Also keeps the JDK's backtracking patterns harmless. */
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
  private static final Pattern SYMBOL =
      Pattern.compile(
          "(US|CA|C|AU|A|NZ|HK|SG|S|NT|MX|R)?\\$(US|CA)?|(CN|JP)?¥|[£¤฿֏৳\u20A0-\u20C0＄￡￥￦円元]"
              + "|(kr|Kr|Fr|Rs|Rp|руб)\\.?|zł|Kč|Ft|lei|RM|R|TL");

  /**
   * What stands before the number, the number, and what follows. The dot of "Rs.50" is no point.
   */
  private static final Pattern PARTS =
      Pattern.compile("(\\D*?)((?:(?<!\\p{L})[.,])?\\d(?:[\\d.,' ]*\\d)?)(\\D*)");

  /** Groups of three, or India's groups of two before the last, all with one separator. */
  private static final Pattern GROUPED =
      Pattern.compile("[1-9]\\d{0,2}(\\D)(?:\\d{3}\\1)*\\d{3}|[1-9]\\d?(,)(?:\\d{2},)+\\d{3}");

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
    Matcher parts = PARTS.matcher(Normalization.space(bare).replace('−', '-').replace('’', '\''));
    if (!parts.matches()) {
      throw notAnAmount();
    }
    boolean negative = isNegative(parts.group(1), parts.group(3));
    BigDecimal amount = number(parts.group(2), style);
    return negative ? amount.negate() : amount;
  }

  private static boolean isNegative(String before, String after) {
    String signs = (before + "0" + after).replaceAll("[^-+()0]", "");
    for (String affix : List.of(before, after)) {
      String currency = affix.replaceAll("^[-+() ]+|[-+() ]+$", "");
      if (!currency.isEmpty()
          && !CODES.contains(currency.toUpperCase(Locale.ROOT))
          && !SYMBOL.matcher(currency).matches()) {
        throw notAnAmount();
      }
    }
    return switch (signs) {
      case "0", "+0", "0+" -> false;
      case "-0", "0-", "(0)" -> true;
      default -> throw notAnAmount();
    };
  }

  private static BigDecimal number(String text, NumberStyle style) {
    int point = text.indexOf(style.point);
    String whole = point < 0 ? text : text.substring(0, point);
    String fraction = point < 0 ? "" : text.substring(point + 1);
    if (!isDigits(fraction) || !(isDigits(whole) || isGrouped(whole, style))) {
      throw new DataFault(
          "the amount's separators do not follow the form "
              + style.format(new BigDecimal("1250.00"))
              + ". Give parse_currency the locale that it was written in, such as 'de' or 'en'");
    }
    return new BigDecimal(whole.replaceAll("\\D", "") + "." + fraction);
  }

  private static boolean isDigits(String text) {
    return text.chars().allMatch(character -> character >= '0' && character <= '9');
  }

  /** Spaces and apostrophes group digits in any locale, since they can mean nothing else. */
  private static boolean isGrouped(String whole, NumberStyle style) {
    return GROUPED.matcher(whole).matches()
        && (whole.indexOf(style.grouping) >= 0 || whole.contains(" ") || whole.contains("'"));
  }

  private static DataFault notAnAmount() {
    return new DataFault(
        "the text is not an amount of money. It may hold only a number, a sign or parentheses, and a currency's symbol or code. Clean it first, or use try");
  }
}
