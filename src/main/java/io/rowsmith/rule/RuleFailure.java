package io.rowsmith.rule;

import io.rowsmith.error.DataFault;
import io.rowsmith.error.Fault;

/** A fault, with the rule and column that it came from. */
public final class RuleFailure extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final transient Rule rule;
  private final String column;
  private final Fault fault;
  private final String explanation;
  private final String values;

  public RuleFailure(Rule rule, String column, Fault fault) {
    this(rule, column, fault, ": " + fault.getMessage(), "");
  }

  /** The explanation follows the column's name in the message, and the values follow that. */
  public RuleFailure(Rule rule, String column, Fault fault, String explanation, String values) {
    super(null, null, false, false);
    this.rule = rule;
    this.column = column;
    this.fault = fault;
    this.explanation = explanation;
    this.values = values;
  }

  /** The same without the row's values, which {@code error.values} adds. */
  public RuleFailure withoutValues() {
    return new RuleFailure(rule, column, fault, explanation, "");
  }

  public Rule rule() {
    return rule;
  }

  /** Empty if the fault concerns no one column. */
  public String column() {
    return column;
  }

  /** Whether {@code on.error} has a say, which it does not when the rule cannot fit the table. */
  public boolean isBadValue() {
    return fault instanceof DataFault;
  }

  /** The cause and the fix alone. */
  public String reason() {
    return String.valueOf(fault.getMessage());
  }

  /** Names the transform, topic, column, cause and fix. */
  public String describe(String topic) {
    return rule.label()
        + " on topic '"
        + topic
        + "'"
        + (column.isEmpty() ? "" : ", column '" + column + "'")
        + explanation
        + values;
  }
}
