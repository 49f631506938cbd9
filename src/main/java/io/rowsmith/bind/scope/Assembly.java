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
public record Assembly(Columns shape) {
  /** A whole row or key, or null if it is still the input's. */
  public Storage.@Nullable Stored ifEdited() {
    return shape.isEdited() ? build(shape.format()) : null;
  }

  /** The holder is the format of the column that holds the value. */
  Storage.Stored build(Storage holder) {
    Storage entry = shape.format().entry();
    Columns items = shape.openedItems();
    Storage.Stored whole =
        items != null && !shape.isOpen()
            ? new Storage.Stored(holder, shape.container())
            : entry == null ? struct(holder) : map(holder, entry);
    if (items != null && items.isEdited()) {
      whole = array(whole, items);
    }
    return shape.container() instanceof Contents text
        ? new Storage.Stored(whole.format(), text.closed(whole.cell()))
        : whole;
  }

  private Storage.Stored struct(Storage holder) {
    return holder.withFields(
        shape.container(),
        shape.names().stream().map(name -> shape.existing(name).closed().asField(name)).toList());
  }

  private Storage.Stored map(Storage holder, Storage entry) {
    MapAssembly.Builder map = new MapAssembly.Builder(shape.inputNames());
    boolean nullable = false;
    for (String name : shape.names()) {
      Column column = shape.existing(name).closed();
      if (entry.hasSchema() && !column.type().equals(entry.type())) {
        throw notAnEntry(name);
      } else if (shape.readsInput(name, column)) {
        map.keep(name);
      } else {
        // A Struct holds its schema, which must be the one that all of the map's values share.
        Accessor stored =
            entry.hasSchema() && !entry.type().members().isEmpty()
                ? column.decodedCell().map(entry::encode)
                : column.storedCell();
        Column.Position position = column.position();
        map.write(name, stored, column.cell(), position.keys(), position.floating());
        nullable |= column.format().isOptional();
      }
    }
    return new Storage.Stored(
        holder.entry() == null ? holder : holder.withEntries(nullable),
        map.build(shape.container()));
  }

  private static Storage.Stored array(Storage.Stored whole, Columns items) {
    Column item = items.get("");
    Accessor none = frame -> Frame.ABSENT;
    Column closed = item == null ? null : item.closed();
    return new Storage.Stored(
        closed == null ? whole.format() : whole.format().withItems(closed.format()),
        new ListAssembly(
            whole.cell(),
            requireNonNull(items.loop()),
            closed == null ? none : closed.storedCell(),
            closed == null ? none : closed.cell()));
  }

  /** A column as an entry of a map with a schema, all of whose values share one format. */
  Column asEntry(String name, Column column, Storage entry) {
    if (!column.type().equals(entry.type())) {
      throw notAnEntry(name);
    }
    Storage shared = column.format().isOptional() ? entry.optional() : entry;
    return !column.decoded() && column.format().contents() != null
        ? column.in(shared)
        : new Column(
            shared,
            entry.type(),
            column.closed().decodedCell(),
            true,
            column.origin(),
            column.position(),
            null);
  }

  private BindFault notAnEntry(String name) {
    return new BindFault(
        "'"
            + shape.prefix()
            + name
            + "' is an entry of a "
            + shape.format().type()
            + ", whose values all have one type. Flatten the map first, or write the result to a target");
  }
}
