package io.rowsmith.workbench.explain;

import io.rowsmith.rule.Rule;
import io.rowsmith.workbench.run.RunningTransform;
import java.util.List;

/**
 * One line of a column map: some columns of the source, what is done to them, and where that goes.
 *
 * @param sources none for a constant, or for a column that another plugin's transform adds
 * @param rules in order; none for a column that no rule touches, or that one overwrites
 * @param destination the output's column, or empty unless the end is {@link End#COLUMN}
 * @param type the destination's type, or empty if no sample showed it
 * @param depth how deep in a column its source lies, from 0 for a whole column
 */
public record ColumnRoute(
    List<Source> sources,
    List<AppliedRule> rules,
    End end,
    String destination,
    String type,
    int depth) {
  /**
   * A column of the source or, where there is no sample, perhaps a pattern for several.
   *
   * @param type empty if no sample showed it
   * @param hidden whether its values are dropped or concealed on this route
   */
  public record Source(String name, String type, boolean hidden) {}

  /**
   * What one rule does on the route.
   *
   * @param how such as {@code to int64}, or empty
   * @param onlyIf the patterns of which a value must match one, if that is judged row by row
   * @param target the column that it writes, by the name that it has at that point
   * @param hashes whether it leaves a hash there
   * @param owner the transform that the rule belongs to
   */
  public record AppliedRule(
      Rule rule,
      String kind,
      String how,
      List<String> onlyIf,
      String target,
      boolean hashes,
      RunningTransform owner) {}

  /** Where a route leads. */
  public enum End {
    COLUMN,
    DROPPED,
    /** Each column that a pattern matches keeps its name. */
    SAME_NAME,
    /** The keys of a document decide which columns there are. */
    ONE_FOR_EACH_KEY
  }

  String destinationIn(Markdown out) {
    return switch (end) {
      case COLUMN -> out.code(destination);
      case DROPPED -> "(dropped)";
      case SAME_NAME -> "(the same)";
      case ONE_FOR_EACH_KEY -> "(one for each key)";
    };
  }
}
