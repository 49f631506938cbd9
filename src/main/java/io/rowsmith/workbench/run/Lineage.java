package io.rowsmith.workbench.run;

import static java.util.Objects.requireNonNull;

import io.rowsmith.rule.Effect;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Follows columns through the effects of some rules, from the input to the output. */
public final class Lineage {
  /**
   * How a column came to be.
   *
   * @param sources the input's columns that it comes from
   * @param effects what was done to them, in order
   */
  public record Trail(Set<String> sources, List<Effect> effects) {}

  private final Map<String, Trail> columns = new LinkedHashMap<>();
  private final Map<String, Trail> dropped = new LinkedHashMap<>();
  private final Set<String> gone = new HashSet<>();
  private final IdentityHashMap<Effect, Trail> reads = new IdentityHashMap<>();

  public Lineage(List<BoundRule> steps) {
    steps.forEach(this::follow);
  }

  private void follow(BoundRule step) {
    // Renames and mappings read all their sources before they write; the others work in order.
    Map<String, Trail> atOnce = new LinkedHashMap<>();
    List<String> moved = new ArrayList<>();
    for (Effect effect : step.effects()) {
      Trail read = read(effect.sources());
      reads.put(effect, read);
      Trail result =
          new Trail(
              read.sources(), Stream.concat(read.effects().stream(), Stream.of(effect)).toList());
      switch (effect.action()) {
        case CHANGE, ADD -> put(effect.target(), result);
        case RENAME -> {
          atOnce.put(effect.target(), result);
          moved.addAll(effect.sources());
        }
        case MAP -> atOnce.put(effect.target(), result);
        case DROP -> {
          effect.sources().forEach(name -> dropped.put(name, result));
          moved.addAll(effect.sources());
        }
        case FILTER, CHECK -> {}
      }
    }
    BoundRule.entries(step.rule())
        .forEach(
            entry ->
                Stream.ofNullable(entry.source()).forEach(source -> moved.add(source.toString())));
    moved.forEach(columns::remove);
    gone.addAll(moved);
    atOnce.forEach(this::put);
  }

  private void put(String name, Trail trail) {
    columns.put(name, trail);
    gone.remove(name);
  }

  private Trail read(List<String> names) {
    Set<String> sources = new LinkedHashSet<>();
    List<Effect> effects = new ArrayList<>();
    for (String name : names) {
      Trail trail = trail(name);
      sources.addAll(trail.sources());
      trail.effects().stream()
          .filter(effect -> effects.stream().noneMatch(known -> isSame(known, effect)))
          .toList()
          .forEach(effects::add);
    }
    return new Trail(sources, effects);
  }

  @SuppressWarnings("ReferenceEquality")
  private static boolean isSame(Effect one, Effect other) {
    return one == other;
  }

  /** The trail of an output column. One that no rule wrote comes from itself. */
  public Trail trail(String name) {
    for (int end = name.length(); end > 0; end = name.lastIndexOf('.', end - 1)) {
      Trail known = columns.get(name.substring(0, end));
      if (known != null) {
        return known;
      }
    }
    return new Trail(Set.of(name), List.of());
  }

  /** What an effect of these rules read. */
  public Trail readBy(Effect effect) {
    return requireNonNull(reads.get(effect));
  }

  /** The output's columns that some rule wrote. */
  public Map<String, Trail> written() {
    return Collections.unmodifiableMap(columns);
  }

  /** The columns that some rule dropped, under their last names. */
  public Map<String, Trail> dropped() {
    return Collections.unmodifiableMap(dropped);
  }

  /** Whether a rule took the column of this name away, and none put another in its place. */
  public boolean isGone(String name) {
    return gone.contains(name);
  }

  /** Whether a path is this top-level column or lies inside it. */
  public static boolean isWithin(String path, String column) {
    return path.equals(column) || path.startsWith(column + ".");
  }
}
