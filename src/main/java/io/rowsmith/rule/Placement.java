package io.rowsmith.rule;

/** What a rule stands in, which decides how messages name it. */
public sealed interface Placement {
  Placement ALONE = new Alone();

  /** It is a transform of its own. */
  record Alone() implements Placement {}

  /**
   * It is in a pipeline file.
   *
   * @param merged how many more places in the file it carries out
   * @param afterFlatten whether it is the second run of a glob, on the columns that flattening made
   */
  record InPipeline(int merged, boolean afterFlatten) implements Placement {}

  /** It is an entry of a list of mappings, of this type and for this target. */
  record InMapping(String type, String target) implements Placement {}
}
