package io.rowsmith.step;

import io.rowsmith.expression.ColumnPath;
import io.rowsmith.plan.ColumnList;
import io.rowsmith.plan.Conversion;
import io.rowsmith.plan.Step;
import io.rowsmith.type.Type;
import java.util.Collection;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The {@code columns} and {@code target} of a transform that converts values. */
record Selection(ColumnList columns, @Nullable ColumnPath target) {
  static Selection of(Options options) {
    return of(options, options.parse(Common.COLUMNS, ColumnList::parse));
  }

  static Selection of(Options options, ColumnList columns) {
    if (options.has(Common.TARGET) && columns.single() == null) {
      throw new OptionException(Common.TARGET, "it needs 'columns' to name exactly one column");
    }
    return new Selection(columns, options.parseIfGiven(Common.TARGET, ColumnList::name));
  }

  boolean isInPlace() {
    return target == null || target.equals(columns.single());
  }

  /** A step that converts these columns by looking their values up among these texts. */
  Step lookUp(Collection<String> sought, Function<Type, Conversion> rule) {
    return binder -> {
      binder.seek(columns, sought);
      binder.convert(columns, target, rule);
    };
  }

  /** A step that converts these columns, each by the conversion for its type. */
  Step convert(Function<Type, Conversion> rule) {
    return binder -> binder.convert(columns, target, rule);
  }
}
