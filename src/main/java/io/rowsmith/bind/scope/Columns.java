package io.rowsmith.bind.scope;

import static java.util.Objects.requireNonNull;

import io.rowsmith.bind.scope.Column.Position;
import io.rowsmith.error.BindFault;
import io.rowsmith.plan.Accessor;
import io.rowsmith.plan.Frame;
import io.rowsmith.plan.Storage;
import io.rowsmith.plan.schemaless.EntryAccessor;
import io.rowsmith.plan.schemaless.MapAssembly;
import io.rowsmith.plan.schemaless.NameHistory;
import io.rowsmith.type.Kind;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The columns of a row, key, struct or map while steps are bound to it. A struct's are all known. A
 * map is open: any name may be there, so it gains a column for each one that a rule mentions, and
 * its other entries pass through unseen.
 */
public final class Columns {
  private final Storage format;
  private final Accessor container;
  private final String prefix;
  private final boolean open;
  private final Map<String, Column> columns = new LinkedHashMap<>();

  /** The input's names that have had a column, each with the cell that reads it. */
  private final Map<String, Accessor> inputs = new HashMap<>();

  /** What became of the names that earlier rules took away. */
  private final Map<String, String> fates = new HashMap<>();

  /** The names that were taken away at some point, even if another column has them now. */
  private final Set<String> vacated = new HashSet<>();

  private int nextOrder;
  private NameHistory edits = NameHistory.NONE;

  private Columns(Storage format, Accessor container, String prefix, boolean open) {
    this.format = format;
    this.container = container;
    this.prefix = prefix;
    this.open = open;
  }

  /** The members of the struct or map that a cell gives, or null if the format has none. */
  public static @Nullable Columns of(Storage format, Accessor container, String prefix) {
    List<Storage.Part> fields = format.fields(container);
    if (fields == null) {
      return format.entry() == null ? null : new Columns(format, container, prefix, true);
    }
    Columns shape = new Columns(format, container, prefix, false);
    fields.forEach(field -> shape.input(field.name(), field.format(), field.cell()));
    return shape;
  }

  /** A key that is a map of exactly these names. */
  public static Columns ofKeys(Storage format, List<String> names) {
    Columns shape = new Columns(format, Accessor.ROW, "", false);
    names.forEach(shape::entry);
    return shape;
  }

  /** A key that is a single value. */
  public static Columns ofValue(Storage format, String name) {
    Columns shape = new Columns(format, Accessor.ROW, "", false);
    shape.input(name, format, Accessor.ROW);
    return shape;
  }

  private void entry(String key) {
    // Converters intern their keys, and a map finds the very same string soonest.
    String name = key.intern();
    Accessor map = container;
    input(
        name,
        requireNonNull(format.entry()),
        map.equals(Accessor.ROW)
            ? new EntryAccessor(name)
            : frame ->
                map.get(frame) instanceof Map<?, ?> entries
                    ? MapAssembly.get(entries, name)
                    : Frame.ABSENT);
  }

  private void input(String name, Storage stored, Accessor cell) {
    inputs.put(name, cell);
    columns.put(
        name,
        new Column(
            stored,
            stored.type(),
            cell,
            false,
            prefix + name,
            new Position(nextOrder++, List.of(name), false),
            null));
  }

  /** A shape that can be edited without changing this one. */
  public Columns copy() {
    Columns copy = new Columns(format, container, prefix, open);
    columns.forEach(
        (name, column) ->
            copy.columns.put(
                name, column.members() == null ? column : column.opened(column.members().copy())));
    copy.inputs.putAll(inputs);
    copy.fates.putAll(fates);
    copy.vacated.addAll(vacated);
    copy.nextOrder = nextOrder;
    copy.edits = edits;
    return copy;
  }

  public Storage format() {
    return format;
  }

  public Accessor container() {
    return container;
  }

  /** The path to here with a final dot, or empty at the top. */
  public String prefix() {
    return prefix;
  }

  public boolean isOpen() {
    return open;
  }

  public boolean isEdited() {
    return !edits.equals(NameHistory.NONE)
        || columns.values().stream().anyMatch(Column::hasEditedMembers);
  }

  public @Nullable Column get(String name) {
    if (open && !inputs.containsKey(name)) {
      entry(name);
    }
    return columns.get(name);
  }

  /** The names that have a column now, in the output's order. */
  public List<String> names() {
    return names(column -> true);
  }

  private List<String> names(Predicate<Column> wanted) {
    return columns.entrySet().stream()
        .filter(entry -> wanted.test(entry.getValue()))
        .sorted(Comparator.comparingInt(entry -> entry.getValue().position().order()))
        .map(Map.Entry::getKey)
        .toList();
  }

