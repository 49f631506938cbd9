package io.rowsmith.bind.edit;

import io.rowsmith.bind.scope.Column;
import io.rowsmith.error.DataFault;
import io.rowsmith.function.Context;
import io.rowsmith.function.NoRow;
import io.rowsmith.function.Notice;
import io.rowsmith.plan.Accessor;
import io.rowsmith.plan.ColumnReader;
import io.rowsmith.plan.Frame;
import io.rowsmith.plan.Storage;
import io.rowsmith.type.Storable;
import io.rowsmith.type.Type;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What a rule does to each value of one column.
 *
 * @param nullable whether the code can give null
 * @param oneToOne whether different values always stay different, as a key's must
 * @param ifNull what null becomes; null to leave it
 * @param storage adjusts the result's storage, which then has no default; null for a plain one. The
 *     code must give only values that the adjusted storage can hold.
 */
public record Conversion(
    Type type,
    boolean nullable,
    boolean oneToOne,
    @Nullable Object ifNull,
    ValueCode code,
    @Nullable UnaryOperator<Storage> storage) {
  /** Converts a value that is not null, or throws a {@link DataFault}. */
  public interface ValueCode {
    @Nullable Object apply(Object value, Context context);
  }

  /** A conversion that may give two values the same result, leaves null alone and gives no null. */
  public static Conversion to(Type type, ValueCode code) {
    return new Conversion(type, false, false, null, code, null);
  }

  public Conversion nullable(boolean is) {
    return new Conversion(type, is, oneToOne, ifNull, code, storage);
  }

  public Conversion oneToOne(boolean is) {
    return new Conversion(type, nullable, is, ifNull, code, storage);
  }

  public Conversion ifNull(@Nullable Object value) {
    return new Conversion(type, nullable, oneToOne, value, code, storage);
  }

  public Conversion storedAs(UnaryOperator<Storage> storage) {
    return new Conversion(type, nullable, oneToOne, ifNull, code, storage);
  }

  /** A column of its results, in their own storage. */
  Column inItsStorage(Column results) {
    return storage == null ? results : results.in(storage.apply(results.storage()));
  }

  Accessor over(ColumnReader reader) {
    boolean checked = storage == null && Storable.isChecked(type);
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
      Object value = storage == null ? reader.defaultValue() : null;
      Object result = value == null ? null : code.apply(value, NoRow.INSTANCE);
      return result == null ? null : Storable.check(result, type);
    } catch (DataFault inconvertible) {
      return null;
    }
  }

  /** Whether a hash is still that hash afterwards, as it is after trimming. */
  boolean keepsHashes() {
    String hash = "0123456789abcdef".repeat(4);
    try {
      return code.apply(hash, NoRow.INSTANCE) instanceof String result
          && result.equalsIgnoreCase(hash);
    } catch (DataFault inconvertible) {
      return false;
    }
  }
}
