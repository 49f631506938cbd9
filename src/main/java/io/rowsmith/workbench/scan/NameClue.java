package io.rowsmith.workbench.scan;

import io.rowsmith.workbench.scan.Owner.DataSubject;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a field's name says that it holds.
 *
 * @param term the entry of the word lists that says so
 */
record NameClue(PersonalData kind, Strength strength, String term) {
  private static final int LONGEST_TERM = 3;

  /** In rising order. */
  enum Strength {
    /** Counts only with values that fit. */
    POSSIBLE,
    /** Counts unless there are values and they do not fit. */
    LIKELY,
    ENOUGH
  }

  /** A term among the words. A harmless one has no kind. */
  private record Match(int start, int end, @Nullable PersonalData kind, boolean enough) {
    boolean covers(Match other) {
      return start <= other.start && other.end <= end && end - start > other.end - other.start;
    }
  }

  boolean isEnough() {
    return strength == Strength.ENOUGH;
  }

  static @Nullable NameClue of(List<String> name, Owner owner) {
    List<String> words = completed(name, owner);
    List<NameClue> clues = terms(words, owner);
    if (!words.isEmpty() && Owner.withoutNeutralEnd(words).isEmpty()) {
      // A name such as "number" or "line1" takes its meaning from "phones" or "address".
      terms(NameWords.join(owner.words(), words), owner).stream()
          .filter(clue -> clue.kind != PersonalData.FREE_TEXT || !words.contains("number"))
          .map(clue -> clue.isEnough() ? clue.with(Strength.LIKELY) : clue)
          .forEach(clues::add);
    }
    NameClue person = person(words, owner);
    if (person != null) {
      clues.add(person);
    }
    // Of equals the last wins, since it is the noun in a name such as "email_token".
    return clues.stream()
        .sorted(Comparator.comparing(NameClue::strength))
        .reduce((earlier, later) -> later)
        .orElse(null);
  }

  /** Reads "address" in a table of emails or wallets as the term that the two words make. */
  private static List<String> completed(List<String> name, Owner owner) {
    if (name.size() != 1 || owner.words().isEmpty()) {
      return name;
    }
    List<String> both = List.of(owner.words().get(owner.words().size() - 1), name.get(0));
    return matches(both).stream().anyMatch(match -> match.end - match.start == 2) ? both : name;
  }

  private NameClue with(Strength other) {
    return new NameClue(kind, other, term);
  }

  private static List<NameClue> terms(List<String> words, Owner owner) {
    List<NameClue> clues = new ArrayList<>();
    List<Match> matches = isQuestion(words) ? List.of() : matches(words);
    for (Match match : matches) {
      PersonalData kind = match.kind;
      List<String> before = words.subList(0, match.start);
      List<String> after = words.subList(match.end, words.size());
      if (kind == null
          || WordList.ATTRIBUTE.hasAny(after)
          || matches.stream().anyMatch(other -> other.covers(match))
          || (kind == PersonalData.LOCATION
              && (owner.subject() == DataSubject.PLACES || WordList.PLACE.hasAny(before)))) {
        continue;
      }
      String term = String.join(" ", words.subList(match.start, match.end));
      boolean isNoun =
          after.stream().allMatch(word -> WordList.NEUTRAL.has(word) || WordList.PERSON.has(word));
      if (match.enough) {
        clues.add(new NameClue(kind, isNoun ? Strength.ENOUGH : Strength.LIKELY, term));
      } else if (isNoun && (kind != PersonalData.NAME || words.size() == match.end - match.start)) {
        DataSubject subject =
            DataSubject.of(before) == DataSubject.UNKNOWN
                ? owner.subject()
                : DataSubject.of(before);
        boolean likely =
            subject == DataSubject.PEOPLE
                || (kind == PersonalData.FREE_TEXT
                    && !subject.isImpersonal()
                    && (subject == DataSubject.CORRESPONDENCE || owner.hasPersonalNotes()))
                || (kind == PersonalData.LOCATION && term.matches("lat|lon|lng|gps"));
        // Where a person is, or what they do, is more often told in words than in degrees.
        likely &= !term.matches("location|position|long");
        clues.add(new NameClue(kind, likely ? Strength.LIKELY : Strength.POSSIBLE, term));
      }
    }
    return clues;
  }

  private static boolean isQuestion(List<String> words) {
    return words.size() > 1
        && (WordList.QUESTION.has(words.get(0))
            || WordList.QUESTION.has(words.get(0) + " " + words.get(1)));
  }

  private static List<Match> matches(List<String> words) {
    List<Match> matches = new ArrayList<>();
    for (int end = 1; end <= words.size(); end++) {
      for (int start = Math.max(0, end - LONGEST_TERM); start < end; start++) {
        String term = String.join(" ", words.subList(start, end));
        if (WordList.HARMLESS.has(term)) {
          matches.add(new Match(start, end, null, true));
        }
        for (PersonalData kind : PersonalData.values()) {
          boolean enough = WordList.terms(kind, true).contains(term);
          if (enough || WordList.terms(kind, false).contains(term)) {
            matches.add(new Match(start, end, kind, enough));
          }
        }
      }
    }
    return matches;
  }

  /** Judges "name" by whose name it is, and a role such as "author" that stands for one. */
  private static @Nullable NameClue person(List<String> words, Owner owner) {
    List<String> core = Owner.withoutNeutralEnd(words);
    if (isQuestion(words) || core.isEmpty()) {
      return null;
    }
    String last = core.get(core.size() - 1);
    if (!last.equals("name")) {
      if (!WordList.PERSON.ends(core) || words.contains("number")) {
        return null;
      } else if (core.get(0).equals("name")) {
        return new NameClue(PersonalData.NAME, Strength.LIKELY, "name");
      }
      String role = WordList.PERSON.has(last) ? last : core.get(core.size() - 2) + " " + last;
      return new NameClue(
          PersonalData.NAME, WordList.NAMED.has(role) ? Strength.LIKELY : Strength.POSSIBLE, role);
    }
    List<String> whose = Owner.withoutNeutralEnd(core.subList(0, core.size() - 1));
    DataSubject subject = whose.isEmpty() ? owner.subject() : DataSubject.of(whose);
    if (subject == DataSubject.PEOPLE) {
      return new NameClue(PersonalData.NAME, Strength.LIKELY, "name");
    } else if (whose.isEmpty() && words.contains("full") && !subject.isImpersonal()) {
      return new NameClue(PersonalData.NAME, Strength.LIKELY, "full name");
    }
    return null;
  }
}
