package io.rowsmith.rule;

import io.rowsmith.expression.ColumnPath;
import io.rowsmith.rule.Effect.Action;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Follows the input's columns through a plan's rules, to tell which of them it hides and what the
 * others are called in the end. It does not change once the plan is bound.
 */
public final class ColumnTrail {
  private final List<Stage> stages = new ArrayList<>();
  private final Set<String> hidden = new LinkedHashSet<>();

  /** Input columns that were flattened, and so may gain columns that no row has shown yet. */
  private final Set<String> flattened = new HashSet<>();

  /** The columns that flattening made, each with the column that it was a part of. */
  private final Map<String, String> made = new HashMap<>();

  private final List<Rule> rules;
  private final boolean isEnvelope;
  private final @Nullable Set<String> inputNames;
  private boolean isIncomplete;

  /** What one rule does. */
  record Stage(List<Effect> effects) {
    /** The name of a top-level column after the rule, or null if it is gone. */
    @Nullable String nameAfter(String name) {
      for (Effect effect : effects) {
        boolean moves = effect.action() == Action.RENAME || effect.action() == Action.MAP;
        if (moves && name.equals(effect.moved())) {
          return effect.target();
        }
      }
      return effects.stream()
              .anyMatch(effect -> effect.action() == Action.DROP && effect.sources().contains(name))
          ? null
          : name;
    }

    /** The columns before the rule whose values went into these columns after it. */
    Set<String> sourcesOf(Set<String> paths) {
      Set<String> sources = new LinkedHashSet<>(paths);
      Set<String> moved = new LinkedHashSet<>();
      for (int i = effects.size() - 1; i >= 0; i--) {
        Effect effect = effects.get(i);
        String target = effect.target();
        for (String path : List.copyOf(sources)) {
          if (target.isEmpty() || !overlap(path, target)) {
            continue;
          }
          // Renames and mappings all read the row as it was, while assignments read each other.
          if (effect.action() == Action.RENAME && isWithin(path, target)) {
            sources.remove(path);
            moved.add(effect.sources().get(0) + path.substring(target.length()));
          } else if (effect.action() == Action.RENAME || effect.action() == Action.MAP) {
            moved.addAll(effect.sources());
          } else {
            sources.addAll(effect.sources());
          }
        }
      }
      sources.addAll(moved);
      return sources;
    }
  }

  /** The names are null for rows that may have any. */
  public ColumnTrail(List<Rule> rules, boolean isEnvelope, @Nullable Set<String> inputNames) {
    this.isEnvelope = isEnvelope;
    this.rules = rules;
    this.inputNames = inputNames;
  }

  /** Whether a path is a column or a part of it. */
  public static boolean isWithin(String path, String column) {
    return path.startsWith(column)
        && (path.length() == column.length() || path.charAt(column.length()) == '.');
  }

  private static boolean overlap(String path, String other) {
    return isWithin(path, other) || isWithin(other, path);
  }

  /** Takes in the next rule, and returns the columns that it hides, by the names it finds. */
  public Set<String> follow(Rule rule, List<Effect> effects) {
    ColumnList list = rule.step().hides();
    Set<String> paths = new LinkedHashSet<>();
    list.named().forEach(path -> paths.add(path.toString()));
    for (Effect effect : list.isEmpty() ? List.<Effect>of() : effects) {
      if (effect.action() == Action.DROP) {
        paths.addAll(effect.sources());
      } else if (effect.action() == Action.CHANGE) {
        paths.add(effect.target());
      }
    }
    hidden.addAll(inputsOf(paths));
    boolean byPattern = list.named().size() < list.selectors().size();
    Predicate<String> mayHoldHidden =
        source ->
            byPattern
                || list.named().stream()
                    .map(ColumnPath::toString)
                    .anyMatch(path -> path.startsWith(source));
    hidden.addAll(inputsOf(flattened.stream().filter(mayHoldHidden).toList()));
    stages.add(new Stage(List.copyOf(effects)));
    return paths;
  }

  public void flattened(String path) {
    flattened.add(path);
  }

  public void made(String path, String source) {
    made.put(path, source);
  }

  /** Whether a path lies in a column that flattening made, from a part that no rule had hidden. */
  public boolean isFlattenedAndRaw(String path) {
    return made.entrySet().stream()
        .anyMatch(
            column ->
                isWithin(path, column.getKey())
                    && !wasHiddenInside(column.getKey(), column.getValue()));
  }

  /** The names are compared without their delimiters, so a tie counts as not hidden. */
  private boolean wasHiddenInside(String column, String source) {
    String words = words(column);
    return inputsOf(List.of(source)).stream()
            .anyMatch(
                input ->
                    hidden.stream()
                        .anyMatch(
                            path ->
                                isWithin(path, input)
                                    && !path.equals(input)
                                    && words(source + path.substring(input.length()))
                                        .equals(words)))
        && made.keySet().stream().filter(other -> words(other).equals(words)).count() == 1;
  }

  private static String words(String name) {
    return name.replaceAll("[^\\p{L}\\p{N}]+", "_");
  }

  /** A rule does not fit the table, so nothing is known of where the later ones lead. */
  public void breakOff() {
    isIncomplete = rules.stream().anyMatch(rule -> !rule.step().hides().isEmpty());
  }

  private List<String> inputsOf(Collection<String> paths) {
    Set<String> sources = new LinkedHashSet<>(paths);
    for (int i = stages.size() - 1; i >= 0 && !sources.isEmpty(); i--) {
      sources = stages.get(i).sourcesOf(sources);
    }
    Set<String> names = inputNames;
    return sources.stream()
        .filter(path -> names == null || names.stream().anyMatch(name -> isWithin(path, name)))
        .toList();
  }

  /** The paths of the input's columns whose values, or copies of them, are hidden. */
  public Set<String> hidden() {
    return Collections.unmodifiableSet(hidden);
  }

  public boolean hides(String name) {
    String original = isEnvelope ? null : ConnectorFields.original(name);
    return isIncomplete
        || (original != null && hides(original))
        || hidden.stream().anyMatch(path -> overlap(path, name))
        || ((inputNames == null || !inputNames.contains(name))
            && (isEnvelope || !ConnectorFields.includes(name))
            && rules.stream().anyMatch(rule -> rule.step().hides().mayReach(name)));
  }

  public boolean hidesAnything() {
    return isIncomplete
        || !hidden.isEmpty()
        || (inputNames == null && rules.stream().anyMatch(rule -> !rule.step().hides().isEmpty()));
  }

  public @Nullable String outputName(String inputName) {
    String name = inputName;
    for (int i = 0; i < stages.size() && name != null; i++) {
      name = stages.get(i).nameAfter(name);
    }
    return name;
  }
}
