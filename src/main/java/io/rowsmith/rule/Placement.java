package io.rowsmith.rule;

import java.util.Set;

/** What a rule stands in, which decides how messages name it and what its globs see. */
public sealed interface Placement {
  Placement ALONE = new Alone();

  /** It is a transform of its own. */
  record Alone() implements Placement {}

  /**
   * It is in a pipeline file.
   *
   * @param merged how many more places in the file it carries out
   * @param afterFlatten see {@link Rule#isAfterFlatten}
   * @param leftForLater see {@link Rule#leftForLater}
   */
  record InPipeline(int merged, boolean afterFlatten, Set<String> leftForLater)
      implements Placement {}

  /** It is an entry of a list of mappings, of this type and for this target. */
  record InMapping(String type, String target) implements Placement {}
}
