package io.rowsmith.step.delivery;

import io.rowsmith.bind.Step;
import io.rowsmith.bind.TableEditor;
import io.rowsmith.option.Option;
import io.rowsmith.option.StepType;
import io.rowsmith.rule.Phrase;
import io.rowsmith.rule.RuleTrait;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Takes rows out of their change events. */
public record UnwrapRowsStep(boolean dropsTruncates) implements Step {
  private static final Option<String> TRUNCATES =
      Option.choice(
          "truncates",
          List.of("fail", "drop"),
          "What happens to a truncate, which no plain row can stand for. With `drop`, the table's old rows stay in the sink.");
  public static final StepType TYPE =
      new StepType(
          "UnwrapRows",
          "Replaces each change event with its new row, and each delete with a tombstone.",
          List.of(TRUNCATES),
          options -> new UnwrapRowsStep(options.is(TRUNCATES, "drop")));

  @Override
  public String kind() {
    return "Unwrap";
  }

  @Override
  public Set<RuleTrait> traits() {
    return Set.of(RuleTrait.UNWRAPS);
  }

  @Override
  public List<Phrase> rowFacts() {
    return List.of(
        Phrase.of(
            "Each change goes out as a plain row, and a delete as a tombstone. A truncate is "
                + (dropsTruncates ? "dropped" : "an error")));
  }

  @Override
  public @Nullable Phrase onNull() {
    return null;
  }

  @Override
  public void bind(TableEditor editor) {
    editor.unwrap(dropsTruncates);
  }
}
