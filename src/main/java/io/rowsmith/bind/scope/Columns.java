package io.rowsmith.bind.scope;

import static java.util.Objects.requireNonNull;

import io.rowsmith.bind.scope.Column.Position;
import io.rowsmith.plan.Accessor;
import io.rowsmith.plan.Frame;
import io.rowsmith.plan.Storage;
import io.rowsmith.plan.nested.ItemLoop;
import io.rowsmith.plan.schemaless.EntryAccessor;
import io.rowsmith.plan.schemaless.MapAssembly;
import io.rowsmith.plan.schemaless.NameHistory;
import io.rowsmith.rule.ConnectorFields;
import io.rowsmith.rule.Rule;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The columns of one <em>level</em> (a row, key, struct or map) while steps are bound to it. A
 * struct's are all known. A map is open: any name may be there, so it gains a column for each one
 * that a rule mentions, and its other entries pass through unseen.
 */
public final class Columns {
  private Storage storage;
  private Accessor container;
  private final String prefix;
  private boolean open;

  /** The items in whose frames the accessors are read, or null for the frames of the row. */
  private final @Nullable ItemLoop loop;

  /** If the container is or may be an array: its items, once a rule has reached them. */
  private @Nullable Columns items;

  /** If these are items: the rule that may have taken some out, so that the others have moved. */
  @Nullable Rule thinnedBy;

  private ForkableMap<NameState> states = new ForkableMap<>();

  /** The few columns that have members, so that no rule needs to visit the others. */
  private final Map<String, Column> compound = new LinkedHashMap<>();

  private boolean hasCopies;
  private int nextOrder;
  private NameHistory history = NameHistory.NONE;

  /**
   * What is known of one name.
   *
   * @param input the accessor that reads the input's column of this name, if there is one
   * @param fate how a rule last took the name away, even if another column has it now
   */
  private record NameState(
      @Nullable Column column, @Nullable Accessor input, @Nullable String fate) {
    static final NameState UNKNOWN = new NameState(null, null, null);
  }

  Columns(
      Storage storage, Accessor container, String prefix, boolean open, @Nullable ItemLoop loop) {
    this.loop = loop;
    this.storage = storage;
    this.container = container;
    this.prefix = prefix;
    this.open = open;
  }

  void entry(String key) {
    // Converters intern their keys, and a map finds the very same string soonest.
    String name = key.intern();
    Accessor map = container;
    input(
        name,
        requireNonNull(storage.entry()),
        map.equals(Accessor.ROW)
            ? new EntryAccessor(name)
            : frame ->
                map.get(frame) instanceof Map<?, ?> entries
                    ? MapAssembly.get(entries, name)
                    : Frame.ABSENT);
  }

  void input(String name, Storage stored, Accessor accessor) {
    states.put(name, new NameState(null, accessor, state(name).fate()));
    Position position = new Position(nextOrder++, List.of(name), false);
    set(name, Column.of(stored, accessor, position).knownAs(prefix + name));
  }

  private NameState state(String name) {
    return Objects.requireNonNullElse(states.get(name), NameState.UNKNOWN);
  }

  /** As {@link #put}, but it does not count as an edit. */
  void set(String name, @Nullable Column column) {
    NameState old = state(name);
    states.put(name, new NameState(column, old.input(), old.fate()));
    hasCopies |= ConnectorFields.original(name) != null;
    if (column != null && (column.members() != null || !column.type().members().isEmpty())) {
      compound.put(name, column);
    } else {
      compound.remove(name);
    }
  }

  /** Forgets every column, and goes on as a struct that has none yet. */
  public void restart(Storage.Stored struct) {
    storage = struct.storage();
    container = struct.accessor();
    open = false;
    states = new ForkableMap<>();
    compound.clear();
  }

  /** A level that can be edited without changing this one. */
  public Columns copy() {
    Columns copy = new Columns(storage, container, prefix, open, loop);
    copy.states = states.fork();
    compound.forEach(
        (name, column) ->
            copy.set(
                name, column.members() == null ? column : column.opened(column.members().copy())));

    copy.thinnedBy = thinnedBy;
    copy.items = items == null ? null : items.copy();
    copy.hasCopies = hasCopies;
    copy.nextOrder = nextOrder;
    copy.history = history;
    return copy;
  }

