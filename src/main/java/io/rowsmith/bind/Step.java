package io.rowsmith.bind;

import io.rowsmith.error.BindFault;
import io.rowsmith.rule.ColumnList;

/** One configured rule. It is bound for a table's rows, and separately for their key. */
public interface Step extends AutoCloseable {
  /** Says what the step does to the binder's columns, or throws a {@link BindFault}. */
  void bind(TableEditor binder);

  /**
   * The columns that it hides in any table that has them: those that it drops, hashes, or
   * overwrites with an expression or a script.
   */
  default ColumnList hides() {
    return ColumnList.NONE;
  }

  @Override
  default void close() {}

  /** A step that hides these columns. */
  static Step hiding(ColumnList hidden, Step step) {
    return new Step() {
      @Override
      public void bind(TableEditor binder) {
        step.bind(binder);
      }

      @Override
      public ColumnList hides() {
        return hidden;
      }
    };
  }

  /** A step that fits no table. */
  static Step failing(String message) {
    return binder -> {
      throw new BindFault(message);
    };
  }
}