  /** The struct, array and map columns as they are now; none if this is a map itself. */
  public List<Storage.Part> nestedColumns() {
    List<Storage.Part> nested = new ArrayList<>();
    for (String name :
        open ? List.<String>of() : names(column -> !column.type().members().isEmpty())) {
      Column whole = requireNonNull(columns.get(name)).closed();
      nested.add(new Storage.Part(name, whole.format(), whole.storedCell()));
    }
    return nested;
  }

  public Set<String> inputNames() {
    return Set.copyOf(inputs.keySet());
  }

  /** Whether the column is read straight from the input, under any name. */
  public boolean isInput(Column column) {
    return !column.hasEditedMembers() && column.cell().equals(inputs.get(column.origin()));
  }

  public boolean wasVacated(String name) {
    return vacated.contains(name);
  }

  @Nullable String fate(String name) {
    return fates.get(name);
  }

  /** The members of a column, or null if it can have none. */
  public @Nullable Columns members(String name) {
    Column column = get(name);
    if (column == null || column.members() != null) {
      return column == null ? null : column.members();
    }
    Kind kind = column.type().kind();
    Columns members =
        kind == Kind.STRUCT || kind == Kind.MAP || kind == Kind.ANY
            ? of(column.format(), column.storedCell(), prefix + name + ".")
            : null;
    if (members != null) {
      columns.put(name, column.opened(members));
    }
    return members;
  }

  /** The place after every column so far. */
  public Position end() {
    return new Position(nextOrder++, List.of(), true);
  }

  public void put(String name, Column column) {
    Storage entry = format.entry();
    Column stored = column;
    if (entry != null && entry.hasSchema()) {
      if (!column.type().equals(entry.type()) || column.hasEditedMembers()) {
        throw notAnEntry(name);
      }
      stored =
          new Column(
              column.format().isOptional() ? entry.optional() : entry,
              entry.type(),
              column.decodedCell(),
              true,
              column.origin(),
              column.position(),
              null);
    }
    columns.put(name, stored);
    fates.remove(name);
    edits = edits.written(name, stored.cell());
  }

  private BindFault notAnEntry(String name) {
    return new BindFault(
        "'"
            + prefix
            + name
            + "' is an entry of a "
            + format.type()
            + ", whose values all have one type. Flatten the map first, or write the result to a target");
  }

  /** Gives a column another name without counting that as an edit. */
  public void relabel(String from, String to) {
    Column column = requireNonNull(columns.remove(from));
    columns.put(to, column.origin() == null ? column : column.knownAs(to));
  }

  void remove(String name, String fate) {
    columns.remove(name);
    fates.put(name, fate);
    vacated.add(name);
    edits = edits.removed(name);
  }

  /** Tells which names a struct has now, whatever later rules do to it. A map has none for sure. */
  public Predicate<String> takenNames() {
    NameHistory now = edits;
    return name -> !open && now.has(name, inputs.containsKey(name));
  }

  /** The cells of the names that no longer have the input's values, or none at all. */
  Map<String, Accessor> editedColumns() {
    Map<String, Accessor> edited = new HashMap<>();
    vacated.forEach(name -> edited.put(name, frame -> Frame.ABSENT));
    columns.forEach(
        (name, column) -> {
          if (column.hasEditedMembers() || !column.cell().equals(inputs.get(name))) {
            edited.put(name, column.closed().cell());
          }
        });
    return edited;
  }

  public NameHistory edits() {
    return edits;
  }

  /** The struct or map as it is now, given the format of the column that holds it. */
  public Storage.Stored assemble(Storage holder) {
    Storage entry = format.entry();
    List<Storage.Part> members = new ArrayList<>();
    MapAssembly.Builder map = new MapAssembly.Builder(inputs.keySet());
    boolean nullable = false;
    for (String name : names()) {
      Column column = requireNonNull(columns.get(name)).closed();
      if (entry == null) {
        members.add(new Storage.Part(name, column.format(), column.storedCell()));
      } else if (entry.hasSchema() && !column.type().equals(entry.type())) {
        throw notAnEntry(name);
      } else if (column.cell().equals(inputs.get(name))) {
        map.keep(name);
      } else {
        map.write(name, column.storedCell(), column.position());
        nullable |= column.format().isOptional();
      }
    }
    return entry == null
        ? holder.withFields(container, members)
        : new Storage.Stored(holder.withEntries(nullable), map.build(container));
  }
}
