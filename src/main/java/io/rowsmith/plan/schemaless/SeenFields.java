package io.rowsmith.plan.schemaless;

import io.rowsmith.rule.Rule;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The keys seen so far in maps whose every key matters to some rule, such as a glob's. A plan is
 * bound to them, and each record then has all or some of them, so that rows with keys missing at
 * random share one plan.
 */
public final class SeenFields {
  public static final SeenFields NONE = new SeenFields(Map.of());

  private static final int FIRST_SPARE_KEYS = 64;
  private static final int MOST_SPARE_KEYS = 1_024;

  private final Map<String, Keys> keysByScope;

  /**
   * One map's keys. Those that never come again are data rather than columns, and would only slow
   * the plan down, so it starts over when it has too many. Keys that do come again earn more room.
   *
   * @param spare how many keys the plan may hold that a record lacks
   * @param forgotten the keys that it last gave up
   */
  private record Keys(List<String> names, int spare, Set<String> forgotten) {
    static final Keys NONE = new Keys(List.of(), FIRST_SPARE_KEYS, Set.of());

    Keys with(Collection<String> seen) {
      Set<String> all = new LinkedHashSet<>(names);
      all.addAll(seen);
      if (all.size() <= seen.size() + spare) {
        return new Keys(List.copyOf(all), spare, forgotten);
      }
      if (spare < MOST_SPARE_KEYS
          && all.stream().filter(forgotten::contains).count() >= spare / 16) {
        return new Keys(List.copyOf(all), spare * 2, forgotten);
      }
      seen.forEach(all::remove);
      return new Keys(List.copyOf(seen), spare, all);
    }
  }

  private SeenFields(Map<String, Keys> keysByScope) {
    this.keysByScope = keysByScope;
  }

  /** As if a rule had seen rows with these top-level keys. */
  public static SeenFields ofRow(Rule rule, List<String> keys) {
    return new SeenFields(Map.of(scope(rule, false, mapScope("")), Keys.NONE.with(keys)));
  }

  /** Each rule has its own, since one name may stand for other maps at other points of a plan. */
  public static String scope(Rule rule, boolean isKey, String name) {
    return rule.label() + (isKey ? " key " : " ") + name;
  }

  public static String mapScope(String prefix) {
    return "map " + prefix;
  }

  /** Whether some map has had so many keys that they are data rather than columns. */
  public boolean hasStartedOver() {
    return keysByScope.values().stream().anyMatch(keys -> !keys.forgotten().isEmpty());
  }

  public List<String> keys(String scope) {
    return keysByScope.getOrDefault(scope, Keys.NONE).names();
  }

  /** These fields with more keys, and without the scopes that the plan no longer has. */
  SeenFields with(Map<String, Set<String>> seenByScope, Set<String> scopes) {
    Map<String, Keys> all = new HashMap<>(keysByScope);
    all.keySet().retainAll(scopes);
    seenByScope.forEach(
        (scope, seen) -> all.put(scope, all.getOrDefault(scope, Keys.NONE).with(seen)));
    return new SeenFields(all);
  }

  /** What several checks have each made of these fields, taken together. */
  @SuppressWarnings("ReferenceEquality")
  SeenFields withAll(List<SeenFields> versions) {
    Map<String, Keys> all = new HashMap<>(versions.get(0).keysByScope);
    for (SeenFields version : versions) {
      version.keysByScope.forEach(
          (scope, keys) -> {
            if (keys != keysByScope.get(scope)) {
              all.put(scope, keys);
            }
          });
    }
    return new SeenFields(all);
  }
}
