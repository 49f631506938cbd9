package io.rowsmith.rule;

import io.rowsmith.text.Wildcards;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/**
 * Finds the few lists of globs that may match or nearly match a table, without trying them all. Two
 * names that are one slip apart are equal once each has lost at most one letter.
 */
public final class TableIndex {
  private final Map<String, List<Integer>> byName = new HashMap<>();
  private final List<Integer> patterns = new ArrayList<>();

  public TableIndex(List<TableGlobs> lists) {
    for (int i = 0; i < lists.size(); i++) {
      List<String> names =
          lists.get(i).included().stream()
              .map(Wildcards::pattern)
              .map(TableName::lastPart)
              .toList();
      if (names.isEmpty() || names.stream().anyMatch(TableGlobs::hasWildcard)) {
        patterns.add(i);
        continue;
      }
      for (String name : names) {
        for (String variant : variants(name)) {
          byName.computeIfAbsent(variant, first -> new ArrayList<>()).add(i);
        }
      }
    }
  }

  /** Their positions, in order. */
  public List<Integer> candidates(TableName table) {
    Set<Integer> found = new TreeSet<>(patterns);
    for (String whole : table.names()) {
      String name = TableName.lastPart(whole);
      List<String> keys = variants(name);
      for (int cut = name.indexOf('_'); cut >= 0; cut = name.indexOf('_', cut + 1)) {
        keys.add(TableGlobs.fold(name.substring(0, cut)));
        keys.add(TableGlobs.fold(name.substring(cut)));
      }
      keys.forEach(key -> found.addAll(byName.getOrDefault(key, List.of())));
    }
    return List.copyOf(found);
  }

  private static List<String> variants(String name) {
    String folded = TableGlobs.fold(name);
    List<String> variants = new ArrayList<>(List.of(folded));
    for (int i = 0; i < folded.length(); i++) {
      variants.add(folded.substring(0, i) + folded.substring(i + 1));
    }
    return variants;
  }
}
