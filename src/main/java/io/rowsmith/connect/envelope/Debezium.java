package io.rowsmith.connect.envelope;

/**
 * The names that Debezium, and the transforms that unwrap its events, give to parts of a record.
 */
public final class Debezium {
  public static final String BEFORE = "before";
  public static final String AFTER = "after";

  /** What an update of a MongoDB document changed. */
  public static final String UPDATE_DESCRIPTION = "updateDescription";

  public static final String OP = "op";
  public static final String SOURCE = "source";

  /** The field of {@link #SOURCE} that every connector fills. */
  public static final String CONNECTOR = "connector";

  /** Where ExtractNewRecordState puts the operation: in a field or a header. */
  static final String UNWRAPPED_OP = "__op";

  /** The flag that ExtractNewRecordState sets on the row of a delete. */
  static final String DELETED = "__deleted";

  /** Where Iceberg's DebeziumTransform puts the facts of a change. */
  public static final String ICEBERG = "_cdc";

  /** The header of the create that is sent when an update changes a row's key. */
  public static final String OLD_KEY = "__debezium.oldkey";

  /** The header of the delete that is sent when an update changes a row's key. */
  public static final String NEW_KEY = "__debezium.newkey";

  private Debezium() {}
}
