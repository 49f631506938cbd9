package io.rowsmith.plan;

import io.rowsmith.error.DataFault;
import io.rowsmith.type.Order;
import io.rowsmith.type.Zeros;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Tells whether a {@code before} image may lack a value that a filter depends on. For a column that
 * the database did not log, Debezium sends NULL or, if the column is required, its default or a
 * zero.
 */
public record StandIns(List<ColumnReader> keyColumns, List<ColumnReader> others) {
  /** The {@code after} image is null for a delete. */
  boolean mayBeIn(Frame before, @Nullable Frame after) {
    try {
      for (ColumnReader read : others) {
        if (!read.isAbsent(before) || (after != null && !read.isAbsent(after))) {
          Object value = read.evaluate(before);
          if (value == null || Zeros.isZero(value) || same(value, read.defaultValue())) {
            return true;
          }
        }
      }
      // An update never changes the key, so its after image shows what the key was.
      for (ColumnReader read : keyColumns) {
        if (after != null && !same(read.evaluate(before), read.evaluate(after))) {
          return true;
        }
      }
      return false;
    } catch (DataFault unreadable) {
      return true;
    }
  }

  private static boolean same(@Nullable Object a, @Nullable Object b) {
    return Order.compareAny(a, b) == 0;
  }
}
