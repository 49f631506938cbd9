package io.rowsmith.plan;

import io.rowsmith.error.DataFault;
import io.rowsmith.error.UnavailableFault;
import io.rowsmith.function.Context;
import io.rowsmith.function.Evaluator;
import io.rowsmith.rule.UnavailableValue;
import io.rowsmith.type.DeclaredType;
import io.rowsmith.type.Json;
import io.rowsmith.type.Type;
import io.rowsmith.type.json.JsonLeaf;
import org.jspecify.annotations.Nullable;

/** Reads a column as a rule sees it: decoded, with its declared type, and never as the marker. */
public final class ColumnReader implements Evaluator {
  private final String name;
  private final Storage storage;
  private final Accessor accessor;

  /** The same storage, or null if the accessor gives values that are decoded already. */
  private final @Nullable Storage decoder;

  private final Type type;
  private final @Nullable UnavailableValue marker;
  private final @Nullable DeclaredType declared;

  public ColumnReader(
      String name,
      Storage.Stored column,
      boolean isDecoded,
      Type type,
      UnavailableValue marker,
      @Nullable DeclaredType declared) {
    this.name = name;
    this.storage = column.storage();
    this.accessor = column.accessor();
    this.decoder = isDecoded ? null : storage;
    this.type = declared == null ? type : declared.type();
    this.marker = UnavailableValue.fits(type) ? marker : null;
    this.declared = declared;
  }

  public String name() {
    return name;
  }

  public Type type() {
    return type;
  }

  public Storage storage() {
    return storage;
  }

  public boolean isDeclared() {
    return declared != null;
  }

  public boolean isPlain() {
    return storage.isPlain() && declared == null;
  }

  @Override
  public @Nullable Object evaluate(Context context) {
    Object value = accessor.get((Frame) context);
    return value == null || Frame.isAbsent(value) ? null : interpret(value);
  }

  /** As {@link #evaluate}, but it tells an absent column from a null one. */
  public @Nullable Object read(Frame frame) {
    Object value = accessor.get(frame);
    return value == null || Frame.isAbsent(value) ? value : interpret(value);
  }

  /** What a rule reads for a value that the accessor gave. */
  private Object interpret(Object given) {
    if (given == Frame.UNAVAILABLE) {
      throw new UnavailableFault(name);
    }
    if (given instanceof DataFault obstacle) {
      throw obstacle;
    }
    Object value = decoder == null ? given : decoder.decode(given);
    if (marker != null && marker.matches(value)) {
      throw new UnavailableFault(name);
    }
    return declared == null ? value : declared.reader().apply(value);
  }

  /** The column's default as a rule would read it, or null. */
  public @Nullable Object defaultValue() {
    Object stored = storage.defaultValue();
    return stored == null ? null : interpret(decoder == null ? storage.decode(stored) : stored);
  }

  /** The decoded value with no check, or null. */
  public @Nullable Object peek(Frame frame) {
    Object value = accessor.get(frame);
    try {
      return value == null || !Frame.isValue(value) || value instanceof DataFault
          ? null
          : decoder == null ? value : decoder.decode(value);
    } catch (DataFault undecodable) {
      return String.valueOf(value);
    }
  }

  /**
   * Whether the value says its own type, as MongoDB's {@code $oid} does, and so is no plain text.
   */
  public boolean isTagged(Frame frame) {
    return accessor.get(frame) instanceof JsonLeaf;
  }

  public boolean isAbsent(Frame frame) {
    return Frame.isAbsent(accessor.get(frame));
  }

  public boolean isUnavailable(Frame frame) {
    return accessor.get(frame) == Frame.UNAVAILABLE
        || (marker != null && marker.matches(peek(frame)));
  }

  String show(Frame frame) {
    return Json.write(peek(frame));
  }
}
