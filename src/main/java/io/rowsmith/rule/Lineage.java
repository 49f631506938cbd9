package io.rowsmith.rule;

import static java.util.Objects.requireNonNull;

import io.rowsmith.expression.ColumnPath;
import io.rowsmith.rule.Effect.Action;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How each column of the output came to be, for people to read. Where an effect is only one of the
 * ways in which a row may hold a path, it takes the likeliest and leaves the others out. Whatever
 * must hold for every row, such as which values may leak, is a question for {@link ColumnHistory}.
 */
public final class Lineage {
  /**
   * How a column came to be.
   *
   * @param sources the input's columns that it comes from
   * @param exposed those of them that no rule on the way conceals
   * @param effects what was done to them, in order
   */
  public record Trail(Set<String> sources, Set<String> exposed, List<Effect> effects) {
    /** Whether it is an input column with its own values, whatever it is called now. */
    public boolean isUnchanged() {
      return effects.stream().allMatch(effect -> effect.rule().is(RuleTrait.ONLY_RENAMES));
    }

    /** The effect that came last, of a trail that has any. */
    public Effect last() {
      return effects.get(effects.size() - 1);
    }

    private static Trail join(List<Trail> trails) {
      Trail all = new Trail(new LinkedHashSet<>(), new LinkedHashSet<>(), new ArrayList<>());
      Set<Effect> seen = Collections.newSetFromMap(new IdentityHashMap<>());
      for (Trail trail : trails) {
        all.sources.addAll(trail.sources);
        all.exposed.addAll(trail.exposed);
        trail.effects.stream().filter(seen::add).forEach(all.effects::add);
      }
      return all;
    }

    private Trail then(Effect effect) {
      return new Trail(
          sources,
          effect.rule().step().conceals(effect)
              ? Set.of()
              : effect.rule().step().reveals() ? sources : exposed,
          Stream.concat(effects.stream(), Stream.of(effect)).toList());
    }

    /** The trail of a field of this column, by the rest of its path, such as {@code .zip}. */
    private Trail inside(String rest) {
      if (rest.isEmpty() || !isUnchanged()) {
        return this;
      }
      Set<String> fields =
          sources.stream().map(source -> source + rest).collect(Collectors.toSet());
      return new Trail(fields, fields, effects);
    }
  }

  private final Map<String, Trail> columns = new LinkedHashMap<>();
  private final List<Trail> dropped = new ArrayList<>();
  private final Set<String> gone = new HashSet<>();
  private final IdentityHashMap<Effect, Trail> reads = new IdentityHashMap<>();

  /** For a column, the written fields inside it, which go where it goes. */
  private final Map<String, Set<String>> fields = new HashMap<>();

  private final Set<String> inputs;

  /** The names are those of the input's top-level columns, as far as they are known. */
  public Lineage(Set<String> inputs) {
    this.inputs = inputs;
  }

  /** Takes in all the effects of the next rule. */
  public void follow(List<Effect> effects) {
    // Renames and mappings read all their sources before they write; the others work in order.
    Map<String, Trail> atOnce = new LinkedHashMap<>();
    List<String> vacated = new ArrayList<>();
    // Without a schema, one path may have an effect for each way in which a row can hold it.
    Set<List<?>> followed = new HashSet<>();
    for (Effect effect : effects) {
      Trail read = Trail.join(sourcesOf(effect).stream().map(this::trail).toList());
      reads.put(effect, read);
      boolean isRepeated =
          !followed.add(
              Arrays.asList(
                  effect.action(), effect.sources(), effect.target(), effect.expression()));
      if (isRepeated || movesNoColumn(effect, effects) || dropsNoColumn(effect)) {
        continue;
      }
      switch (effect.action()) {
        case CHANGE, ADD -> {
          remove(effect.target());
          put(effect.target(), read.then(effect));
        }
        case RENAME, MAP -> {
          String from = effect.moved();
          if (!from.isEmpty()) {
            vacated.add(from);
          }
          if (effect.rule().is(RuleTrait.ONLY_RENAMES)) {
            carryFields(effect, atOnce);
          }
          atOnce.put(effect.target(), read.then(effect));
        }
        case DROP -> {
          dropped.add(read.then(effect));
          vacated.addAll(effect.sources());
        }
        case FILTER, CHECK -> {}
      }
    }
    vacated.forEach(this::remove);
    gone.addAll(vacated);
    atOnce.forEach((path, trail) -> put(path, withOtherName(columns.get(path), trail)));
  }

  /** Two renames lead to one name only if a table has either source, so it comes from both. */
  private static Trail withOtherName(@Nullable Trail earlier, Trail trail) {
    if (earlier == null
        || earlier.last().action() != Action.RENAME
        || trail.last().action() != Action.RENAME) {
      return trail;
    }
    Trail both = Trail.join(List.of(earlier, trail));
    return new Trail(both.sources(), both.exposed(), trail.effects());
  }

  /** A column that is spread out of another may be a field that an earlier rule has written. */
  private List<String> sourcesOf(Effect effect) {
    if (!effect.rule().is(RuleTrait.SPREADS) || effect.action() != Effect.Action.ADD) {
      return effect.sources();
    }
    List<String> same =
        fields.getOrDefault(effect.sources().get(0), Set.of()).stream()
            .filter(field -> ColumnPath.words(field).equals(ColumnPath.words(effect.target())))
            .toList();
    return same.size() == 1 ? same : effect.sources();
  }

