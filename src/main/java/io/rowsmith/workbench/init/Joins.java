package io.rowsmith.workbench.init;

import static io.rowsmith.document.DocumentWriter.yamlScalar;

import io.rowsmith.error.Suggestions;
import io.rowsmith.workbench.sample.ForeignKey;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Hashes every column that joins to a hashed one, since a hash joins only to a hash. */
final class Joins {
  private record JoinColumn(DraftTable table, String column) {
    boolean isHashed() {
      return table.hashes(column);
    }

    /** Returns whether that was a change. */
    boolean hashLike(JoinColumn other) {
      return other.isHashed()
          && table.hash(
              column,
              "joins to "
                  + yamlScalar(other.table.name() + "." + other.column)
                  + ", which is hashed");
    }
  }

  private record Join(JoinColumn child, JoinColumn parent) {}

  private Joins() {}

  static void keep(
      Collection<DraftTable> tables, Map<String, DraftTable> byTopic, List<ForeignKey> declared) {
    List<Join> joins = byName(tables);
    for (ForeignKey key : declared) {
      DraftTable child = byTopic.get(key.topic());
      DraftTable parent = byTopic.get(key.parentTopic());
      if (child != null && parent != null) {
        joins.add(
            new Join(
                new JoinColumn(child, key.column()), new JoinColumn(parent, key.parentColumn())));
      }
    }
    boolean changed = true;
    while (changed) {
      changed = false;
      for (Join join : joins) {
        changed |= join.child().hashLike(join.parent()) || join.parent().hashLike(join.child());
      }
    }
  }

  /**
   * Records declare no foreign keys, so a column is also taken to join to the hashed key that has
   * its name. A name that is the key of several tables, as {@code id} is, says nothing.
   */
  private static List<Join> byName(Collection<DraftTable> tables) {
    Map<String, List<JoinColumn>> keys = new HashMap<>();
    for (DraftTable table : tables) {
      List<String> key = table.keyColumns();
      if (key.size() == 1) {
        keys.computeIfAbsent(Suggestions.fold(key.get(0)), first -> new ArrayList<>())
            .add(new JoinColumn(table, key.get(0)));
      }
    }
    List<Join> joins = new ArrayList<>();
    for (DraftTable table : tables) {
      for (String column : table.columnNames()) {
        List<JoinColumn> parents = keys.getOrDefault(Suggestions.fold(column), List.of());
        if (!parents.isEmpty() && parents.stream().allMatch(JoinColumn::isHashed)) {
          joins.add(new Join(new JoinColumn(table, column), parents.get(0)));
        }
      }
    }
    return joins;
  }
}
