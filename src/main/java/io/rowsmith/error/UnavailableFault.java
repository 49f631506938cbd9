package io.rowsmith.error;

/** A rule read Debezium's marker for a large value that did not change. */
public final class UnavailableFault extends DataFault {
  private static final long serialVersionUID = 1L;

  public UnavailableFault(String column) {
    this(column, "");
  }

  /** The advice follows the cures at the source, which always work. */
  public UnavailableFault(String column, String advice) {
    super(
        "the event holds no value for '"
            + column
            + "', only Debezium's marker for a large value that did not change."
            + " Set REPLICA IDENTITY FULL on the table, or reselect the column with Debezium's ReselectColumnsPostProcessor"
            + advice);
  }

  /** It is the column that is at fault, whichever call read it. */
  @Override
  public DataFault leaving(String label) {
    return this;
  }
}
