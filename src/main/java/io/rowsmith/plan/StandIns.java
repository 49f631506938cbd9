package io.rowsmith.plan;

import io.rowsmith.error.DataFault;
import io.rowsmith.type.Order;
import io.rowsmith.type.Zeros;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds what may be a stand-in in a {@code before} image. For a column that the database did not
 * log, Debezium sends NULL or, if the column is required, its default or a zero.
 */
record StandIns(List<ColumnReader> reads, Set<String> keyNames) {
  boolean anyIn(Frame before, Frame after) {
    for (ColumnReader read : reads) {
      if (mayBeStandIn(read, before, after)) {
        return true;
      }
    }
    return false;
  }

  private boolean mayBeStandIn(ColumnReader read, Frame before, Frame after) {
    if (read.isAbsent(before) && read.isAbsent(after)) {
      return false;
    }
    try {
      Object value = read.evaluate(before);
      // An update never changes the key, so its after image shows what the key was.
      return keyNames.contains(read.name())
          ? !same(value, read.evaluate(after))
          : value == null || Zeros.isZero(value) || same(value, read.defaultValue());
    } catch (DataFault unreadable) {
      return true;
    }
  }

  private static boolean same(@Nullable Object a, @Nullable Object b) {
    return Order.compareAny(a, b) == 0;
  }
}
