package io.rowsmith.pipeline;

import io.rowsmith.document.Document;
import io.rowsmith.option.Common;
import io.rowsmith.option.Options;
import io.rowsmith.option.Shared;
import io.rowsmith.option.StepType;
import io.rowsmith.rule.ColumnList;
import io.rowsmith.rule.Placement;
import io.rowsmith.rule.Rule;
import io.rowsmith.step.StepTypes;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One rule of a pipeline file's fixed stages, before it is merged with those of the other entries
 * that match a table.
 *
 * @param item what it adds to the option that lists its transform's columns
 * @param options its transform's other options
 */
record PipelineStage(Stage stage, String item, Map<String, String> options, Document place) {
  /** A hash into a target goes first, so that it reads the source rather than its hash. */
  static final Comparator<PipelineStage> ORDER =
      Comparator.comparing(PipelineStage::stage).thenComparing(PipelineStage::hashesInPlace);

  /** The stages in the order they run. */
  enum Stage {
    FILTER("FilterRows", null),
    DROP("DropColumns", "columns"),
    HASH("HashColumns", "columns"),
    CAST("CastColumns", "casts"),
    RENAME("RenameColumns", "renames"),
    COMPUTED("ComputeColumns", null),
    FLATTEN("FlattenJson", "columns");

    private final String transform;
    private final @Nullable String listOption;

    Stage(String transform, @Nullable String listOption) {
      this.transform = transform;
      this.listOption = listOption;
    }
  }

  /** Equal for the stages that can be one step, so that a column that two name is changed once. */
  Object group() {
    return stage.listOption == null ? this : List.of(stage, options, hasTarget() ? item : "");
  }

  boolean hashesInPlace() {
    return stage == Stage.HASH && !hasTarget();
  }

  boolean hidesByGlob() {
    return (stage == Stage.DROP || hashesInPlace()) && ColumnList.parse(item).hasGlob();
  }

  /** The columns that flattening replaces with columns whose names are the paths into them. */
  static Set<String> flattenedToPaths(List<PipelineStage> stages) {
    Set<String> columns = new HashSet<>();
    for (PipelineStage flatten : stages) {
      if (flatten.stage == Stage.FLATTEN
          && Set.of("keys", "depth").containsAll(flatten.options.keySet())) {
        columns.add(flatten.item);
      }
    }
    for (PipelineStage rename : stages) {
      if (rename.stage == Stage.RENAME) {
        columns.remove(ColumnList.split(rename.item, ':').get(0));
      }
    }
    return columns;
  }

  private boolean hasTarget() {
    return options.containsKey(Common.TARGET.name());
  }

  /** The one rule for some stages of one {@linkplain #group group}. */
  static Rule rule(List<PipelineStage> group, Options defaults, Shared shared) {
    PipelineStage first = group.get(0);
    Map<String, String> own = new LinkedHashMap<>();
    if (first.stage.listOption != null) {
      own.put(
          first.stage.listOption,
          group.stream().map(PipelineStage::item).distinct().collect(Collectors.joining(",")));
    }
    own.putAll(first.options);
    StepType type = StepTypes.step(first.stage.transform);
    return type.rule(defaults.derive(type, own, shared, true))
        .at(first.place.location(), new Placement.InPipeline(group.size() - 1, false));
  }
}
