package io.rowsmith.pipeline.editing;

import static io.rowsmith.document.Document.below;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.rowsmith.document.Document;
import io.rowsmith.document.DocumentEditor;
import io.rowsmith.error.ConfigFault;
import io.rowsmith.pipeline.PipelineKey;
import io.rowsmith.rule.TableName;
import io.rowsmith.step.MappingEntry;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Adds and removes a pipeline's rules, each at the place where the file's format has it. */
public final class RuleEdits {

  private final DocumentEditor file;
  private final List<TableName> known;

  /** A rule for one of the known tables must change none of the others. */
  public RuleEdits(DocumentEditor file, List<TableName> known) {
    this.file = file;
    this.known = known;
  }

  private List<Object> entryOf(String table) {
    return List.of(Outline.TABLES, new Outline(file.root()).entryFor(table, known));
  }

  /** Puts a rule into a table's own entry, and returns its path. */
  public List<Object> add(
      String table, String key, @Nullable String column, @Nullable Object value) {
    PipelineKey pipelineKey =
        keyNamed(key).orElseThrow(() -> new ConfigFault("a pipeline has no key '" + key + "'"));
    boolean isNamed = pipelineKey.isOfColumn() || pipelineKey.notation().equals("expressions");
    if (isNamed && (column == null || column.isBlank())) {
      throw new ConfigFault("name the column for '" + key + "'");
    }
    List<Object> entry = entryOf(table);
    if (pipelineKey.isOfColumn()) {
      return addToColumn(below(entry, Outline.COLUMNS), requireNonNull(column), key, value);
    }
    if (key.equals(Outline.STEPS)) {
      return append(below(entry, key), requireNonNullElse(value, Map.of()));
    }
    List<Object> path = isNamed ? below(entry, key, requireNonNull(column)) : below(entry, key);
    file.set(path, value);
    return path;
  }

  private static Optional<PipelineKey> keyNamed(Object key) {
    return PipelineKey.ALL.stream().filter(one -> one.key().equals(key)).findFirst();
  }

  private List<Object> addToColumn(
      List<Object> list, String column, String key, @Nullable Object value) {
    for (Document item : Outline.items(file.find(list))) {
      if (Outline.sourcesOf(item).stream()
          .map(Outline::listOf)
          .anyMatch(Outline.listOf(column)::equals)) {
        file.set(below(item.steps(), key), value);
        return below(item.steps(), key);
      }
    }
    Map<String, @Nullable Object> item = new LinkedHashMap<>();
    item.put(Outline.SOURCE, column);
    item.put(key, value);
    return below(append(list, item), key);
  }

  private List<Object> append(List<Object> list, Object item) {
    int index = Outline.items(file.find(list)).size();
    file.insert(list, index, List.of(item));
    return below(list, index);
  }

  /** Removes a rule, and what means nothing without it. The table's entry stays, as it lists it. */
  public void delete(List<Object> path) {
    if (path.isEmpty()) {
      throw new ConfigFault("there is no rule at " + path);
    }
    List<Object> gone = path;
    List<Object> parent = path.subList(0, path.size() - 1);
    Document holder = file.find(parent);
    if (path.size() == 5 && path.get(2).equals(Outline.COLUMNS) && holder != null) {
      Set<Object> rest = new HashSet<>(Outline.entries(holder).keySet());
      List<String> siblings = keyNamed(path.get(4)).map(PipelineKey::siblings).orElse(List.of());
      List<String> given = siblings.stream().filter(rest::remove).toList();
      rest.removeAll(List.of(Outline.SOURCE, path.get(4)));
      if (rest.isEmpty()) {
        gone = parent;
      } else {
        given.forEach(sibling -> file.delete(below(parent, sibling)));
      }
    } else if (path.size() == 6 && holder != null && holder.members().size() == 1) {
      gone = path.subList(0, 4);
    }
    file.delete(gone);
    Document list = file.find(gone.subList(0, gone.size() - 1));
    // An empty list goes too, unless a comment would go with it.
    if (gone.size() == 4 && list != null && list.members().isEmpty() && !file.hasComment(list)) {
      file.delete(list.steps());
    }
  }

  /** Gives a table a list of mappings, in place of any that its own entry has. */
  public List<Object> importMappings(String table, String json) {
    Document given = Document.jsonOrYaml(json);
    Document list = given.isObject() ? given.required(Outline.MAPPINGS) : given;
    list.items().forEach(item -> item.entries(MappingEntry.KEYS));
    if (list.items().isEmpty()) {
      throw list.fault("give at least one mapping");
    }
    List<Object> steps = below(entryOf(table), Outline.STEPS);
    for (Document step : Outline.items(file.find(steps))) {
      if (String.valueOf(Outline.text(step, Outline.TYPE)).endsWith(MappingEntry.HOLDER)) {
        file.set(below(step.steps(), Outline.MAPPINGS), list.editable());
        if (step.member(Outline.MAPPINGS + ".file") != null) {
          file.delete(below(step.steps(), Outline.MAPPINGS + ".file"));
        }
        return step.steps();
      }
    }
    Map<String, @Nullable Object> step = new LinkedHashMap<>();
    step.put(Outline.TYPE, MappingEntry.HOLDER);
    step.put(Outline.MAPPINGS, list.editable());
    return append(steps, step);
  }
}
