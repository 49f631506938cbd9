package io.rowsmith.option;

import io.rowsmith.bind.Conversion;
import io.rowsmith.bind.Step;
import io.rowsmith.expression.ColumnPath;
import io.rowsmith.rule.ColumnList;
import io.rowsmith.type.Type;
import java.util.Collection;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The {@code columns} and {@code target} of a transform that converts values. */
public record Selection(ColumnList columns, @Nullable ColumnPath target) {
  public static Selection of(Options options) {
    return of(options, options.parse(Common.COLUMNS, ColumnList::parse));
  }

  public static Selection of(Options options, ColumnList columns) {
    if (options.has(Common.TARGET) && columns.single() == null) {
      throw new OptionException(Common.TARGET, "it needs 'columns' to name exactly one column");
    }
    return new Selection(columns, options.parseIfGiven(Common.TARGET, ColumnList::name));
  }

  public boolean isInPlace() {
    return target == null || target.equals(columns.single());
  }

  /** A step that converts these columns by looking their values up among these texts. */
  public Step lookUp(Collection<String> sought, Function<Type, Conversion> rule) {
    return binder -> {
      binder.seek(columns, sought);
      binder.convert(columns, target, rule);
    };
  }

  /** A step that converts these columns, each by the conversion for its type. */
  public Step convert(Function<Type, Conversion> rule) {
    return binder -> binder.convert(columns, target, rule);
  }
}
