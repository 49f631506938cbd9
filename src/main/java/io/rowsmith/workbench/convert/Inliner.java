package io.rowsmith.workbench.convert;

import io.rowsmith.document.Document;
import io.rowsmith.option.Option;
import io.rowsmith.rule.Exhibit;
import io.rowsmith.rule.Rule;
import io.rowsmith.step.StepTypes;
import io.rowsmith.step.mapping.MappingFile;
import io.rowsmith.workbench.config.UserFiles;
import io.rowsmith.workbench.run.Chain;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Puts the files that options name into the document itself. A relative path starts at the worker's
 * folder in a connector but at the file in a pipeline, so no path would mean the same in both.
 */
final class Inliner {
  private static final long MAX_BYTES = 256 << 10;

  /** An option that names a file is called like the one that holds the same inline, plus this. */
  private static final String FILE = ".file";

  private static final Map<String, Option.Form> FORMS =
      StepTypes.STEPS.stream()
          .flatMap(type -> type.options().stream())
          .collect(Collectors.toMap(Option::name, Option::form, (first, other) -> first));

  private final Set<Path> lookupFiles = new HashSet<>();
  private final List<String> notes;

  Inliner(Chain chain, List<String> notes) {
    this.notes = notes;
    for (Rule rule : chain.parts()) {
      for (Exhibit exhibit : rule.step().exhibits()) {
        if (exhibit instanceof Exhibit.LookupTable table && table.file() != null) {
          lookupFiles.add(table.file().toAbsolutePath().normalize());
        }
      }
    }
  }

  /** The tree with its files' contents, where relative paths start in the folder. */
  @Nullable Object inline(@Nullable Object tree, Path folder) {
    return inline(tree, folder, false);
  }

  private @Nullable Object inline(@Nullable Object tree, Path folder, boolean isLookup) {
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
          if (FORMS.get(name) == Option.Form.FILE
              && value instanceof String path
              && !path.isBlank()) {
            file(name, folder.resolve(path.trim()), isLookup, result);
          } else {
            result.put(name, member(name, value, folder));
          }
        });
    return result;
  }

  private @Nullable Object member(String name, @Nullable Object value, Path folder) {
    if (value instanceof String text
        && !text.isBlank()
        && FORMS.get(name) == Option.Form.JSON
        && FORMS.containsKey(name + FILE)) {
      Document written = Document.jsonOrYaml(text);
      return written.isList() ? inline(written.editable(), folder) : text;
    }
    if (value instanceof Map<?, ?> named && (name.equals("tables") || name.equals("lookups"))) {
      Map<Object, @Nullable Object> result = new LinkedHashMap<>();
      named.forEach((key, entry) -> result.put(key, inline(entry, folder, name.equals("lookups"))));
      return result;
    }
    // The keys of these objects are data or the names of columns, not options.
    boolean isData = value instanceof Map && (FORMS.containsKey(name) || name.equals("computed"));
    return isData ? value : inline(value, folder);
  }

  private void file(
      String option, Path file, boolean isLookup, Map<String, @Nullable Object> result) {
    if (file.toFile().length() > MAX_BYTES) {
      notes.add(
          file + " is too large to go inline. Every worker needs it at " + file.toAbsolutePath());
      result.put(option, file.toAbsolutePath().toString());
      return;
    }
    String inline = option.substring(0, option.length() - FILE.length());
    String text = UserFiles.parse(file, whole -> whole);
    if (isLookup || lookupFiles.contains(file.toAbsolutePath().normalize())) {
      Map<String, @Nullable String> mapping = new LinkedHashMap<>();
      MappingFile.read(text, file.toString()).forEach(pair -> mapping.put(pair.from(), pair.to()));
      result.put(inline, mapping);
    } else if (FORMS.get(inline) == Option.Form.JSON) {
      result.put(inline, inline(Document.jsonOrYaml(text).editable(), file.resolveSibling("")));
    } else {
      result.put(inline, text);
    }
  }
}
