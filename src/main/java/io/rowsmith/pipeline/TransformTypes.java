package io.rowsmith.pipeline;

import io.rowsmith.option.TransformType;
import io.rowsmith.step.StepTypes;
import java.util.List;
import java.util.stream.Stream;

/** Every transform: the steps, and the pipeline that holds them. */
public final class TransformTypes {
  public static final List<TransformType> ALL =
      Stream.<TransformType>concat(StepTypes.STEPS.stream(), Stream.of(PipelineType.TYPE)).toList();

  private TransformTypes() {}

  /** The transform of that simple class name. */
  public static TransformType named(String name) {
    return name.equals(PipelineType.TYPE.name()) ? PipelineType.TYPE : StepTypes.step(name);
  }
}
