package io.rowsmith.workbench.diff;

import static io.rowsmith.workbench.diff.Remedy.DROP_COLUMN;
import static io.rowsmith.workbench.diff.Remedy.NEW_SNAPSHOT;
import static io.rowsmith.workbench.diff.Remedy.RENAME_COLUMN;
import static io.rowsmith.workbench.diff.Remedy.RETYPE_COLUMN;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Compares the output columns of one table. */
final class ColumnComparison {
  /** Stands for the columns that no rule names. Every naming convention changes this name. */
  static final String OTHER_COLUMN = "anyOther Column";

  private static final String NOT_NULL = " not null";

  private final TableOutput older;
  private final TableOutput newer;
  private final Set<String> seenToDiffer;
  private final List<SinkChange> changes = new ArrayList<>();
  private final Set<String> altered = new HashSet<>();

  /** The set holds the columns whose values differed in the sample. */
  ColumnComparison(TableOutput older, TableOutput newer, Set<String> seenToDiffer) {
    this.older = older;
    this.newer = newer;
    this.seenToDiffer = seenToDiffer;
    Map<String, Recipe> added = new LinkedHashMap<>(newer.recipes());
    added.keySet().removeAll(older.recipes().keySet());
    for (Map.Entry<String, Recipe> old : older.recipes().entrySet()) {
      String name = old.getKey();
      Recipe now = newer.recipes().get(name);
      if (now != null) {
        values(name, old.getValue(), now);
        type(name, name);
      } else {
        gone(name, old.getValue(), added);
      }
    }
    for (String name : added.keySet()) {
      add(newer, name, "is new, so older rows lack it.", NEW_SNAPSHOT);
    }
  }

  List<SinkChange> changes() {
    return changes;
  }

  /** Whether a column of the new output has other values than before. */
  boolean alters(String column) {
    return altered.contains(column);
  }

  private void gone(String name, Recipe old, Map<String, Recipe> added) {
    for (Map.Entry<String, Recipe> candidate : added.entrySet()) {
      if (candidate.getValue().givesValuesOf(old)) {
        String newName = candidate.getKey();
        added.remove(newName);
        add(
            older,
            name,
            older.isPattern(name)
                ? "is named by another convention."
                : "is renamed to '" + newName + "'.",
            RENAME_COLUMN);
        type(name, newName);
        return;
      }
    }
    add(
        older,
        name,
        "no longer arrives."
            + (old.showsRawValues()
                ? " The warehouse and the topic's older records still hold its raw values."
                : ""),
        DROP_COLUMN);
  }

  private void values(String name, Recipe old, Recipe now) {
    String text;
    if (!now.hasMethodOf(old)) {
      text =
          (now.words().equals(old.words())
                  ? "comes from " + now.words() + " with other settings or sources."
                  : "changes from " + old.words() + " to " + now.words() + ".")
              + (now.hidesMoreThan(old)
                  ? " Older rows still hold raw values, and so do the topic's older records."
                  : " Older rows keep the earlier values.");
    } else if (!now.hasSecretOf(old)) {
      text =
          "is hashed with another secret. Every hash changes, so new rows do not join to older ones.";
    } else if (!now.hasTokensOf(old)) {
      text =
          "is encrypted with another deterministic key. Every ciphertext changes, so new rows do not join to older ones.";
    } else if (!now.decryptsAllOf(old)) {
      text = "is encrypted with a keyset that lacks an earlier key, and so cannot read older rows.";
    } else if (seenToDiffer.contains(name)) {
      text = "has other values in the sample. Older rows keep the earlier ones.";
    } else {
      if (!old.decryptsAllOf(now)) {
        add(
            newer,
            name,
            "has a keyset with a new key. Whatever decrypts it needs that keyset first.");
      }
      return;
    }
    altered.add(name);
    add(newer, name, text, NEW_SNAPSHOT);
  }

  private void type(String oldName, String name) {
    String old = older.map().columns().getOrDefault(oldName, "");
    String now = newer.map().columns().getOrDefault(name, "");
    if (old.isEmpty() || now.isEmpty() || now.equals(old) || now.equals(old + NOT_NULL)) {
      return;
    }
    add(
        newer,
        name,
        old.equals(now + NOT_NULL)
            ? "can now be NULL, so it must lose NOT NULL."
            : "changes its type from " + old + " to " + now + ".",
        RETYPE_COLUMN);
  }

  private void add(TableOutput side, String column, String predicate, Remedy... remedies) {
    String text =
        side.subject(column)
            + " "
            + predicate
                .replace("the values of '" + OTHER_COLUMN + "'", "its own values")
                .replace("the values of '" + column + "'", "its own values");
    changes.add(new SinkChange(side.isPattern(column) ? "" : column, text, List.of(remedies)));
  }
}
