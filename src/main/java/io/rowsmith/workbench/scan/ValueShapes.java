package io.rowsmith.workbench.scan;

import com.google.i18n.phonenumbers.NumberParseException;
import com.google.i18n.phonenumbers.PhoneNumberUtil;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.validator.routines.CreditCardValidator;
import org.apache.commons.validator.routines.CreditCardValidator.CreditCardRange;
import org.apache.commons.validator.routines.DomainValidator;
import org.apache.commons.validator.routines.IBANValidator;
import org.apache.commons.validator.routines.InetAddressValidator;
import org.apache.commons.validator.routines.checkdigit.EAN13CheckDigit;
import org.apache.commons.validator.routines.checkdigit.LuhnCheckDigit;
import org.apache.commons.validator.routines.checkdigit.VerhoeffCheckDigit;

/** Recognises one whole value. No pattern here is given more than {@link #LONGEST} characters. */
final class ValueShapes {
  static final int LONGEST = 200;

  private static final Pattern EMAIL =
      Pattern.compile("[\\p{L}\\d._%+'=-]++@(?:[\\p{L}\\d_-]++\\.)++(\\p{L}{2,})");
  private static final List<String> PRIVATE_DOMAINS =
      List.of("test", "example", "invalid", "local", "internal", "corp", "lan");

  private static final Pattern PHONE =
      Pattern.compile("\\+?[\\d ()./-]{7,24}(?: ?(?:x|ext\\.?) ?\\d{1,6})?");
  private static final Pattern AMERICAN_PHONE =
      Pattern.compile("(?:1[ .-])?(?:\\(\\d{3}\\) ?|\\d{3}[ .-])\\d{3}[ .-]\\d{4}(?: ?[xe].*)?");
  private static final Pattern TRUNK_PHONE =
      Pattern.compile("\\(?0[1-9]\\d{0,4}\\)?[ ./-][\\d .-]{6,}");
  private static final List<String> TRUNK_REGIONS =
      List.of("GB", "DE", "FR", "NL", "AU", "IN", "JP");
  private static final Pattern DECIMAL_OR_DATE =
      Pattern.compile(
          "[+-]?\\d++\\.\\d++|\\d{1,4}[./-]\\d\\d?[./-](?:\\d\\d?|(?:19|20)\\d\\d)(?: .*)?");

  private static final Pattern CARD = Pattern.compile("\\d(?:[ -]?\\d){12,18}");
  private static final CreditCardValidator CARDS =
      new CreditCardValidator(
          new CreditCardRange[] {
            new CreditCardRange("4", null, new int[] {16, 19}),
            new CreditCardRange("51", "55", 16, 16),
            new CreditCardRange("2200", "2720", 16, 16),
            new CreditCardRange("30", "39", 14, 16),
            new CreditCardRange("60", "65", 16, 19)
          });
  private static final Pattern IBAN = Pattern.compile("[A-Za-z]{2}\\d\\d[A-Za-z\\d ]{11,40}");

  /** The layouts of the United States, Britain, Brazil, Italy and India's tax number. */
  private static final Pattern NATIONAL_ID =
      Pattern.compile(
          "(?!000)\\d{3}-(?!00)\\d\\d-(?!0000)\\d{4}"
              + "|[A-CEGHJ-TW-Z]{2} ?\\d\\d ?\\d\\d ?\\d\\d ?[A-D]"
              + "|\\d{3}\\.\\d{3}\\.\\d{3}-\\d\\d"
              + "|[A-Z]{6}\\d\\d[A-EHLMPRST]\\d\\d[A-Z]\\d{3}[A-Z]"
              + "|[A-Z]{3}P[A-Z]\\d{4}[A-Z]");

  private static final Pattern CANADIAN_OR_SWEDISH_ID =
      Pattern.compile("\\d{3}[ -]\\d{3}[ -]\\d{3}|\\d\\d[01]\\d[0-3]\\d-\\d{4}");
  private static final Pattern AADHAAR = Pattern.compile("[2-9]\\d{3} \\d{4} \\d{4}");
  private static final Pattern SWISS_ID = Pattern.compile("756\\.\\d{4}\\.\\d{4}\\.\\d\\d");

