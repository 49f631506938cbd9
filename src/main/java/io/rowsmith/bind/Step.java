package io.rowsmith.bind;

import io.rowsmith.error.BindFault;
import io.rowsmith.rule.ColumnList;
import io.rowsmith.rule.Rule;
import io.rowsmith.rule.StepDescription;

/** What a rule does. It is bound for a table's rows, and separately for their key. */
public interface Step extends StepDescription, AutoCloseable {
  /** Says what the step does to the editor's columns, or throws a {@link BindFault}. */
  void bind(TableEditor editor);

  @Override
  default void close() {}

  /** The step of a rule, which outside the engine is known only by its description. */
  static Step of(Rule rule) {
    return (Step) rule.step();
  }

  /** A step that fits no table, in place of steps that would have hidden these columns. */
  record Failing(ColumnList hides, String message) implements Step {
    @Override
    public String kind() {
      return "Fail";
    }

    @Override
    public void bind(TableEditor editor) {
      throw new BindFault(message);
    }
  }
}
