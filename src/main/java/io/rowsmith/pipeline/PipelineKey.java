package io.rowsmith.pipeline;

import io.rowsmith.option.Option;
import io.rowsmith.rule.TableGlobs;
import io.rowsmith.rule.TableName;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A key of a pipeline file that gives rules, for tools that write such files.
 *
 * @param level {@code column}, {@code table}, or {@code top_or_table} if it may also stand at the
 *     top
 * @param notation how its value is written, such as {@code flag}
 * @param transform the one that carries it out, or empty if its value says which
 * @param option the option of that transform that the key fills
 * @param siblings the options that are written beside it
 * @param choices the values that its option takes, or none if it takes any
 * @param on the word that turns a switch on
 * @param off the word by which an entry does without a general setting
 */
public record PipelineKey(
    String key,
    String level,
    String notation,
    String transform,
    String option,
    List<String> siblings,
    List<String> choices,
    @Nullable String on,
    @Nullable String off,
    String description) {
  /** In the order in which their rules run. */
  public static final List<PipelineKey> ALL =
      Stream.of(Stage.values())
          .filter(stage -> stage != Stage.SOURCE)
          .map(PipelineKey::of)
          .toList();

  /** The keys at the top of a file that hold one value. */
  public static final List<Option<?>> SETTINGS =
      List.of(
          Option.choice(
              "unlisted.tables",
              UnlistedTable.CHOICES,
              "What happens to a table that no entry lists."),
          Option.flag(
              "keyed.hashes", "Whether the file is refused unless the transform has a `secret`."));

  private static PipelineKey of(Stage stage) {
    return new PipelineKey(
        stage.key,
        stage.level.name().toLowerCase(Locale.ROOT),
        stage.notation.name().toLowerCase(Locale.ROOT),
        stage == Stage.STEPS ? "" : stage.type().name(),
        stage.option,
        stage.siblings(),
        stage == Stage.STEPS
            ? List.of()
            : stage.type().options().stream()
                .filter(option -> option.name().equals(stage.option))
                .flatMap(option -> option.choices().stream())
                .toList(),
        stage.notation == Stage.ClauseNotation.SWITCH ? stage.on() : null,
        stage.off(),
        stage.description);
  }

  public boolean mayStandAtTheTop() {
    return level.equals("top_or_table");
  }

  public boolean isOfColumn() {
    return level.equals("column");
  }

  /** Whether a table has one rule of this key, from the entry that names it most closely. */
  public static boolean isSingle(String key) {
    return Stream.of(Stage.values())
        .anyMatch(stage -> stage.key.equals(key) && stage.isSetting() && stage != Stage.KEEP);
  }

  /** How closely an entry names a table, from zero up. */
  @SuppressWarnings("EnumOrdinal")
  public static int closeness(TableGlobs entry, TableName table) {
    return Settings.Closeness.of(entry, table).ordinal();
  }
}