  private static final Pattern IP =
      Pattern.compile("((?=.*[.:])[\\da-fA-F.:]{7,45})(?:/\\d{1,3})?");
  private static final Pattern POSTCODE =
      Pattern.compile("[A-Z]{1,2}\\d[A-Z\\d]? \\d[A-Z]{2}|[A-Z]\\d[A-Z] \\d[A-Z]\\d");
  private static final Pattern POINT =
      Pattern.compile(
          "(?i)[(\\[]?-?\\d\\d?\\.\\d{3,}, ?-?1?\\d\\d?\\.\\d{3,}[)\\]]?"
              + "|(?:SRID=\\d+;)?POINT ?\\(-?\\d{1,3}\\.\\d{3,} -?\\d{1,3}\\.\\d{3,}\\)");
  private static final Pattern DEGREES = Pattern.compile("[+-]?(?:1[0-7]\\d|\\d\\d?)\\.\\d{2,}");

  /** How password hashes, web tokens, private keys and well-known API keys begin. */
  static final Pattern SECRET =
      Pattern.compile(
          "\\$(?:2[abxy]?|argon2(?:id|i|d)|scrypt|pbkdf2[\\w-]{0,9}|[156yPH])\\$[\\w./$=,+]{16}"
              + "|pbkdf2[_:]sha\\d|eyJ[\\w-]{10}|-----BEGIN [A-Z ]{0,12}PRIVATE KEY"
              + "|(?:[sr]k_(?:live|test)_|gh[opsu]_|github_pat_|glpat-|xox[abps]-|AIza)[\\w-]{12}"
              + "|AKIA[A-Z\\d]{16}|Bearer [\\w.~+/-]{16}"
              + "|[a-z][a-z+:]{1,20}://[^\\s:/@]{0,64}:[^\\s/@]{1,64}@");