  /**
   * Without a schema, {@code a.b} may be a field of {@code a} or a column with a dot in its name,
   * so a rename has an effect for each. This tells the one whose column does not exist.
   */
  private boolean movesNoColumn(Effect move, List<Effect> effects) {
    String from = move.moved();
    if (move.action() != Action.RENAME || from.indexOf('.') < 0) {
      return false;
    }
    if (isChangedField(from) && !move.target().startsWith(head(from) + ".")) {
      return true;
    }
    boolean isOwnColumn = inputs.contains(from) || (columns.containsKey(from) && !isField(from));
    return effects.stream()
        .filter(other -> other.action() == Action.RENAME && other.moved().equals(from))
        .anyMatch(
            other ->
                isOwnColumn
                    ? other.target().length() < move.target().length()
                    : other.target().length() > move.target().length());
  }

  /** A list that keeps the field {@code a.b} may still drop a column with that name. */
  private boolean dropsNoColumn(Effect drop) {
    Rule rule = drop.rule();
    if (drop.action() != Action.DROP
        || !rule.is(RuleTrait.DROPS_OTHERS)
        || !rule.is(RuleTrait.ONLY_DROPS)) {
      return false;
    }
    String path = drop.sources().get(0);
    ColumnList others = rule.step().hides();
    return isChangedField(path) && !(others.mayReach(path) && others.mayReach(head(path)));
  }

  private static String head(String path) {
    return path.split("\\.", 2)[0];
  }

  /** Whether a path was changed in place, and the input has it only inside another column. */
  private boolean isChangedField(String path) {
    Trail trail = columns.get(path);
    return trail != null
        && isField(path)
        && !inputs.contains(path)
        && inputs.contains(head(path))
        && trail.effects().stream().allMatch(effect -> effect.action() == Action.CHANGE);
  }

  /** One rule may rename a field and then its parent. */
  private void carryFields(Effect move, Map<String, Trail> atOnce) {
    String from = move.moved();
    Map<String, Trail> carried = new LinkedHashMap<>();
    fields.getOrDefault(from, Set.of()).forEach(path -> carried.put(path, trail(path)));
    if (move.action() == Action.RENAME) {
      for (String path : List.copyOf(atOnce.keySet())) {
        Trail renamed = requireNonNull(atOnce.get(path));
        if (isInside(path, from) && isInside(renamed.last().moved(), from)) {
          atOnce.remove(path);
          carried.remove(renamed.last().moved());
          carried.put(path, renamed);
        }
      }
    }
    carried.forEach(
        (path, trail) ->
            atOnce.put(move.target() + path.substring(from.length()), trail.then(move)));
  }

  private static boolean isInside(String path, String column) {
    return !path.equals(column) && ColumnPath.isWithin(path, column);
  }

  private void put(String path, Trail trail) {
    columns.put(path, trail);
    gone.remove(path);
    // A column that is spread out of another stands beside it, although its name starts alike.
    int own =
        trail.effects().stream()
            .filter(
                effect ->
                    effect.rule().is(RuleTrait.SPREADS)
                        && ColumnPath.isWithin(path, effect.target()))
            .mapToInt(effect -> effect.sources().get(0).length())
            .findFirst()
            .orElse(path.length());
    for (String parent : ColumnPath.withParents(path)) {
      if (!parent.isEmpty() && parent.length() < own) {
        fields.computeIfAbsent(parent, first -> new LinkedHashSet<>()).add(path);
      }
    }
  }

  private void remove(String path) {
    columns.remove(path);
    List.copyOf(fields.getOrDefault(path, Set.of())).forEach(this::remove);
    for (String parent : ColumnPath.withParents(path)) {
      Set<String> siblings = fields.get(parent);
      if (siblings != null) {
        siblings.remove(path);
      }
    }
  }

  /** The trail of an output column. One that no rule wrote comes from itself. */
  public Trail trail(String path) {
    for (int end = path.length(); end > 0; end = ColumnPath.parentEnd(path, end - 1)) {
      Trail known = columns.get(path.substring(0, end));
      if (known != null) {
        return known.inside(path.substring(end));
      }
    }
    return new Trail(Set.of(path), Set.of(path), List.of());
  }

  /** What an effect of these rules read. */
  public Trail readBy(Effect effect) {
    return requireNonNull(reads.get(effect));
  }

  /** The output's columns that some rule wrote. */
  public Map<String, Trail> written() {
    return Collections.unmodifiableMap(columns);
  }

  /** Whether a written path lies inside a column, rather than having a dot in its own name. */
  public boolean isField(String path) {
    int end = ColumnPath.parentEnd(path, path.length());
    return end > 0 && fields.getOrDefault(path.substring(0, end), Set.of()).contains(path);
  }

  /** The columns that were dropped, each with the drop as its last effect. */
  public List<Trail> dropped() {
    return Collections.unmodifiableList(dropped);
  }

  /** Whether a rule took the column of this name away, and none put another in its place. */
  public boolean isGone(String name) {
    return gone.contains(name);
  }
}
