package io.rowsmith.workbench.scan;

import static io.rowsmith.workbench.scan.PersonalData.ADDRESS;
import static io.rowsmith.workbench.scan.PersonalData.BANK_ACCOUNT;
import static io.rowsmith.workbench.scan.PersonalData.BIRTH_DATE;
import static io.rowsmith.workbench.scan.PersonalData.CARD;
import static io.rowsmith.workbench.scan.PersonalData.EMAIL;
import static io.rowsmith.workbench.scan.PersonalData.FREE_TEXT;
import static io.rowsmith.workbench.scan.PersonalData.IP_ADDRESS;
import static io.rowsmith.workbench.scan.PersonalData.LOCATION;
import static io.rowsmith.workbench.scan.PersonalData.NAME;
import static io.rowsmith.workbench.scan.PersonalData.NATIONAL_ID;
import static io.rowsmith.workbench.scan.PersonalData.PHONE;
import static io.rowsmith.workbench.scan.PersonalData.POSTCODE;
import static io.rowsmith.workbench.scan.PersonalData.SECRET;
import static java.util.stream.Collectors.joining;

import io.rowsmith.type.Kind;
import io.rowsmith.type.Type;
import io.rowsmith.workbench.scan.ColumnFinding.Confidence;
import io.rowsmith.workbench.scan.NameClue.Strength;
import io.rowsmith.workbench.scan.Owner.DataSubject;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** All that is known of one field, and how it is weighed. */
record Evidence(List<String> words, Owner owner, Type type, ValueCounts values) {
  /** The kinds that values can show, those least often matched by chance first. */
  private static final List<PersonalData> VISIBLE =
      List.of(
          EMAIL,
          BANK_ACCOUNT,
          SECRET,
          CARD,
          NATIONAL_ID,
          IP_ADDRESS,
          LOCATION,
          PHONE,
          POSTCODE,
          ADDRESS,
          NAME);

  private static final int ENOUGH_VALUES = 5;

  Optional<Verdict> weigh() {
    if (type.kind() == Kind.BOOLEAN || values.onlyFlags()) {
      return Optional.empty();
    }
    Optional<NameClue> clue =
        Optional.ofNullable(NameClue.of(words, owner)).filter(named -> canHold(named.kind()));
    Optional<Verdict> byName = clue.flatMap(this::byName);
    Optional<Verdict> byValues = byValues();
    if (byName.isEmpty() || byName.get().confidence() == Confidence.LOW) {
      return byValues.or(this::byMentions).or(() -> byName).or(this::byFewValues);
    }
    // Values that prove another kind overrule the name: an "address" may be an IP address.
    return byValues
        .filter(
            found ->
                values.recognised(found.kind()) > values.fitting(byName.get().kind())
                    || (byName.get().kind() == NAME && found.kind() == EMAIL))
        .or(() -> byName);
  }

  private boolean canHold(PersonalData kind) {
    if (type.isTemporal() || values.onlyDates()) {
      return kind == BIRTH_DATE;
    }
    boolean small = type.kind() == Kind.INT8 || type.kind() == Kind.INT16;
    boolean fraction = type.isFloat() || (type.kind() == Kind.DECIMAL && type.scale() > 0);
    return switch (kind) {
      case NAME, EMAIL, FREE_TEXT -> !type.isNumber() && !values.noLetters();
      case ADDRESS -> words.contains("number") || (!type.isNumber() && !values.noLetters());
      case LOCATION -> !small;
      case BIRTH_DATE, POSTCODE -> type.kind() != Kind.INT8;
      case SECRET ->
          !(type.isNumber() || values.noLetters()) || !(fraction || words.contains("token"));
      default -> !small && (!fraction || values.fitting(kind) > 0);
    };
  }

  private Optional<Verdict> byName(NameClue clue) {
    PersonalData kind = clue.kind();
    String name =
        kind == FREE_TEXT
            ? "the name has \"" + clue.term() + "\""
            : "the name suggests " + kind.withArticle() + " (\"" + clue.term() + "\")";
    boolean possible = clue.strength() == Strength.POSSIBLE;
    if (kind == FREE_TEXT) {
      return possible || (values.total() > 0 && values.fitting(kind) == 0)
          ? Optional.empty()
          : verdict(kind, Confidence.LOW, name + ", and the text is by or about people");
    } else if (values.total() == 0) {
      return possible
          ? Optional.empty()
          : verdict(
              kind,
              clue.isEnough() ? Confidence.MEDIUM : Confidence.LOW,
              name + ", and there were no values to check");
    }
    // A role such as "owner" holds a code or a login as often as a name.
    boolean strict = kind == NAME && (possible || WordList.PERSON.has(clue.term()));
    long fitting = strict ? values.capitalisedNames() : values.fitting(kind);
    if (isShare(fitting, 50)) {
      boolean sure = clue.isEnough() || isRecognised(kind);
      return verdict(
          kind,
          sure ? Confidence.HIGH : Confidence.MEDIUM,
          name + ", and " + share(fitting) + " fit");
    }
    return clue.isEnough()
        ? verdict(kind, Confidence.LOW, name + ", though only " + share(fitting) + " fit")
        : Optional.empty();
  }

