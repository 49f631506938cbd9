package io.rowsmith.workbench.convert;

import io.rowsmith.document.Document;
import io.rowsmith.step.mapping.MappingFile;
import io.rowsmith.workbench.config.UserFiles;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Puts the files that options name into the document itself. A relative path starts at the worker's
 * folder in a connector but at the file in a pipeline, so no path would mean the same in both.
 */
final class Inliner {
  private static final long MAX_BYTES = 256 << 10;
  private static final Set<String> FILE_OPTIONS =
      Set.of("mapping.file", "mappings.file", "script.file");

  /** Their keys are data or column names, not options. */
  private static final Set<String> OPAQUE = Set.of("mapping", "computed", "expressions");

  private final List<String> notes;

  Inliner(List<String> notes) {
    this.notes = notes;
  }

  /** The tree with its files' contents, where relative paths start in the folder. */
  @Nullable Object inline(@Nullable Object tree, Path folder) {
    if (tree instanceof List<?> items) {
      List<@Nullable Object> list = new ArrayList<>();
      items.forEach(item -> list.add(inline(item, folder)));
      return list;
    }
    if (!(tree instanceof Map<?, ?> entries)) {
      return tree;
    }
    Map<String, @Nullable Object> result = new LinkedHashMap<>();
    entries.forEach(
        (key, value) -> {
          String name = String.valueOf(key);
          if (FILE_OPTIONS.contains(name) && value instanceof String path && !path.isBlank()) {
            file(name, folder.resolve(path.trim()), result);
          } else if (name.equals("mappings") && value instanceof String text && !text.isBlank()) {
            result.put(name, inline(Document.jsonOrYaml(text).editable(), folder));
          } else {
            result.put(name, OPAQUE.contains(name) ? value : inline(value, folder));
          }
        });
    return result;
  }

  private void file(String option, Path file, Map<String, @Nullable Object> result) {
    if (file.toFile().length() > MAX_BYTES) {
      notes.add(
          file + " is too large to go inline. Every worker needs it at " + file.toAbsolutePath());
      result.put(option, file.toAbsolutePath().toString());
      return;
    }
    String text = UserFiles.parse(file, whole -> whole);
    switch (option) {
      case "script.file" -> result.put("script", text);
      case "mappings.file" ->
          result.put(
              "mappings", inline(Document.jsonOrYaml(text).editable(), file.resolveSibling("")));
      default -> {
        Map<String, @Nullable String> mapping = new LinkedHashMap<>();
        MappingFile.read(text, file.toString())
            .forEach(pair -> mapping.put(pair.from(), pair.to()));
        result.put("mapping", mapping);
      }
    }
  }
}
