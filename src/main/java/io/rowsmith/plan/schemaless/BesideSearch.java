package io.rowsmith.plan.schemaless;

import io.rowsmith.plan.Frame;
import io.rowsmith.plan.schemaless.KeySurvey.Interest;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Looks among the entries of a map, as earlier rules have left it, for a name like a column's. */
public final class BesideSearch {
  private final KeySurvey survey;
  private final Interest interest;
  private final NameHistory history;
  private final Predicate<String> resembles;
  private final Predicate<String> wanted;

  /** The edits of such names, picked out when a row is first searched. */
  private volatile @Nullable NameHistory alike;

  public BesideSearch(
      KeySurvey survey, Interest interest, NameHistory history, Predicate<String> resembles) {
    this.survey = survey;
    this.interest = interest;
    this.history = history;
    this.resembles = resembles;
    Predicate<String> remembered = NameMemo.of(resembles);
    this.wanted = name -> survey.isWanted(interest, name) && remembered.test(name);
    survey.want(interest, resembles);
  }

  /** The first such name, or null. The map is given as it came in. */
  public @Nullable String find(@Nullable Object map, Frame frame) {
    NameHistory known = alike;
    if (known == null) {
      known = history.only(resembles);
      alike = known;
    }
    Object suspect = survey.holding(interest, map, frame);
    if (suspect == null && known.equals(NameHistory.NONE)) {
      return null;
    }
    List<String> found = new ArrayList<>();
    known.forEach(suspect, frame, wanted, (name, value) -> found.add(name));
    return found.isEmpty() ? null : found.get(0);
  }
}
