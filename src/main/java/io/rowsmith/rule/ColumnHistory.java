package io.rowsmith.rule;

import static io.rowsmith.expression.ColumnPath.withParents;

import io.rowsmith.expression.ColumnPath;
import io.rowsmith.rule.Effect.Action;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * What a plan's rules have done to a table's columns so far. It tells which input columns a value
 * may come from, and what an input column is called in the end. The engine's guards rely on these
 * answers, so every effect counts, even one that only some rows can meet. The effects are indexed
 * by path, so an answer costs only as much as the effects that bear on it.
 */
public final class ColumnHistory {
  /** An effect that writes a column, and the position of the first such effect of its rule. */
  private record Write(Effect effect, int ruleStart) {}

  /** A column as it is just before the write at a position. */
  record PathAt(String path, int position) {}

  private final List<Write> writes = new ArrayList<>();

  /** The positions of the writes to each path, and of those to it or to anything inside it. */
  private final Map<String, NavigableSet<Integer>> writesTo = new HashMap<>();

  private final Map<String, NavigableSet<Integer>> writesWithin = new HashMap<>();

  /** By name and then by rule: the new name, or empty if the rule drops the column. */
  private final Map<String, NavigableMap<Integer, String>> moves = new HashMap<>();

  private final List<List<Effect>> effectsByRule = new ArrayList<>();
  private final @Nullable Set<String> inputNames;

  /** The names are those of the input's top-level columns, or null for rows that may have any. */
  public ColumnHistory(@Nullable Set<String> inputNames) {
    this.inputNames = inputNames;
  }

  /** Takes in what the next rule does. */
  public void add(List<Effect> effects) {
    int ruleStart = writes.size();
    for (Effect effect : effects) {
      if (!effect.target().isEmpty()) {
        index(writesTo, effect.target());
        withParents(effect.target()).forEach(path -> index(writesWithin, path));
        writes.add(new Write(effect, ruleStart));
      }
      if (readsRowAsItWas(effect)) {
        move(effect.moved(), effect.target());
      }
    }
    effects.stream()
        .filter(effect -> effect.action() == Action.DROP)
        .forEach(effect -> effect.sources().forEach(source -> move(source, "")));
    effectsByRule.add(effects);
  }

  private void index(Map<String, NavigableSet<Integer>> index, String path) {
    index.computeIfAbsent(path, first -> new TreeSet<>()).add(writes.size());
  }

  private void move(String from, String to) {
    moves.computeIfAbsent(from, first -> new TreeMap<>()).putIfAbsent(effectsByRule.size(), to);
  }

  /** Renames and mappings do, while the assignments of one rule read each other. */
  private static boolean readsRowAsItWas(Effect effect) {
    return effect.action() == Action.RENAME || effect.action() == Action.MAP;
  }

  /**
   * The paths in the input whose values may have gone into a column as it is now. A column that was
   * overwritten still counts as one of them.
   */
  public List<String> inputsOf(String path) {
    return inputsOf(List.of(path), new HashSet<>());
  }

  /** The same for several, without what earlier calls have followed back, which is added to. */
  List<String> inputsOf(Collection<String> paths, Set<PathAt> followed) {
    List<String> inputs = new ArrayList<>();
    Deque<PathAt> pending = new ArrayDeque<>();
    paths.forEach(path -> pending.add(new PathAt(path, writes.size())));
    for (PathAt next = pending.poll(); next != null; next = pending.poll()) {
      String path = next.path();
      int position = lastWrite(path, next.position());
      if (!followed.add(new PathAt(path, position + 1))) {
        continue;
      }
      if (position < 0) {
        if (inputNames == null || withParents(path).stream().anyMatch(inputNames::contains)) {
          inputs.add(path);
        }
        continue;
      }
      Effect effect = writes.get(position).effect();
      int readAt = readsRowAsItWas(effect) ? writes.get(position).ruleStart() : position;
      if (effect.action() == Action.RENAME && ColumnPath.isWithin(path, effect.target())) {
        pending.push(
            new PathAt(effect.sources().get(0) + path.substring(effect.target().length()), readAt));
        if (inputNames == null && effect.rule().commonOptions().ignoreMissing()) {
          // A row that lacks the old name keeps whatever it has under the new one.
          pending.add(new PathAt(path, readAt));
        }
      } else {
        pending.push(new PathAt(path, position));
        effect.sources().forEach(source -> pending.add(new PathAt(source, readAt)));
      }
    }
    return inputs;
  }

  /** The last write ahead of a position to a path, a part of it or a parent of it, or -1. */
  private int lastWrite(String path, int end) {
    int last = lastBefore(writesWithin.get(path), end);
    for (String parent : withParents(path)) {
      last = Math.max(last, lastBefore(writesTo.get(parent), end));
    }
    return last;
  }

  private static int lastBefore(@Nullable NavigableSet<Integer> positions, int end) {
    Integer last = positions == null ? null : positions.lower(end);
    return last == null ? -1 : last;
  }

  /** What a top-level column of the input is called after the last rule, or null if it is gone. */
  public @Nullable String outputName(String inputName) {
    Map.Entry<Integer, String> move = Map.entry(-1, inputName);
    while (true) {
      Map.Entry<Integer, String> next =
          moves
              .getOrDefault(move.getValue(), Collections.emptyNavigableMap())
              .higherEntry(move.getKey());
      if (next == null) {
        return move.getValue();
      }
      if (next.getValue().isEmpty()) {
        return null;
      }
      move = next;
    }
  }

  /**
   * The input's column that a path now holds, however it was renamed or converted. Null if it is
   * new, which a column also is once it is overwritten without being read.
   */
  public @Nullable String sourceOf(String path) {
    String name = path;
    int end = writes.size();
    // A rule moves its deepest columns first, and each column only once.
    int movedDepth = -1;
    int movedBy = -1;
    while (true) {
      int position = -1;
      List<String> parents = withParents(name);
      for (int i = 0; i < parents.size(); i++) {
        int limit = parents.size() - i <= movedDepth ? Math.min(end, movedBy) : end;
        position = Math.max(position, lastBefore(writesTo.get(parents.get(i)), limit));
      }
      if (position < 0) {
        return name;
      }
      Effect effect = writes.get(position).effect();
      if (!readsRowAsItWas(effect)) {
        if (effect.sources().stream()
            .noneMatch(source -> ColumnPath.isWithin(source, effect.target()))) {
          return null;
        }
      } else if (effect.moved().isEmpty()) {
        return null;
      } else {
        name = effect.moved() + name.substring(effect.target().length());
        movedDepth =
            effect.action() == Action.MAP ? Integer.MAX_VALUE : withParents(effect.moved()).size();
        movedBy = writes.get(position).ruleStart();
      }
      end = position;
    }
  }

  /** How each column came to be, in the one reading of the effects that is likeliest. */
  public Lineage lineage() {
    Lineage lineage = new Lineage(inputNames == null ? Set.of() : inputNames);
    effectsByRule.forEach(lineage::follow);
    return lineage;
  }
}
