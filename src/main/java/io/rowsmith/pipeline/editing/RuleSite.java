package io.rowsmith.pipeline.editing;

import io.rowsmith.step.MappingEntry;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A place in a pipeline's text that gives a rule, whether or not that rule is valid.
 *
 * @param id its path as a {@link Location} spells it
 * @param entry the name of its entry of {@code tables}, or empty at the top of the file
 * @param key a {@link PipelineKey}, or {@code mapping} for an entry of a list of mappings
 * @param column the source that it is written for, or the name that it computes
 * @param value what is written, in maps, lists and text
 * @param parent the id of the step that holds a mapping
 */
public record RuleSite(
    String id,
    List<Object> path,
    String entry,
    String key,
    String type,
    @Nullable String column,
    @Nullable Object value,
    int line,
    @Nullable String parent) {
  static final String MAPPING = "mapping";

  /** The value's members, if it is an object. */
  public Map<?, ?> options() {
    return value instanceof Map<?, ?> options ? options : Map.of();
  }

  /** The type of the mapping that would do the same, or null if none can. */
  public @Nullable String mappingType() {
    return MappingEntry.TRANSFORMS.entrySet().stream()
        .filter(mapping -> mapping.getValue().equals(type))
        .map(Map.Entry::getKey)
        .findFirst()
        .orElse(null);
  }

  public boolean onlyRenames() {
    return MappingEntry.ONE_TO_ONE.equals(mappingType());
  }

  public boolean isInColumns() {
    return path.size() > 2 && path.get(2).equals("columns");
  }
}
