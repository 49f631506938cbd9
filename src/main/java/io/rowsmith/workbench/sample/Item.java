package io.rowsmith.workbench.sample;

import org.apache.kafka.connect.connector.ConnectRecord;
import org.jspecify.annotations.Nullable;

/**
 * One record of the input, or the reason why it could not be read.
 *
 * @param place such as {@code rows.csv, line 12}
 */
public record Item(
    String place, @Nullable ConnectRecord<?> record, LineNotation form, String problem) {
  /** How a record is written on a line. */
  public enum LineNotation {
    /** The value alone, as plain JSON. */
    ROW,
    /** Cells of text, which go out as a plain JSON row. */
    CSV,
    /** The value alone, as {@code schema} and {@code payload}. */
    CONVERTED,
    /** An object of topic, key, value and headers. */
    RECORD
  }

  public static Item bad(String place, String problem) {
    return new Item(place, null, LineNotation.ROW, problem);
  }
}
