package io.rowsmith.bind;

import io.rowsmith.error.DataFault;
import io.rowsmith.function.Context;
import io.rowsmith.function.NoRow;
import io.rowsmith.function.Notice;
import io.rowsmith.plan.Accessor;
import io.rowsmith.plan.ColumnReader;
import io.rowsmith.plan.Frame;
import io.rowsmith.type.Storable;
import io.rowsmith.type.Type;
import org.jspecify.annotations.Nullable;

/**
 * What a rule does to each value of one column.
 *
 * @param nullable whether the code can give null
 * @param oneToOne whether different values always stay different, as a key's must
 * @param ifNull what null becomes; null to leave it
 */
public record Conversion(
    Type type, boolean nullable, boolean oneToOne, @Nullable Object ifNull, ValueCode code) {
  /** Converts a value that is not null, or throws a {@link DataFault}. */
  public interface ValueCode {
    @Nullable Object apply(Object value, Context context);
  }

  /** A conversion that may give two values the same result, leaves null alone and gives no null. */
  public static Conversion to(Type type, ValueCode code) {
    return new Conversion(type, false, false, null, code);
  }

  public Conversion nullable(boolean is) {
    return new Conversion(type, is, oneToOne, ifNull, code);
  }

  public Conversion oneToOne(boolean is) {
    return new Conversion(type, nullable, is, ifNull, code);
  }

  public Conversion ifNull(@Nullable Object value) {
    return new Conversion(type, nullable, oneToOne, value, code);
  }

  Accessor over(ColumnReader reader) {
    boolean checked = Storable.isChecked(type);
    return frame -> {
      Object value = reader.read(frame);
      if (value == null) {
        if (ifNull != null) {
          frame.notice(Notice.DEFAULTED);
        }
        return ifNull;
      }
      if (Frame.isAbsent(value)) {
        return value;
      }
      Object result = code.apply(value, frame);
      return checked && result != null ? Storable.check(result, type) : result;
    };
  }

  /** The column's default converted like its values, or null if it has none or that fails. */
  @Nullable Object convertDefault(ColumnReader reader) {
    try {
      Object value = reader.defaultValue();
      Object result = value == null ? null : code.apply(value, NoRow.INSTANCE);
      return result == null ? null : Storable.check(result, type);
    } catch (DataFault inconvertible) {
      return null;
    }
  }
}
