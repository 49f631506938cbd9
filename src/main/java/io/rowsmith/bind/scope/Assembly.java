package io.rowsmith.bind.scope;

import static java.util.Objects.requireNonNull;

import io.rowsmith.error.BindFault;
import io.rowsmith.plan.Accessor;
import io.rowsmith.plan.Frame;
import io.rowsmith.plan.Storage;
import io.rowsmith.plan.nested.Contents;
import io.rowsmith.plan.nested.ListAssembly;
import io.rowsmith.plan.schemaless.MapAssembly;
import org.jspecify.annotations.Nullable;

/** Puts a struct, map, array or JSON text together again from its columns as they are now. */
public record Assembly(Columns columns) {
  /** A whole row or key, or null if it is still the input's. */
  public Storage.@Nullable Stored ifEdited() {
    return columns.isEdited() ? build(columns.storage()) : null;
  }

  /** The holder is the storage of the column that holds the value. */
  Storage.Stored build(Storage holder) {
    Storage entry = columns.storage().entry();
    Columns items = columns.openedItems();
    Storage.Stored whole =
        items != null && !columns.isOpen()
            ? new Storage.Stored(holder, columns.container())
            : entry == null ? struct(holder) : map(holder, entry);
    if (items != null && items.isEdited()) {
      whole = array(whole, items);
    }
    return columns.container() instanceof Contents text
        ? new Storage.Stored(whole.storage(), text.closed(whole.accessor()))
        : whole;
  }

  private Storage.Stored struct(Storage holder) {
    return holder.withFields(
        columns.container(),
        columns.names().stream()
            .map(name -> columns.existing(name).closed().asField(name))
            .toList());
  }

  private Storage.Stored map(Storage holder, Storage entry) {
    MapAssembly.Builder map = new MapAssembly.Builder(columns.inputNames());
    boolean nullable = false;
    for (String name : columns.names()) {
      Column column = columns.existing(name).closed();
      if (entry.hasSchema() && !column.type().equals(entry.type())) {
        throw notAnEntry(name);
      } else if (columns.readsInput(name, column)) {
        map.keep(name);
      } else {
        // A Struct holds its schema, which must be the one that all of the map's values share.
        Accessor stored =
            entry.hasSchema() && !entry.type().members().isEmpty()
                ? column.decodedAccessor().map(entry::encode)
                : column.storedAccessor();
        Column.Position position = column.position();
        map.write(name, stored, column.accessor(), position.keys(), position.floating());
        nullable |= column.storage().isOptional();
      }
    }
    return new Storage.Stored(
        holder.entry() == null ? holder : holder.withEntries(nullable),
        map.build(columns.container()));
  }

  private static Storage.Stored array(Storage.Stored whole, Columns items) {
    Column item = items.get("");
    Accessor none = frame -> Frame.ABSENT;
    Column closed = item == null ? null : item.closed();
    return new Storage.Stored(
        closed == null ? whole.storage() : whole.storage().withItems(closed.storage()),
        new ListAssembly(
            whole.accessor(),
            requireNonNull(items.loop()),
            closed == null ? none : closed.storedAccessor(),
            closed == null ? none : closed.accessor()));
  }

  /** A column as an entry of a map with a schema, all of whose values share one storage. */
  Column asEntry(String name, Column column, Storage entry) {
    if (!column.type().equals(entry.type())) {
      throw notAnEntry(name);
    }
    Storage shared = column.storage().isOptional() ? entry.optional() : entry;
    return !column.decoded() && column.storage().contents() != null
        ? column.in(shared)
        : new Column(
            shared,
            entry.type(),
            column.closed().decodedAccessor(),
            true,
            column.origin(),
            column.position(),
            null);
  }

  private BindFault notAnEntry(String name) {
    return new BindFault(
        "'"
            + columns.prefix()
            + name
            + "' is an entry of a "
            + columns.storage().type()
            + ", whose values all have one type. Flatten the map first, or write the result to a target");
  }
}
