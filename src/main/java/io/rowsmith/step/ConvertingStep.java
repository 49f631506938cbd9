package io.rowsmith.step;

import io.rowsmith.bind.Step;
import io.rowsmith.bind.TableEditor;
import io.rowsmith.bind.edit.Conversion;
import io.rowsmith.option.Selection;
import io.rowsmith.rule.ColumnList;
import io.rowsmith.rule.Effect;
import io.rowsmith.type.Type;

/** A step that converts the values of some columns, in place or into a target. */
interface ConvertingStep extends Step {
  Selection selection();

  /** Its own options as they were written, for people to read. */
  String settings();

  /** The conversion for a column of this type, or a {@link BindFault} if there is none. */
  Conversion conversion(Type from, TableEditor binder);

  @Override
  default void bind(TableEditor binder) {
    binder.convert(selection().columns(), selection().target(), from -> conversion(from, binder));
  }

  @Override
  default ColumnList reads() {
    return selection().columns();
  }

  @Override
  default ColumnList writes() {
    return selection().written();
  }

  @Override
  default String how(Effect effect) {
    return settings();
  }
}
