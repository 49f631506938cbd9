package io.rowsmith.workbench.scan;

import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The table or object that a field belongs to, which tells {@code patients.name} from {@code
 * products.name}.
 *
 * @param words its name, without the neutral words at the end
 */
record Owner(List<String> words, DataSubject subject) {
  static final Owner NONE = new Owner(List.of(), DataSubject.UNKNOWN);

  private static final Set<PersonalData> SIGNS_OF_PEOPLE =
      EnumSet.of(
          PersonalData.EMAIL,
          PersonalData.PHONE,
          PersonalData.BIRTH_DATE,
          PersonalData.NATIONAL_ID,
          PersonalData.PASSPORT);

  /** What a row is about. */
  enum DataSubject {
    PEOPLE,
    CORRESPONDENCE,
    THINGS,
    PLACES,
    UNKNOWN;

    /** The subject that the last word of a name gives. */
    static DataSubject of(List<String> words) {
      if (WordList.PERSON.ends(words)) {
        return PEOPLE;
      } else if (WordList.CORRESPONDENCE.ends(words)) {
        return CORRESPONDENCE;
      } else if (WordList.PLACE.ends(words)) {
        return PLACES;
      }
      return WordList.THING.ends(words) ? THINGS : UNKNOWN;
    }

    boolean isImpersonal() {
      return this == THINGS || this == PLACES;
    }
  }

  /** The owner of the members of a table or object that has this name and lies within this one. */
  Owner enter(List<String> name, Stream<List<String>> members) {
    List<String> core = withoutNeutralEnd(name);
    Owner named = core.isEmpty() ? this : new Owner(core, DataSubject.of(core));
    boolean ofPeople = named.subject == DataSubject.UNKNOWN && members.anyMatch(named::showsPeople);
    return ofPeople ? new Owner(named.words, DataSubject.PEOPLE) : named;
  }

  private boolean showsPeople(List<String> member) {
    NameClue clue = NameClue.of(member, this);
    return WordList.TRAIT.ends(member)
        || (clue != null && clue.isEnough() && SIGNS_OF_PEOPLE.contains(clue.kind()));
  }

  /** Whether a note here is likely to be by or about a person. */
  boolean hasPersonalNotes() {
    return subject == DataSubject.CORRESPONDENCE
        || (subject == DataSubject.UNKNOWN && WordList.PERSON.hasAny(words));
  }

  static List<String> withoutNeutralEnd(List<String> words) {
    int end = words.size();
    while (end > 0
        && WordList.NEUTRAL.has(words.get(end - 1))
        && !WordList.THING.has(words.get(end - 1))
        && !WordList.PERSON.ends(words.subList(0, end))) {
      end--;
    }
    return words.subList(0, end);
  }
}
