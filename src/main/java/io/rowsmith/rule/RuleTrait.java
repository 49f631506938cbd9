package io.rowsmith.rule;

/** A fact about a step that holds for every table. */
public enum RuleTrait {
  /** It drops the records that fail a condition. */
  FILTERS,
  /** It deletes a row that stops matching, for which it needs the event's images. */
  FOLLOWS_ROWS,
  /** It may fail a record, but changes none. */
  ONLY_CHECKS,
  /** It changes names and no value. */
  ONLY_RENAMES,
  /** It removes columns and changes no value. */
  ONLY_DROPS,
  /** It removes every column that it does not name. */
  DROPS_OTHERS,
  /** It makes several columns out of each one that it reads. */
  SPREADS,
  /** Only records can tell which columns it makes. */
  INFERS_COLUMNS,
  /** It hides what it writes only if the table has such a column, which nothing in it suggests. */
  MAY_ONLY_ADD,
  /** Its results may tell less than its inputs did, although it does not promise to hide them. */
  RECODES,
  /** No value is bad for it. */
  TAKES_ANY_VALUE,
  /** It takes the SQL statement out of each record, even if it hides no column. */
  WITHHOLDS_STATEMENTS,
  /** It may make a value, such as a decimal or a date, that JSON without a schema cannot carry. */
  MAKES_TYPED_VALUES,
  /** Its output has a schema, whether or not its input had one. */
  DECLARES_SCHEMA,
  /** A result may depend on the event or the clock, and not on the row alone. */
  VARIES_BY_EVENT,
  /** Its results depend on the transform's secret, if there is one. */
  USES_SECRET,
  /** It encrypts or decrypts with the transform's keyset. */
  USES_KEYSET,
  /** It would key its hashes, but has no secret. */
  UNKEYED_HASH,
  NEEDS_PYTHON,
  /** It sends records to another topic. */
  ROUTES,
  /** It builds a new key. */
  REKEYS,
  /** The columns that it reads are names for one column, so a table lacks all but one. */
  TAKES_EITHER_NAME,
  /** It turns a delete into an update that sets a flag. */
  SOFTENS_DELETES,
  /** It turns a tombstone into such an update too. */
  SOFTENS_TOMBSTONES,
  /** It takes the row out of its change event. */
  UNWRAPS,
  /** It drops the source's columns that a pipeline does not list. */
  DROPS_UNLISTED_COLUMNS,
  /** It fails the records that have such a column. */
  REFUSES_UNLISTED_COLUMNS,
  /** It drops the records of a table that a pipeline does not list. */
  DROPS_UNLISTED_TABLE,
  /** It fails the records of a table that a pipeline does not list. */
  REFUSES_UNLISTED_TABLE
}
