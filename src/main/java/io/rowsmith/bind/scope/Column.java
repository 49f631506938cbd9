package io.rowsmith.bind.scope;

import io.rowsmith.error.DataFault;
import io.rowsmith.plan.Accessor;
import io.rowsmith.plan.ColumnReader;
import io.rowsmith.plan.Frame;
import io.rowsmith.plan.Storage;
import io.rowsmith.rule.CommonOptions;
import io.rowsmith.type.DeclaredType;
import io.rowsmith.type.Kind;
import io.rowsmith.type.Text;
import io.rowsmith.type.Type;
import io.rowsmith.type.Types;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A column at one point of a plan.
 *
 * @param decoded whether the accessor gives decoded values rather than stored ones
 * @param origin its name in the input while it still has the input's values, and otherwise null
 * @param position where it stands in the output
 * @param members its fields or entries, once a rule has reached into it
 */
public record Column(
    Storage storage,
    Type type,
    Accessor accessor,
    boolean decoded,
    @Nullable String origin,
    Position position,
    @Nullable Columns members) {
  /**
   * A place in a struct or map.
   *
   * @param keys the keys of the input map whose place it takes
   * @param floating whether it may be present when none of those keys is
   */
  public record Position(int order, List<String> keys, boolean floating) {}

  /** A column of stored values that are not the input's own. */
  public static Column of(Storage storage, Accessor accessor, Position position) {
    return new Column(storage, storage.type(), accessor, false, null, position, null);
  }

  public Column at(Position other) {
    return new Column(storage, type, accessor, decoded, origin, other, members);
  }

  public Column in(Storage other) {
    return new Column(other, type, accessor, decoded, origin, position, members);
  }

  public Column optional() {
    return in(storage.optional());
  }

  /** This column as it is stored under another name. */
  public Column renamed() {
    return in(storage.renamed());
  }

  /** The same values from another accessor. The column must be {@link #closed}. */
  public Column from(Accessor other) {
    return new Column(storage, type, other, decoded, origin, position, null);
  }

  public Column knownAs(String inputName) {
    return new Column(storage, type, accessor, decoded, inputName, position, members);
  }

  Column opened(Columns columns) {
    return new Column(storage, type, accessor, decoded, origin, position, columns);
  }

  public boolean hasEditedMembers() {
    return members != null && members.isEdited();
  }

  /** This column as one value, with the edits to its members so far. */
  public Column closed() {
    if (members == null || !members.isEdited()) {
      return from(accessor);
    }
    Storage.Stored whole = new Assembly(members).build(storage);
    return of(whole.storage(), whole.accessor(), position);
  }

  /** This column with an accessor that gives stored values. */
  public Column stored() {
    return new Column(storage, type, storedAccessor(), false, origin, position, members);
  }

  public Storage.StoredField asField(String name) {
    return new Storage.StoredField(name, storage, storedAccessor());
  }

  public Accessor storedAccessor() {
    if (decoded && accessor instanceof Accessor.Slot slot) {
      // The commonest case, with no call through a lambda.
      int index = slot.index();
      return frame -> {
        Object value = frame.slots[index];
        return value != null && Frame.isValue(value) ? storage.encode(value) : value;
      };
    }
    return decoded ? accessor.map(storage::encode) : accessor;
  }

  Accessor decodedAccessor() {
    return decoded ? accessor : accessor.map(storage::decode);
  }

  /** What the accessor gives in a {@code before} image whose value is unknown. */
  public @Nullable Object standIn() {
    if (storage.isOptional()) {
      return null;
    }
    Object zero = storage.encode(Types.zero(type));
    return decoded ? storage.decode(zero) : zero;
  }

  /** The first column in rows that have it, and the second in the others. */
  static Column either(Column first, Column second, Runnable ifBoth) {
    boolean decoded = first.decoded();
    Accessor other = decoded ? second.decodedAccessor() : second.storedAccessor();
    Accessor accessor =
        frame -> {
          Object value = first.accessor().get(frame);
          if (Frame.isAbsent(value)) {
            return other.get(frame);
          }
          if (!Frame.isAbsent(second.accessor().get(frame))) {
            ifBoth.run();
          }
          return value;
        };
    Position a = first.position();
    Position b = second.position();
    Position position =
        new Position(
            a.order(),
            Stream.concat(a.keys().stream(), b.keys().stream()).distinct().toList(),
            a.floating() || b.floating());
    return new Column(
        first.storage(),
        first.type().equals(second.type()) ? first.type() : Type.ANY,
        accessor,
        decoded,
        first.origin(),
        position,
        null);
  }

  /** Reads it for a rule. The name is inherited if another column of the input had it. */
  ColumnReader reader(String name, CommonOptions commonOptions, boolean inherited) {
    return new ColumnReader(
        name,
        new Storage.Stored(storage, accessor),
        decoded,
        type,
        commonOptions.marker(),
        declaredType(name, commonOptions, inherited));
  }

  private @Nullable DeclaredType declaredType(
      String name, CommonOptions commonOptions, boolean inherited) {
    boolean plain =
        storage.isPlain()
            && (type.kind() == Kind.ANY
                || type.kind() == Kind.BYTES
                || type.isNumber()
                || type.isText());
    if (!plain || (commonOptions.typesNameInput() && origin == null)) {
      return null;
    }
    DeclaredType byName = commonOptions.columnTypes().get(name);
    return commonOptions.typesNameInput()
        ? commonOptions.columnTypes().getOrDefault(origin, inherited ? null : byName)
        : byName;
  }

  /**
   * A value inside JSON text as a later transform would find it there: with no type of its own.
   * Rules then give the same results in a pipeline as in a chain.
   */
  Column untyped() {
    Accessor json =
        decoded ? accessor.map(value -> isJson(value) ? value : Text.of(value)) : accessor;
    return new Column(storage, Type.ANY, json, decoded, origin, position, null);
  }

  private static boolean isJson(Object value) {
    return value instanceof Number
        || value instanceof Boolean
        || value instanceof Map
        || value instanceof List
        || value instanceof DataFault;
  }
}
