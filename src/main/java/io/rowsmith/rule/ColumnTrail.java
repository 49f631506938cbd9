package io.rowsmith.rule;

import static java.util.Objects.requireNonNull;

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
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Follows the input's columns through a plan's rules, to tell which of them it hides and what the
 * others are called in the end. It does not change once the plan is bound.
 */
public final class ColumnTrail {
  private final ColumnOrigins origins;
  private final Set<ColumnOrigins.PathAt> followed = new HashSet<>();
  private final Set<String> hidden = new LinkedHashSet<>();

  /** The same paths, each under itself and under every column that it lies in. */
  private final Map<String, List<String>> hiddenWithin = new HashMap<>();

  /** Input columns that were flattened, and so may gain columns that no row has shown yet. */
  private final Set<String> flattened = new HashSet<>();

  /** The columns that flattening made, each with the column that it was a part of. */
  private final Map<String, String> made = new HashMap<>();

  /** The same columns by their {@link #words}. */
  private final Map<String, Set<String>> madeByWords = new HashMap<>();

  private final List<List<Effect>> effectsByRule = new ArrayList<>();
  private final List<Rule> rules;
  private final boolean isEnvelope;
  private final @Nullable Set<String> inputNames;
  private boolean isIncomplete;

  /** The names are null for rows that may have any. */
  public ColumnTrail(List<Rule> rules, boolean isEnvelope, @Nullable Set<String> inputNames) {
    this.origins = new ColumnOrigins(inputNames == null);
    this.isEnvelope = isEnvelope;
    this.rules = rules;
    this.inputNames = inputNames;
  }

  /** Whether a path is a column or a part of it. */
  public static boolean isWithin(String path, String column) {
    return path.startsWith(column)
        && (path.length() == column.length()
            || path.charAt(column.length()) == '.'
            || path.charAt(column.length()) == '[');
  }

  /** Takes in the next rule, and returns the columns that it hides, by the names it finds. */
  public Set<String> follow(Rule rule, List<Effect> effects) {
    ColumnList list = rule.step().hides();
    Set<String> paths = new LinkedHashSet<>();
    list.named().forEach(path -> paths.add(path.toString()));
    for (Effect effect : list.isEmpty() ? List.<Effect>of() : effects) {
      if (effect.action() == Action.DROP) {
        paths.addAll(effect.sources());
      } else if (effect.action() == Action.CHANGE && !rule.is(RuleTrait.DECLARES_SCHEMA)) {
        paths.add(effect.target());
      }
    }
    hide(paths);
    if (list.named().size() < list.selectors().size()) {
      hide(flattened);
    } else {
      list.named().forEach(path -> hide(flattenedSourcesOf(path.toString())));
    }
    origins.add(effects);
    effectsByRule.add(effects);
    return paths;
  }

  /** Any start of the name may be the source's, since the delimiter is not known here. */
  private List<String> flattenedSourcesOf(String name) {
    return IntStream.rangeClosed(1, flattened.isEmpty() ? 0 : name.length())
        .mapToObj(end -> name.substring(0, end))
        .filter(flattened::contains)
        .toList();
  }

  private void hide(Collection<String> paths) {
    for (String input : inputsOf(paths, followed)) {
      hidden.add(input);
      ColumnOrigins.withParents(input)
          .forEach(
              column ->
                  hiddenWithin.computeIfAbsent(column, first -> new ArrayList<>()).add(input));
    }
  }

  /** A rule hides parts of a column that only a record can name. */
  public void hidesInside(String path) {
    hide(List.of(path + ".*"));
  }

  public void flattened(String path) {
    flattened.add(path);
  }

  public void made(String path, String source) {
    made.put(path, source);
    madeByWords.computeIfAbsent(words(path), first -> new HashSet<>()).add(path);
  }

  /** The column that flattening made a path's column from, or null. */
  public @Nullable String flattenedFrom(String path) {
    return ColumnOrigins.withParents(path).stream()
        .filter(made::containsKey)
        .findFirst()
        .map(made::get)
        .orElse(null);
  }

  /** From here on, only the columns of later flattening count as made by it. */
  public void forgetMade() {
    made.clear();
    madeByWords.clear();
  }

  /** The paths of the input's columns that a column's values may come from, as it is now. */
  public List<String> inputsOf(String path) {
    return inputsOf(List.of(path), new HashSet<>());
  }

  /** Whether a path lies in a column that flattening made, from a part that no rule had hidden. */
  public boolean isFlattenedAndRaw(String path) {
    return ColumnOrigins.withParents(path).stream()
        .anyMatch(
            column ->
                made.containsKey(column)
                    && !wasHiddenInside(column, requireNonNull(made.get(column))));
  }

  /** The names are compared without their delimiters, so a tie counts as not hidden. */
  private boolean wasHiddenInside(String column, String source) {
    String words = words(column);
    return madeByWords.getOrDefault(words, Set.of()).size() == 1
        && inputsOf(source).stream()
            .anyMatch(
                input ->
                    hiddenWithin.getOrDefault(input, List.of()).stream()
                        .anyMatch(
                            path ->
                                !path.equals(input)
                                    && words(source + path.substring(input.length()))
                                        .equals(words)));
  }

  /** A name with an underscore for whatever stands between its words. */
  public static String words(String name) {
    return name.replaceAll("[^\\p{L}\\p{N}]+", "_");
  }

  /** A rule does not fit the table, so nothing is known of where the later ones lead. */
  public void breakOff() {
    isIncomplete = rules.stream().anyMatch(rule -> !rule.step().hides().isEmpty());
  }

  private List<String> inputsOf(Collection<String> paths, Set<ColumnOrigins.PathAt> known) {
    Set<String> names = inputNames;
    return origins.inputsOf(paths, known).stream()
        .filter(
            path ->
                names == null || ColumnOrigins.withParents(path).stream().anyMatch(names::contains))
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
        || hiddenWithin.containsKey(name)
        || ColumnOrigins.withParents(name).stream().anyMatch(hidden::contains)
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
    return origins.outputName(inputName);
  }

  /** What the rules so far have made each column from. */
  public Lineage lineage() {
    Lineage lineage = new Lineage(inputNames == null ? Set.of() : inputNames);
    effectsByRule.forEach(lineage::follow);
    return lineage;
  }

  /** The input's column that a path now holds, however renamed or converted; null if it is new. */
  public @Nullable String sourceOf(String path) {
    return origins.sourceOf(path);
  }
}
