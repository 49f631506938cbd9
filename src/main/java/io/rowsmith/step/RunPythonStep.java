package io.rowsmith.step;

import static java.util.Objects.requireNonNull;

import io.rowsmith.bind.Step;
import io.rowsmith.bind.TableEditor;
import io.rowsmith.bind.edit.Formula;
import io.rowsmith.bind.edit.Inputs;
import io.rowsmith.error.BindFault;
import io.rowsmith.error.DataFault;
import io.rowsmith.expression.ColumnPath;
import io.rowsmith.function.BoundExpression;
import io.rowsmith.function.Context;
import io.rowsmith.function.Evaluator;
import io.rowsmith.function.Notice;
import io.rowsmith.option.Common;
import io.rowsmith.option.Option;
import io.rowsmith.option.Option.Form;
import io.rowsmith.option.StepType;
import io.rowsmith.python.Interpreter;
import io.rowsmith.python.Script;
import io.rowsmith.python.ScriptBudget;
import io.rowsmith.rule.ColumnList;
import io.rowsmith.rule.Exhibit;
import io.rowsmith.rule.Phrase;
import io.rowsmith.rule.RuleTrait;
import io.rowsmith.rule.StepSettings;
import io.rowsmith.type.Casts;
import io.rowsmith.type.Type;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** Computes a column with a Python script. */
public record RunPythonStep(
    ColumnPath target,
    @Nullable Type resultType,
    ScriptBudget budget,
    Script script,
    Interpreter python,
    StepSettings settings)
    implements Step {
  private static final Option<Script> SCRIPT =
      Option.of(
              "script",
              Form.TEXT,
              "Python code that reads the row from the dict `record_value` and sets `retvalue`.")
          .holding("python")
          .parsedBy(Script::check);
  private static final Option<Path> SCRIPT_FILE =
      Option.file(
          "script.file",
          "Instead of `script`: a file that holds it, on every worker. It is read when the task starts.");
  private static final Option<ColumnPath> TARGET =
      Option.of(
              Common.TARGET.name(),
              Form.TEXT,
              "The column that gets `retvalue`, or null if the script does not set it. An existing column is replaced.")
          .mandatory()
          .holding("column")
          .parsedBy(ColumnList::name);
  private static final Option<Type> RESULT_TYPE =
      Option.type(
          "result.type",
          "The type that `retvalue` is converted to, exactly. By default it is `string` on records with a schema, and on others the value keeps its JSON type.");
  private static final Option<Integer> TIMEOUT =
      Option.integer(
              "timeout.ms",
              1,
              Integer.MAX_VALUE,
              "How long the script may run for one row. Start-up and imports are not counted.")
          .withDefault("1000");
  private static final Option<Integer> MEMORY =
      Option.integer(
              "memory.mb",
              ScriptBudget.LEAST_MEMORY_MB,
              ScriptBudget.MOST_MEMORY_MB,
              "The heap of the process that runs the script, of which Python itself takes about 40 MB. Each task has its own.")
          .withDefault(String.valueOf(ScriptBudget.DEFAULT_MEMORY_MB));

  static final StepType TYPE =
      new StepType(
          "RunPython",
          "Computes a column with a Python script.",
          List.of(SCRIPT, SCRIPT_FILE, TARGET, RESULT_TYPE, TIMEOUT, MEMORY),
          options ->
              new RunPythonStep(
                  options.get(TARGET),
                  options.find(RESULT_TYPE),
                  new ScriptBudget(Duration.ofMillis(options.get(TIMEOUT)), options.get(MEMORY)),
                  options.getOrLoad(SCRIPT, SCRIPT_FILE),
                  options.shared().once(Interpreter.class, "", Interpreter::new),
                  options.settings(RESULT_TYPE, TIMEOUT, MEMORY)));

  @Override
  public String kind() {
    return "Python";
  }

  @Override
  public Set<RuleTrait> traits() {
    return Set.of(RuleTrait.NEEDS_PYTHON, RuleTrait.MAKES_TYPED_VALUES);
  }

  @Override
  public ColumnList reads() {
    List<String> columns = script.columns();
    return columns == null
        ? ColumnList.NONE.others()
        : ColumnList.of(columns.stream().map(ColumnPath::exactly).toList());
  }

  @Override
  public ColumnList writes() {
    return ColumnList.of(List.of(target));
  }

  @Override
  public String subject() {
    return writes().text();
  }

  @Override
  public Phrase onNull() {
    return Phrase.of("Reaches the script as None");
  }

  @Override
  public List<Exhibit> exhibits() {
    return List.of(new Exhibit.SourceCode("python", script.source()));
  }

  @Override
  public void bind(TableEditor editor) {
    Type type = resultType != null ? resultType : editor.hasSchema() ? Type.STRING : Type.ANY;
    editor.define(
        target,
        new Formula(
            inputs -> {
              script.required().forEach((column, line) -> require(inputs, column, line));
              Evaluator row = inputs.row(script.columns()).evaluator();
              return new BoundExpression(Type.ANY, true, context -> run(row, context))
                  .map(type, value -> Casts.exact(value, type));
            },
            script.repeatable()));
  }

  private static void require(Inputs inputs, String column, int line) {
    try {
      inputs.require(column);
    } catch (BindFault missing) {
      throw new BindFault(
          "the Python script would raise KeyError in line " + line + ": " + missing.getMessage());
    }
  }

  private @Nullable Object run(Evaluator row, Context context) {
    try {
      return python.run(script, (Map<?, ?>) requireNonNull(row.evaluate(context)), budget);
    } catch (TimeoutException overrun) {
      context.notice(Notice.PYTHON_TIMEOUT);
      throw new DataFault(
          "the Python script was stopped at its timeout of "
              + budget.timeout().toMillis()
              + " ms. Make it quicker, or raise timeout.ms");
    }
  }

  @Override
  public ColumnList hides() {
    return writes();
  }

  @Override
  public void close() {
    python.close();
  }
}