  public Storage storage() {
    return storage;
  }

  public Accessor container() {
    return container;
  }

  /** The path to here with a final dot or, for items, {@code [*]}. It is empty at the top. */
  public String prefix() {
    return prefix;
  }

  /** Whether these are the columns of the row or key itself. */
  public boolean isTop() {
    return prefix.isEmpty();
  }

  public boolean isOpen() {
    return open;
  }

  public boolean isEdited() {
    return !history.equals(NameHistory.NONE)
        || (items != null && items.isEdited())
        || compound.values().stream().anyMatch(Column::hasEditedMembers);
  }

  public @Nullable Column get(String name) {
    if (open && state(name).input() == null) {
      entry(name);
    }
    return state(name).column();
  }

  public Column existing(String name) {
    return requireNonNull(get(name));
  }

  /** The names that have a column now, in the output's order. */
  public List<String> names() {
    return inOrder(states.entries().keySet().stream().filter(name -> state(name).column() != null));
  }

  private List<String> inOrder(Stream<String> names) {
    return names
        .sorted(Comparator.comparingInt(name -> existing(name).position().order()))
        .toList();
  }

  /** Whether a {@code __before_} or {@code __after_} copy of a column has been among them. */
  public boolean hasCopies() {
    return hasCopies;
  }

  /** The struct, array and map columns as they are now; none if this is a map itself. */
  public List<Storage.StoredField> nestedColumns() {
    Stream<String> names = open ? Stream.of() : compound.keySet().stream();
    return inOrder(names.filter(name -> !existing(name).type().members().isEmpty())).stream()
        .map(name -> existing(name).closed().asField(name))
        .toList();
  }

  public Set<String> inputNames() {
    return states.entries().keySet().stream()
        .filter(name -> state(name).input() != null)
        .collect(Collectors.toSet());
  }

  /** Whether the column is read straight from the input, under any name. */
  public boolean isInput(Column column) {
    return !column.hasEditedMembers()
        && column.origin() != null
        && column.accessor().equals(state(column.origin()).input());
  }

  public boolean wasVacated(String name) {
    return state(name).fate() != null;
  }

  @Nullable String fate(String name) {
    return state(name).column() == null ? state(name).fate() : null;
  }

  /** The container's items, as one column with an empty name, or null if it can be no array. */
  @Nullable Columns items() {
    Storage item = storage.contents();
    if (item != null && items == null) {
      String path = prefix.substring(0, prefix.length() - 1) + "[*]";
      items = new Columns(storage, Accessor.ROW, path, false, new ItemLoop(loop, container));
      items.input("", item, Accessor.ROW);
    }
    return items;
  }

  /** The items of the container, if a rule has reached them. */
  public @Nullable Columns openedItems() {
    return items;
  }

  public boolean isItems() {
    return prefix.endsWith("]");
  }

  public @Nullable ItemLoop loop() {
    return loop;
  }

  /** Whether a column still is the input's of this name. */
  boolean readsInput(String name, Column column) {
    return column.accessor().equals(state(name).input());
  }

  /** The place after every column so far. */
  public Position end() {
    return new Position(nextOrder++, List.of(), true);
  }

  public void put(String name, Column column) {
    Storage entry = storage.entry();
    Column stored =
        entry != null && entry.hasSchema()
            ? new Assembly(this).asEntry(name, column, entry)
            : column;
    set(name, stored);
    history = history.written(name, stored.accessor());
  }

  void remove(String name, String fate) {
    states.put(name, new NameState(null, state(name).input(), fate));
    compound.remove(name);
    history = history.removed(name);
  }

  /** Tells which names a struct has now, whatever later rules do to it. A map has none for sure. */
  public Predicate<String> takenNames() {
    ForkableMap<NameState> now = open ? new ForkableMap<>() : states.fork();
    return name -> Objects.requireNonNullElse(now.get(name), NameState.UNKNOWN).column() != null;
  }

  /** As {@link #history}, with the columns too whose members have been edited. */
  NameHistory deepHistory() {
    NameHistory all = history;
    for (Map.Entry<String, Column> column : compound.entrySet()) {
      if (column.getValue().hasEditedMembers()) {
        all = all.written(column.getKey(), column.getValue().closed().accessor());
      }
    }
    return all;
  }

  public NameHistory history() {
    return history;
  }
}