  private Optional<Verdict> byValues() {
    return VISIBLE.stream()
        .filter(kind -> isRecognised(kind) && !isExplained(kind))
        .findFirst()
        .flatMap(
            kind ->
                verdict(
                    kind,
                    values.total() >= ENOUGH_VALUES && kind != NAME
                        ? Confidence.HIGH
                        : Confidence.MEDIUM,
                    lookLike(kind)));
  }

  /** The list of given names is short, and one number in ten passes a card's checksum. */
  private boolean isRecognised(PersonalData kind) {
    return isShare(values.recognised(kind), kind == NAME ? 30 : kind == CARD ? 70 : 50);
  }

  /** Whether the field's name gives a harmless reason for values of this shape. */
  private boolean isExplained(PersonalData kind) {
    List<String> core = Owner.withoutNeutralEnd(words);
    boolean isName = !core.isEmpty() && core.get(core.size() - 1).equals("name");
    List<String> whose = isName ? core.subList(0, core.size() - 1) : core;
    return switch (kind) {
      case NAME -> (whose.isEmpty() ? owner.subject() : DataSubject.of(whose)).isImpersonal();
      case LOCATION -> owner.subject() == DataSubject.PLACES;
      case CARD, PHONE, NATIONAL_ID, IP_ADDRESS, POSTCODE -> {
        List<String> numbered =
            WordList.ATTRIBUTE.ends(core) && !WordList.NUMBERED.ends(core)
                ? core.subList(0, core.size() - 1)
                : core;
        yield WordList.NUMBERED.ends(numbered.isEmpty() ? owner.words() : numbered)
            && !words.contains("data")
            && !words.contains("value");
      }
      default -> false;
    };
  }

  private Optional<Verdict> byMentions() {
    List<PersonalData> kinds =
        Stream.of(PersonalData.values())
            .filter(kind -> values.mentioning(kind) > 0)
            // Titles and descriptions of things have names and streets in them by chance.
            .filter(
                kind ->
                    (kind != NAME && kind != ADDRESS)
                        || (isShare(values.mentioning(kind), 5)
                            && !isExplained(NAME)
                            && !(owner.subject().isImpersonal() && !isNote())))
            .toList();
    if (kinds.isEmpty()) {
      return Optional.empty();
    }
    return verdict(
        FREE_TEXT,
        kinds.equals(List.of(NAME)) ? Confidence.LOW : Confidence.HIGH,
        kinds.stream()
            .map(kind -> kind.withArticle() + " in " + share(values.mentioning(kind)))
            .collect(joining(", ", "the text holds ", "")));
  }

  private boolean isNote() {
    return words.stream().anyMatch(WordList.terms(FREE_TEXT, false)::contains);
  }

  /**
   * A few values among others, as in a table of settings. Most values of the same general shape
   * must pass, or the few did so by chance.
   */
  private Optional<Verdict> byFewValues() {
    return VISIBLE.subList(0, VISIBLE.indexOf(POSTCODE)).stream()
        .filter(kind -> values.recognised(kind) > 0 && !isExplained(kind))
        .filter(
            kind ->
                VISIBLE.indexOf(kind) < VISIBLE.indexOf(CARD)
                    || values.recognised(kind) * 2 > values.fitting(kind))
        .findFirst()
        .flatMap(kind -> verdict(kind, Confidence.LOW, lookLike(kind)));
  }

  private boolean isShare(long count, int percent) {
    return count > 0 && count * 100 >= values.total() * percent;
  }

  private String lookLike(PersonalData kind) {
    return share(values.recognised(kind)) + " look like " + kind.withArticle();
  }

  private String share(long count) {
    return count + " of " + values.total() + " values";
  }

  private static Optional<Verdict> verdict(
      PersonalData kind, Confidence confidence, String reason) {
    return Optional.of(new Verdict(kind, confidence, reason));
  }
}
