package io.rowsmith.plan;

/**
 * Whether the rules fitted a table's latest row. A tombstone has no row, and so goes by that one.
 */
public enum RowFit {
  /** No row has come yet. */
  UNKNOWN,
  FITS,
  /** A rule that hides columns did not fit it. */
  MISFITS
}
