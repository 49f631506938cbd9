package io.rowsmith.rule;

import io.rowsmith.bind.Step;
import java.util.Map;

/**
 * A step with the common options that govern it.
 *
 * @param transform the transform's simple class name
 * @param label how messages name it, which in a pipeline includes its place in the file
 * @param options the step's own options as they were given, without any secret, and with the paths
 *     of files resolved
 */
public record Rule(
    String transform, String label, Map<String, String> options, CommonOptions policy, Step step) {
  /** This rule for other tables. */
  public Rule on(TableGlobs tables) {
    return new Rule(transform, label, options, policy.on(tables), step);
  }

  /** A step that works on the value of a record that this rule rejected. */
  public Rule concealing(Step other) {
    return new Rule(transform, label, options, policy.forRejectedRecords(), other);
  }

  /** Another step that goes by this rule's name and options. */
  public Rule with(Step other) {
    return new Rule(transform, label, options, policy, other);
  }
}
