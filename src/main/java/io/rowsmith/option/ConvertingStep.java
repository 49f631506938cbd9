package io.rowsmith.option;

import io.rowsmith.bind.Step;
import io.rowsmith.expression.ColumnPath;
import io.rowsmith.rule.ColumnList;
import java.util.List;

/** A step that converts the values of some columns, in place or into a target. */
public interface ConvertingStep extends Step {
  Selection selection();

  @Override
  default ColumnList reads() {
    return selection().columns();
  }

  @Override
  default ColumnList writes() {
    ColumnPath target = selection().target();
    return target == null ? reads() : ColumnList.of(List.of(target));
  }
}
