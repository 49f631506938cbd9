package io.rowsmith.option;

import io.rowsmith.error.Suggestions;
import io.rowsmith.python.Interpreter;
import io.rowsmith.step.mapping.Mapping;
import io.rowsmith.type.DeclaredType;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * What the steps of one transform share.
 *
 * @param folder where relative paths start
 * @param lookups a pipeline file's named sets of MapValues options
 * @param mappings parsed mappings, so that 200 tables that use one hold it once
 * @param columnTypes parsed {@code column.types}, which every step inherits
 * @param python runs every script of the transform, and starts only if one runs
 */
public record Shared(
    Instant startedAt,
    Path folder,
    Map<String, Map<String, String>> lookups,
    Map<List<Object>, Mapping> mappings,
    Map<String, Map<String, DeclaredType>> columnTypes,
    Interpreter python) {
  public static final String LOOKUP = "lookup";

  static Shared start() {
    return new Shared(
        Instant.now(),
        Path.of(""),
        Map.of(),
        new ConcurrentHashMap<>(),
        new ConcurrentHashMap<>(),
        new Interpreter());
  }

  public Shared inFile(Path fileFolder, Map<String, Map<String, String>> fileLookups) {
    return new Shared(startedAt, fileFolder, fileLookups, mappings, columnTypes, python);
  }

  Map<String, String> lookup(String name) {
    Map<String, String> options = lookups.get(name);
    if (options == null) {
      throw new OptionException(
          LOOKUP,
          "the pipeline's 'lookups' has no '"
              + name
              + "'."
              + Suggestions.didYouMean(name, lookups.keySet()));
    }
    return options;
  }
}
