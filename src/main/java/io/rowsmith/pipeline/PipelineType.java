package io.rowsmith.pipeline;

import io.rowsmith.bind.Program;
import io.rowsmith.option.Option;
import io.rowsmith.option.OptionValue;
import io.rowsmith.option.Options;
import io.rowsmith.option.TransformType;
import io.rowsmith.step.StepTypes;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The transform that holds the rules of every table in one file. */
public final class PipelineType implements TransformType {
  public static final PipelineType TYPE = new PipelineType();

  private static final Option<PipelineFile> PIPELINE =
      Option.of("pipeline", Option.Form.JSON, "The pipeline itself, as JSON or YAML text.")
          .readWith(PipelineType::read);
  private static final Option<Path> PIPELINE_FILE =
      Option.file(
          "pipeline.file",
          "Instead of `pipeline`: a JSON or YAML file that holds it, on every worker. It is read when the task starts.");

  private PipelineType() {}

  @Override
  public String name() {
    return "Pipeline";
  }

  @Override
  public String summary() {
    return "Runs the rules of every table, from one JSON or YAML file, in one pass.";
  }

  @Override
  public List<Option<?>> options() {
    return Stream.<Option<?>>concat(
            Stream.of(PIPELINE, PIPELINE_FILE),
            StepTypes.STEPS.stream()
                .flatMap(step -> step.options().stream())
                .filter(Option::isSecret))
        .distinct()
        .toList();
  }

  @Override
  public Program program(Options options) {
    return options.build(() -> options.getOrLoad(PIPELINE, PIPELINE_FILE), PipelineProgram::new);
  }

  private static PipelineFile read(OptionValue file, Options options) {
    return PipelineFile.read(
        file.jsonOrYaml(), options, options.shared().inFile(options.find(PIPELINE_FILE)));
  }
}
