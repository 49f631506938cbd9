package io.rowsmith.workbench.explain;

import static io.rowsmith.expression.ColumnPath.isWithin;

import io.rowsmith.expression.ColumnPath;
import io.rowsmith.rule.Effect;
import io.rowsmith.rule.Lineage;
import io.rowsmith.rule.Lineage.Trail;
import io.rowsmith.rule.RuleTrait;
import java.util.List;

/**
 * Tells where a part of a table's input can still be read. Any result of a function counts as
 * readable unless its rule conceals it, so in doubt the answer is that the part can be read.
 */
public final class ColumnExposure {
  private final SurveyedTable table;
  private final Lineage lineage;
  private final List<String> outputs;

  ColumnExposure(SurveyedTable table) {
    this.table = table;
    this.lineage = table.lineage();
    this.outputs = table.arrives() ? table.outputPaths(lineage) : List.of();
  }

  /** The paths in the output that show the values of a column, or of a part such as {@code a.b}. */
  public List<String> readableIn(String path) {
    return outputs.stream().filter(output -> shows(output, path)).toList();
  }

  /** Whether a rule that hides a key column leaves the record's key as it is. */
  public boolean staysInKey(String column) {
    return table.key().contains(column)
        && lineage.trail(column).effects().stream()
            .allMatch(effect -> effect.rule().commonOptions().valueOnly());
  }

  private boolean shows(String output, String path) {
    Trail trail = lineage.trail(output);
    if (trail.effects().isEmpty() && !table.input().holds(output)) {
      // Another plugin's transform made it, out of anything that no rule had hidden by then.
      return !table.unknownTransforms().isEmpty()
          && !table.output().holds(path)
          && !lineage.trail(path).exposed().isEmpty()
          && !wasDropped(path, "");
    }
    if (trail.isUnchanged() && table.output().hasPartsOf(output)) {
      // Each of its fields answers for itself.
      return false;
    }
    return trail.exposed().stream()
        .anyMatch(
            source ->
                isWithin(source, path)
                    || (isWithin(path, source) && keeps(output, trail, source, path)));
  }

  /** Whether an output that comes from a whole column still has this part of it. */
  private boolean keeps(String output, Trail trail, String source, String path) {
    String rest = path.substring(source.length());
    for (Effect effect : trail.effects()) {
      if (effect.rule().is(RuleTrait.SPREADS)) {
        String part = ColumnPath.words(effect.sources().get(0) + rest + "_");
        String made = ColumnPath.words(effect.target() + "_");
        return part.startsWith(made) || made.startsWith(part);
      }
      if (!effect.rule().is(RuleTrait.ONLY_RENAMES)) {
        return true;
      }
    }
    boolean isOnlyCopy =
        outputs.stream()
                .map(lineage::trail)
                .filter(other -> other.isUnchanged() && other.sources().contains(source))
                .count()
            == 1;
    boolean hasOwnTrail =
        outputs.stream()
            .filter(other -> isBelow(other, output))
            .map(lineage::trail)
            .filter(
                own ->
                    own.effects().stream()
                        .noneMatch(effect -> effect.action() == Effect.Action.ADD))
            .filter(own -> own.sources().size() == 1)
            .flatMap(own -> own.sources().stream())
            .anyMatch(from -> isWithin(path, from) && isBelow(from, source));
    return !hasOwnTrail && !(isOnlyCopy && wasDropped(path, source));
  }

  /** Whether a rule dropped the path, or a parent of it other than the given one and its own. */
  private boolean wasDropped(String path, String survivor) {
    return lineage.dropped().stream()
        .filter(
            trail ->
                trail.effects().stream()
                    .limit(trail.effects().size() - 1L)
                    .allMatch(effect -> effect.rule().is(RuleTrait.ONLY_RENAMES)))
        .flatMap(trail -> trail.sources().stream())
        .anyMatch(dropped -> isWithin(path, dropped) && dropped.length() > survivor.length());
  }

  private static boolean isBelow(String path, String parent) {
    return isWithin(path, parent) && !path.equals(parent);
  }
}
