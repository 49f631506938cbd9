package io.rowsmith.connect.schema;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.kafka.connect.data.Field;
import org.apache.kafka.connect.data.Schema;

/** What one table's records have shown of its columns' defaults, whatever their input schemas. */
public final class TableDefaults {
  private final Set<String> established = ConcurrentHashMap.newKeySet();
  private volatile Set<String> dropped = Set.of();

  /** The {@linkplain DefaultedColumns paths} that have held a NULL. A new set means a change. */
  public Set<String> dropped() {
    return dropped;
  }

  public synchronized void drop(Set<String> paths) {
    Set<String> all = new HashSet<>(dropped);
    all.addAll(paths);
    dropped = Set.copyOf(all);
  }

  /** Notes the columns of the table's first schema, or of one that a row has gone out under. */
  public void establish(Schema row, boolean wentOut) {
    if (wentOut || established.isEmpty()) {
      established.addAll(Schemas.names(row));
    }
  }

  /** The columns with a default that the table has gained since its last row. */
  public List<Field> added(Schema row) {
    return Schemas.fields(row).stream()
        .filter(
            field -> Schemas.replacesNull(field.schema()) && !established.contains(field.name()))
        .toList();
  }
}