  private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{M}]++");
  private static final Pattern NAME = Pattern.compile("\\p{L}[\\p{L}\\p{M} .,'’/&-]*+");
  private static final Pattern NUMBER_AT_AN_END =
      Pattern.compile("^\\d{1,6}\\p{L}?,? |[ ,]\\d{1,5}\\p{L}?(?:,|$)");
  private static final Pattern STREET_COMPOUND =
      Pattern.compile(".{3,}(?:strasse|str|weg|gasse|platz|straat|laan|gatan|vagen|vej|veien)");

  private ValueShapes() {}

  /** Whether the value shows by itself that it is of this kind. */
  static boolean is(PersonalData kind, String text) {
    return switch (kind) {
      case EMAIL -> isEmail(text);
      case PHONE -> isPhone(text);
      case CARD -> CARD.matcher(text).matches() && CARDS.isValid(digits(text));
      case BANK_ACCOUNT -> IBAN.matcher(text).matches() && isIban(text);
      case NATIONAL_ID -> isNationalId(text);
      case IP_ADDRESS -> isIpAddress(text);
      case POSTCODE -> POSTCODE.matcher(text).matches();
      case LOCATION -> POINT.matcher(text).matches();
      case SECRET -> SECRET.matcher(text).lookingAt();
      case ADDRESS -> isAddress(text);
      case NAME -> isName(text);
      case BIRTH_DATE, PASSPORT, FREE_TEXT -> false;
    };
  }

  /** Whether the value could be of this kind, if the column's name says that it is. */
  static boolean fits(PersonalData kind, String text) {
    long digits = text.chars().filter(Character::isDigit).count();
    boolean letters = text.chars().anyMatch(Character::isLetter);
    boolean spaced = text.indexOf(' ') >= 0;
    return switch (kind) {
      case EMAIL -> text.indexOf('@') > 0;
      case PHONE ->
          digits >= 7 && PHONE.matcher(text).matches() && !DECIMAL_OR_DATE.matcher(text).matches();
      case CARD -> CARD.matcher(text).matches();
      case BANK_ACCOUNT, NATIONAL_ID, PASSPORT ->
          digits >= 5 && text.length() <= 42 && !DECIMAL_OR_DATE.matcher(text).matches();
      case IP_ADDRESS -> IP.matcher(text).matches();
      case POSTCODE -> digits > 0 && text.length() >= 3 && text.length() <= 10;
      case LOCATION -> DEGREES.matcher(text).matches();
      case SECRET -> !spaced && text.length() >= 3 && !DECIMAL_OR_DATE.matcher(text).matches();
      case ADDRESS -> letters && spaced;
      case NAME -> letters && digits < 8 && !WordList.COMPANY.ends(words(text));
      case BIRTH_DATE -> digits >= 4;
      case FREE_TEXT -> letters && spaced;
    };
  }

  private static boolean isEmail(String text) {
    Matcher email = EMAIL.matcher(text);
    // The top-level domain tells an address from a file such as logo@2x.png.
    return email.matches()
        && (DomainValidator.getInstance().isValidTld(email.group(1))
            || PRIVATE_DOMAINS.contains(email.group(1)));
  }

  /** Bare digits never count, since nearly any number is a phone number somewhere. */
  private static boolean isPhone(String text) {
    if (!fits(PersonalData.PHONE, text)) {
      return false;
    } else if (text.startsWith("+")) {
      return isPhoneIn("ZZ", text);
    }
    return AMERICAN_PHONE.matcher(text).matches()
        || (TRUNK_PHONE.matcher(text).matches()
            && digits(text).length() >= 10
            && TRUNK_REGIONS.stream().anyMatch(region -> isPhoneIn(region, text)));
  }

  private static boolean isPhoneIn(String region, String text) {
    PhoneNumberUtil phones = PhoneNumberUtil.getInstance();
    try {
      var number = phones.parse(text, region);
      return text.startsWith("+") ? phones.isPossibleNumber(number) : phones.isValidNumber(number);
    } catch (NumberParseException notAPhone) {
      return false;
    }
  }

  private static boolean isIban(String text) {
    return IBANValidator.getInstance().isValid(text.replace(" ", "").toUpperCase(Locale.ROOT));
  }

  private static boolean isNationalId(String text) {
    return NATIONAL_ID.matcher(text).matches()
        || (CANADIAN_OR_SWEDISH_ID.matcher(text).matches()
            && LuhnCheckDigit.LUHN_CHECK_DIGIT.isValid(digits(text)))
        || (AADHAAR.matcher(text).matches()
            && VerhoeffCheckDigit.VERHOEFF_CHECK_DIGIT.isValid(digits(text)))
        || (SWISS_ID.matcher(text).matches()
            && EAN13CheckDigit.EAN13_CHECK_DIGIT.isValid(digits(text)));
  }

  private static boolean isIpAddress(String text) {
    Matcher address = IP.matcher(text);
    return address.matches()
        && !text.startsWith("127.")
        && !text.startsWith("0.")
        && InetAddressValidator.getInstance().isValid(address.group(1));
  }

  /** A house number, and near the start a word for a street. */
  private static boolean isAddress(String text) {
    if (!NUMBER_AT_AN_END.matcher(text).find()) {
      return false;
    }
    List<String> words = words(text);
    return words.size() <= 14
        && words.stream()
            .limit(5)
            .anyMatch(
                word ->
                    (words.size() > 1 && WordList.STREET.has(word))
                        || STREET_COMPOUND.matcher(word).matches());
  }

  /** A few words, with a common given name first, or after a title or a family name and comma. */
  private static boolean isName(String text) {
    if (!NAME.matcher(text).matches()) {
      return false;
    }
    List<String> words = words(text);
    boolean second =
        words.size() > 1 && (text.contains(",") || words.get(0).matches("mrs?|ms|miss|dr"));
    return words.size() <= 4
        && !WordList.COMPANY.ends(words)
        && (WordList.GIVEN.has(words.get(0)) || (second && WordList.GIVEN.has(words.get(1))));
  }

  /** Whether the value is written as a full name is, whichever names it has. */
  static boolean isCapitalisedName(String text) {
    return NAME.matcher(text).matches()
        && WORD.matcher(text)
                .results()
                .filter(word -> Character.isUpperCase(word.group().charAt(0)))
                .count()
            > 1
        && fits(PersonalData.NAME, text);
  }

  static List<String> words(String text) {
    return WORD.matcher(WordList.fold(text)).results().map(word -> word.group()).toList();
  }

  private static String digits(String text) {
    return text.replaceAll("\\D", "");
  }
}
