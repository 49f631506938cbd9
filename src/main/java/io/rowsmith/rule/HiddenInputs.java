package io.rowsmith.rule;

import static io.rowsmith.expression.ColumnPath.withParents;
import static io.rowsmith.expression.ColumnPath.words;
import static java.util.Objects.requireNonNull;

import io.rowsmith.expression.ColumnPath;
import io.rowsmith.rule.Effect.Action;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The input's columns whose values, or copies of them, a plan's rules hide. It does not change once
 * the plan is bound.
 */
public final class HiddenInputs {
  private final ColumnHistory history;
  private final Set<ColumnHistory.PathAt> followed = new HashSet<>();
  private final Set<String> hidden = new LinkedHashSet<>();

  /** The same paths, each under itself and under every column that it lies in. */
  private final Map<String, List<String>> hiddenWithin = new HashMap<>();

  /** Input columns that were flattened, and so may gain columns that no row has shown yet. */
  private final Set<String> flattened = new HashSet<>();

  /** The columns that flattening made, each with the column that it was a part of. */
  private final Map<String, String> made = new HashMap<>();

  /** The same columns by their {@link ColumnPath#words}. */
  private final Map<String, Set<String>> madeByWords = new HashMap<>();

  private final List<Rule> rules;
  private final boolean isEnvelope;
  private final @Nullable Set<String> inputNames;
  private boolean isIncomplete;

  /** The names are null for rows that may have any. */
  public HiddenInputs(List<Rule> rules, boolean isEnvelope, @Nullable Set<String> inputNames) {
    this.history = new ColumnHistory(inputNames);
    this.isEnvelope = isEnvelope;
    this.rules = rules;
    this.inputNames = inputNames;
  }

  /** The effects of the rules that it has taken in. */
  public ColumnHistory history() {
    return history;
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
    history.add(effects);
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
    for (String input : history.inputsOf(paths, followed)) {
      hidden.add(input);
      withParents(input)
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
    return withParents(path).stream()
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

  /** Whether a path lies in a column that flattening made, from a part that no rule had hidden. */
  public boolean isFlattenedAndRaw(String path) {
    return withParents(path).stream()
        .anyMatch(
            column ->
                made.containsKey(column)
                    && !wasHiddenInside(column, requireNonNull(made.get(column))));
  }

  /** The names are compared without their delimiters, so a tie counts as not hidden. */
  private boolean wasHiddenInside(String column, String source) {
    String words = words(column);
    return madeByWords.getOrDefault(words, Set.of()).size() == 1
        && history.inputsOf(source).stream()
            .anyMatch(
                input ->
                    hiddenWithin.getOrDefault(input, List.of()).stream()
                        .anyMatch(
                            path ->
                                !path.equals(input)
                                    && words(source + path.substring(input.length()))
                                        .equals(words)));
  }

  /** A rule does not fit the table, so nothing is known of where the later ones lead. */
  public void breakOff() {
    isIncomplete = rules.stream().anyMatch(rule -> !rule.step().hides().isEmpty());
  }

  public boolean hides(String name) {
    String original = isEnvelope ? null : ConnectorFields.original(name);
    return isIncomplete
        || (original != null && hides(original))
        || hiddenWithin.containsKey(name)
        || withParents(name).stream().anyMatch(hidden::contains)
        || ((inputNames == null || !inputNames.contains(name))
            && (isEnvelope || !ConnectorFields.includes(name))
            && rules.stream().anyMatch(rule -> rule.step().hides().mayReach(name)));
  }

  public boolean hidesAnything() {
    return isIncomplete
        || !hidden.isEmpty()
        || (inputNames == null && rules.stream().anyMatch(rule -> !rule.step().hides().isEmpty()));
  }
}
