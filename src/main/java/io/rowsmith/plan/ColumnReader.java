package io.rowsmith.plan;

import io.rowsmith.bind.scope.Column;
import io.rowsmith.error.DataFault;
import io.rowsmith.error.UnavailableFault;
import io.rowsmith.function.Context;
import io.rowsmith.function.Evaluator;
import io.rowsmith.rule.CommonOptions;
import io.rowsmith.rule.UnavailableValue;
import io.rowsmith.type.DeclaredType;
import io.rowsmith.type.Json;
import io.rowsmith.type.Kind;
import io.rowsmith.type.Type;
import org.jspecify.annotations.Nullable;

/** Reads a column as a rule sees it: decoded, with its declared type, and never as the marker. */
public final class ColumnReader implements Evaluator {
  private final String name;
  private final Column column;
  private final Accessor cell;
  private final @Nullable Storage format;
  private final @Nullable UnavailableValue marker;
  private final @Nullable DeclaredType declared;

  /** A name is inherited if another column of the input had it. */
  public ColumnReader(String name, Column column, CommonOptions policy, boolean inherited) {
    this.name = name;
    this.column = column;
    this.cell = column.cell();
    this.format = column.decoded() ? null : column.format();
    this.marker = UnavailableValue.fits(column.type()) ? policy.marker() : null;
    this.declared = declaredType(name, column, policy, inherited);
  }

  private static @Nullable DeclaredType declaredType(
      String name, Column column, CommonOptions policy, boolean inherited) {
    Type type = column.type();
    boolean plain =
        column.format().isPlain()
            && (type.kind() == Kind.ANY
                || type.kind() == Kind.BYTES
                || type.isNumber()
                || type.isText());
    if (!plain || (policy.typesNameInput() && column.origin() == null)) {
      return null;
    }
    DeclaredType byName = policy.columnTypes().get(name);
    return policy.typesNameInput()
        ? policy.columnTypes().getOrDefault(column.origin(), inherited ? null : byName)
        : byName;
  }

  public String name() {
    return name;
  }

  public Column column() {
    return column;
  }

  public Type type() {
    return declared == null ? column.type() : declared.type();
  }

  public boolean isDeclared() {
    return declared != null;
  }

  public boolean isPlain() {
    return column.format().isPlain() && declared == null;
  }

  @Override
  public @Nullable Object evaluate(Context context) {
    Object value = cell.get((Frame) context);
    return value == null || Frame.isAbsent(value) ? null : interpret(value);
  }

  /** As {@link #evaluate}, but it tells an absent column from a null one. */
  public @Nullable Object read(Frame frame) {
    Object value = cell.get(frame);
    return value == null || Frame.isAbsent(value) ? value : interpret(value);
  }

  /** What a rule reads for a value that the cell gave. */
  Object interpret(Object given) {
    if (given == Frame.UNAVAILABLE) {
      throw new UnavailableFault(name);
    }
    Object value = format == null ? given : format.decode(given);
    if (marker != null && marker.matches(value)) {
      throw new UnavailableFault(name);
    }
    return declared == null ? value : declared.reader().apply(value);
  }

  /** The column's default as a rule would read it, or null. */
  public @Nullable Object defaultValue() {
    Object stored = column.format().defaultValue();
    return stored == null
        ? null
        : interpret(format == null ? column.format().decode(stored) : stored);
  }

  /** The decoded value with no check, or null. */
  public @Nullable Object peek(Frame frame) {
    Object value = cell.get(frame);
    try {
      return value == null || !Frame.isValue(value)
          ? null
          : format == null ? value : format.decode(value);
    } catch (DataFault undecodable) {
      return String.valueOf(value);
    }
  }

  public boolean isAbsent(Frame frame) {
    return Frame.isAbsent(cell.get(frame));
  }

  public boolean isUnavailable(Frame frame) {
    return cell.get(frame) == Frame.UNAVAILABLE || (marker != null && marker.matches(peek(frame)));
  }

  String show(Frame frame) {
    return Json.write(peek(frame));
  }
}
