package io.rowsmith.rule;

import io.rowsmith.expression.ColumnPath;
import io.rowsmith.expression.Expression;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One thing that a plan does, for people to read.
 *
 * @param sources the columns that are read
 * @param target the column that results, or empty
 * @param moved the column that takes the target as its new name, or empty
 * @param expression the one that gives the target its value, if one does
 */
public record Effect(
    Rule rule,
    Action action,
    List<String> sources,
    String target,
    String moved,
    @Nullable Expression expression) {
  public Effect(Rule rule, Action action, List<String> sources, String target, String moved) {
    this(rule, action, sources, target, moved, null);
  }

  public Effect(Rule rule, Action action, List<String> sources, String target) {
    this(rule, action, sources, target, action == Action.RENAME ? sources.get(0) : "");
  }

  public Effect by(Expression cause) {
    return new Effect(rule, action, sources, target, moved, cause);
  }

  /** What is done. */
  public enum Action {
    CHANGE,
    ADD,
    RENAME,
    /** The target of a MapColumns entry, whose sources are all read before any is replaced. */
    MAP,
    DROP,
    FILTER,
    CHECK
  }

  @Override
  public String toString() {
    String from = String.join(", ", sources);
    return rule.transform()
        + switch (action) {
          case CHANGE -> " changes " + target;
          case ADD -> " adds " + target + (from.isEmpty() ? "" : " from " + from);
          case RENAME -> " renames " + from + " to " + target;
          case MAP -> " gives " + target + (from.isEmpty() ? "" : " from " + from);
          case DROP -> " drops " + from;
          case FILTER -> from.isEmpty() ? " filters records" : " filters on " + from;
          case CHECK -> " checks " + from;
        };
  }

  /** Whether it writes, moves or drops a top-level column, or a part of one. */
  public boolean alters(String column) {
    boolean takesSources = action == Action.DROP || action == Action.RENAME;
    return (action != Action.RENAME && ColumnPath.isWithin(target, column))
        || ColumnPath.isWithin(moved, column)
        || (takesSources
            && sources.stream().anyMatch(source -> ColumnPath.isWithin(source, column)));
  }

  /** The columns whose values these effects change or take away. */
  public static List<String> altered(List<Effect> effects) {
    List<String> columns = new ArrayList<>();
    for (Effect effect : effects) {
      switch (effect.action()) {
        case CHANGE -> columns.add(effect.target());
        case DROP, MAP -> columns.addAll(effect.sources());
        default -> {}
      }
    }
    return columns;
  }

  /** What one rule's effects leave a path called. A rule renames the deepest columns first. */
  public static String renamed(List<Effect> effects, String path) {
    String now = path;
    for (String part : ColumnPath.withParents(path)) {
      for (Effect effect : effects) {
        if (effect.moved().equals(part)) {
          now = effect.target() + now.substring(part.length());
          if (effect.action() == Action.MAP) {
            // A mapping has taken it out of its parents.
            return now;
          }
          break;
        }
      }
    }
    return now;
  }

  /** The paths that it writes or drops. */
  public List<String> edited() {
    return action == Action.DROP ? sources : List.of(target);
  }
}
