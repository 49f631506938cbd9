package io.rowsmith.pipeline;

import io.rowsmith.bind.Program;
import io.rowsmith.document.Document;
import io.rowsmith.option.Common;
import io.rowsmith.option.Option;
import io.rowsmith.option.Options;
import io.rowsmith.option.TransformType;
import java.nio.file.Path;
import java.util.List;

/** The transform that holds the rules of every table in one file. */
public final class PipelineType implements TransformType {
  public static final PipelineType TYPE = new PipelineType();

  private static final Option PIPELINE =
      Option.of("pipeline", Option.Form.JSON, "The pipeline itself, as JSON or YAML text.");
  private static final Option PIPELINE_FILE =
      Option.of(
          "pipeline.file",
          Option.Form.FILE,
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
  public List<Option> options() {
    return List.of(PIPELINE, PIPELINE_FILE, Common.SECRET);
  }

  @Override
  public Program program(Options options) {
    // Checked first, so that a bad common option is not blamed on a step that inherits it.
    Common.policy(options);
    Path folder =
        options.has(PIPELINE_FILE)
            ? options.path(PIPELINE_FILE).resolveSibling("")
            : options.shared().folder();
    return options.parseInlineOrFile(
        PIPELINE,
        PIPELINE_FILE,
        text -> PipelineFile.read(Document.jsonOrYaml(text), options, folder));
  }
}
