package io.rowsmith.plan.schemaless;

import io.rowsmith.plan.Accessor;
import io.rowsmith.plan.Frame;
import io.rowsmith.type.Limits;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One look at a map's keys on behalf of all the checks of a plan. Each check says beforehand which
 * names would interest it, and searches a row itself only if the survey has met such a name.
 */
public final class KeySurvey {
  /** Why a name is of interest. A name that is common for one reason then slows no other check. */
  public enum Interest {
    /** It may be meant by a column that a rule reads and a row lacks. */
    MISSPELT,
    /** It may be meant by a column that a rule adds, or that a glob does not find. */
    LEFT_OVER,
    /** It is a copy of a column. */
    COPY;

    private int bit() {
      return 1 << ordinal();
    }
  }

  private static final int REMEMBERED_POSITIONS = 256;

  private final Wishes keys = new Wishes();
  private final Wishes innerKeys = new Wishes();

  /** Holds the {@link SurveyedMap} for the image's last map. */
  private final int slot;

  /**
   * The verdict on the key that last came at each position, since most rows have the very same keys
   * in the same order. It needs no lock: a verdict is immutable, and is checked before it is used.
   */
  private final @Nullable JudgedKey[] recent = new JudgedKey[REMEMBERED_POSITIONS];

  private record JudgedKey(String key, int interests) {}

  private record SurveyedMap(Map<?, ?> map, int interests) {}

  private record WantedNames(Interest interest, Predicate<String> names) {}

  private static final class Wishes {
    private final List<WantedNames> wanted = new ArrayList<>();
    private final NameMemo<JudgedKey> verdicts = new NameMemo<>(this::judge);

    private JudgedKey judge(String key) {
      int interests = 0;
      for (WantedNames one : wanted) {
        int bit = one.interest.bit();
        interests |= (interests & bit) == 0 && one.names.test(key) ? bit : 0;
      }
      return new JudgedKey(key, interests);
    }
  }

  public KeySurvey(Accessor.Slot slot) {
    this.slot = slot.index();
  }

  /** Has it look for some names among a map's own keys. Call it while the plan is bound. */
  public void want(Interest interest, Predicate<String> names) {
    keys.wanted.add(new WantedNames(interest, names));
  }

  /** Has it look for some names in the objects and arrays that a map holds. */
  void wantInside(Interest interest, Predicate<String> names) {
    innerKeys.wanted.add(new WantedNames(interest, names));
  }

  boolean isWanted(Interest interest, String key) {
    return (keys.verdicts.get(key).interests & interest.bit()) != 0;
  }

  /** The value if it is a map that holds a name of this interest, and otherwise null. */
  @SuppressWarnings("ReferenceEquality")
  public @Nullable Map<?, ?> holding(Interest interest, @Nullable Object value, Frame frame) {
    SurveyedMap surveyed = (SurveyedMap) frame.slots[slot];
    if (surveyed == null || surveyed.map != value) {
      if (!(value instanceof Map<?, ?> map)) {
        return null;
      }
      surveyed = new SurveyedMap(map, survey(map));
      frame.slots[slot] = surveyed;
    }
    return (surveyed.interests & interest.bit()) == 0 ? null : surveyed.map;
  }

  @SuppressWarnings("ReferenceEquality")
  private int survey(Map<?, ?> map) {
    boolean looksInside = !innerKeys.wanted.isEmpty();
    int interests = 0;
    int position = 0;
    for (Map.Entry<?, ?> entry : map.entrySet()) {
      int at = position++ % REMEMBERED_POSITIONS;
      JudgedKey verdict = recent[at];
      if (verdict == null || verdict.key != entry.getKey()) {
        verdict = keys.verdicts.get(String.valueOf(entry.getKey()));
        recent[at] = verdict;
      }
      interests |= verdict.interests | (looksInside ? surveyInside(entry.getValue(), 0) : 0);
    }
    return interests;
  }

  private int surveyInside(@Nullable Object value, int depth) {
    // Testing for a class is much quicker than testing for an interface.
    return value == null
            || value instanceof String
            || value instanceof Number
            || depth > Limits.DEPTH
        ? 0
        : surveyMembers(value, depth + 1);
  }

  private int surveyMembers(Object value, int depth) {
    int interests = 0;
    if (value instanceof Map<?, ?> map) {
      for (Map.Entry<?, ?> entry : map.entrySet()) {
        interests |= innerKeys.verdicts.get(String.valueOf(entry.getKey())).interests;
        interests |= surveyInside(entry.getValue(), depth);
      }
    } else if (value instanceof List<?> items) {
      for (Object item : items) {
        interests |= surveyInside(item, depth);
      }
    }
    return interests;
  }
}
