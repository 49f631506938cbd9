package io.rowsmith.step;

import io.rowsmith.error.ConfigFault;
import io.rowsmith.error.Suggestions;
import io.rowsmith.option.StepType;
import io.rowsmith.step.delivery.SetKeyStep;
import io.rowsmith.step.delivery.SetTopicStep;
import io.rowsmith.step.delivery.SoftDeleteStep;
import io.rowsmith.step.delivery.UnwrapRowsStep;
import io.rowsmith.step.encryption.DecryptColumnsStep;
import io.rowsmith.step.encryption.EncryptColumnsStep;
import java.util.List;

/** The transforms that can be steps of a pipeline. */
public final class StepTypes {
  /** In the manual's order. */
  public static final List<StepType> STEPS =
      List.of(
          RenameColumnsStep.TYPE,
          DropColumnsStep.TYPE,
          HashColumnsStep.TYPE,
          EncryptColumnsStep.TYPE,
          DecryptColumnsStep.TYPE,
          CastColumnsStep.TYPE,
          SetSchemaStep.TYPE,
          ToBooleanStep.TYPE,
          ConvertDateStep.TYPE,
          MapValuesStep.TYPE,
          FlattenJsonStep.TYPE,
          FilterRowsStep.TYPE,
          ComputeColumnsStep.TYPE,
          CleanseTextStep.TYPE,
          ValidateRowsStep.TYPE,
          RunPythonStep.TYPE,
          MapColumnsStep.TYPE,
          SetTopicStep.TYPE,
          SetKeyStep.TYPE,
          SoftDeleteStep.TYPE,
          UnwrapRowsStep.TYPE);

  private static final String PACKAGE = "io.rowsmith.transforms.";

  private StepTypes() {}

  /** The step of that simple or full class name, or a {@link ConfigFault} with the nearest one. */
  public static StepType step(String name) {
    return STEPS.stream()
        .filter(type -> name.equals(type.name()) || name.equals(PACKAGE + type.name()))
        .findFirst()
        .orElseThrow(
            () ->
                new ConfigFault(
                    "'"
                        + name
                        + "' is not a Rowsmith transform that can be a step."
                        + Suggestions.didYouMean(
                            name, STEPS.stream().map(StepType::name).toList())));
  }
}
