package io.rowsmith.workbench.diff;

/**
 * What must be done so that a sink's table equals the new rules, in the order in which to do it.
 */
public enum Remedy {
  FIX_RULES("fix the new rules"),
  CHECK_BY_HAND("check the effect yourself"),
  DROP_TABLE("drop the table in the warehouse"),
  NEW_TOPIC("use a new topic and a new warehouse table"),
  RECREATE_TABLE("start with a new warehouse table"),
  FOLLOW_TOPIC("point the sink at the new topic"),
  DELETE_ROWS("delete those rows in the warehouse"),
  DROP_COLUMN("drop the column in the warehouse"),
  RENAME_COLUMN("rename the column in the warehouse"),
  RETYPE_COLUMN("retype the column in the warehouse"),
  NEW_SNAPSHOT("take a new snapshot");

  private final String words;

  Remedy(String words) {
    this.words = words;
  }

  /** An instruction, such as "take a new snapshot". */
  public String words() {
    return words;
  }
}
