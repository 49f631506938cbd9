package io.rowsmith.step.delivery;

import io.rowsmith.bind.Step;
import io.rowsmith.bind.TableEditor;
import io.rowsmith.expression.ColumnPath;
import io.rowsmith.option.Common;
import io.rowsmith.option.Option;
import io.rowsmith.option.Options;
import io.rowsmith.option.StepType;
import io.rowsmith.rule.ColumnList;
import io.rowsmith.rule.Effect;
import io.rowsmith.rule.Phrase;
import io.rowsmith.rule.RuleTrait;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Flags deleted rows, so that the sink keeps them. */
public record SoftDeleteStep(
    String flag, @Nullable String time, boolean fullBeforeImages, boolean softensTombstones)
    implements Step {
  private static final Option<String> COLUMN =
      Option.of(
              "column",
              Option.Form.TEXT,
              "The boolean column that says whether the row is deleted.")
          .withDefault("_deleted")
          .parsedBy(SoftDeleteStep::name);
  private static final Option<String> TIME_COLUMN =
      Option.of(
              "time.column",
              Option.Form.TEXT,
              "A timestamp column for when the row was deleted. It is NULL while the row exists.")
          .parsedBy(SoftDeleteStep::name);
  private static final Option<Boolean> BEFORE_IMAGES =
      Common.fullBeforeImages(
          "Set `full` if the database logs whole rows, as with `REPLICA IDENTITY FULL`. The record of a delete then holds the row's last values, rather than only its key.");
  private static final Option<String> TOMBSTONES =
      Option.choice(
          "tombstones",
          List.of("drop", "row"),
          "Whether a tombstone is dropped, because a delete event came before it, or becomes a flagged row. Plain rows need `row`.");
  public static final StepType TYPE =
      new StepType(
          "SoftDelete",
          "Turns deletes into updates that set a flag, so that the sink keeps the rows.",
          List.of(COLUMN, TIME_COLUMN, BEFORE_IMAGES, TOMBSTONES),
          SoftDeleteStep::create);

  private static Step create(Options options) {
    String flag = options.get(COLUMN);
    String time = options.find(TIME_COLUMN);
    if (flag.equals(time)) {
      throw options.fault(TIME_COLUMN, "'" + flag + "' is the name of the flag. Choose another");
    }
    return new SoftDeleteStep(
        flag, time, options.get(BEFORE_IMAGES), options.is(TOMBSTONES, "row"));
  }

  private static String name(String text) {
    return ColumnList.name(text).toString();
  }

  @Override
  public String kind() {
    return "Soft delete";
  }

  @Override
  public Set<RuleTrait> traits() {
    return softensTombstones
        ? Set.of(RuleTrait.SOFTENS_DELETES, RuleTrait.SOFTENS_TOMBSTONES)
        : Set.of(RuleTrait.SOFTENS_DELETES);
  }

  @Override
  public ColumnList writes() {
    return ColumnList.of(
        Stream.concat(Stream.of(flag), Stream.ofNullable(time)).map(ColumnPath::exactly).toList());
  }

  @Override
  public String subject() {
    return writes().text();
  }

  @Override
  public String how(Effect effect) {
    return effect.target().equals(flag)
        ? "true once the row is deleted"
        : "when the row was deleted";
  }

  @Override
  public List<Phrase> rowFacts() {
    return List.of(
        new Phrase(
            "A delete becomes an update that sets ",
            flag,
            fullBeforeImages
                ? " and holds the row's last values"
                : " and leaves the row's other values as they are"));
  }

  @Override
  public @Nullable Phrase onNull() {
    return null;
  }

  @Override
  public void bind(TableEditor editor) {
    editor.softenDeletes(flag, time, fullBeforeImages);
  }
}
