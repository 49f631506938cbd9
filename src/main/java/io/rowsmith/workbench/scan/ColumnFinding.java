package io.rowsmith.workbench.scan;

/**
 * A column, or a part of one, that looks personal.
 *
 * @param path the column's name, followed by {@code .member} and {@code [*]} for a part. A member
 *     whose key may itself be data is written {@code .*}.
 * @param key whether the column is part of the table's key
 * @param reason a clause made only of counts and the scan's own words, so it never holds a value
 */
public record ColumnFinding(
    String column,
    String path,
    boolean key,
    PersonalData kind,
    Confidence confidence,
    String reason) {

  /** How sure the scan is, in rising order. */
  public enum Confidence {
    LOW,
    MEDIUM,
    HIGH
  }

  /** The rule to propose. */
  public enum Proposal {
    /** A keyed hash, which keeps joins and distinct counts. */
    HASH,
    DROP
  }

  /**
   * Identifiers are hashed, and what nobody joins on is dropped. A key column is always hashed,
   * because rows would merge without it.
   */
  public Proposal treatment() {
    return switch (kind) {
      case SECRET, FREE_TEXT, LOCATION -> key ? Proposal.HASH : Proposal.DROP;
      default -> Proposal.HASH;
    };
  }
}
