package io.rowsmith.pipeline;

import static io.rowsmith.option.Common.BEFORE_IMAGES;

import io.rowsmith.option.Option;
import io.rowsmith.option.OptionValue;
import io.rowsmith.rule.TableGlobs;
import io.rowsmith.rule.TableName;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Chooses among the keys of which a table has only one, such as {@code topic}. An entry that names
 * the table wins over a glob, a glob over {@code "*"}, and that over the top of the file.
 */
final class Settings {
  private static final Set<Stage> READ_IMAGES =
      Set.of(Stage.FILTER, Stage.TOPIC, Stage.DELETES, Stage.KEY);

  /** How closely a part of the file names a table, from the least. */
  enum Closeness {
    TOP,
    ANY_TABLE,
    GLOB,
    NAME;

    static Closeness of(TableGlobs globs, TableName table) {
      return !globs.lists(table)
          ? ANY_TABLE
          : globs.included().stream()
                  .anyMatch(glob -> table.matches(glob) && !glob.pattern().matches(".*[*?][^.]*"))
              ? NAME
              : GLOB;
    }
  }

  /** The clauses of the top of the file, or of one entry. */
  record FilePart(Closeness closeness, List<Clause> clauses) {}

  private record Choice(Closeness closeness, Clause clause) {}

  private Settings() {}

  /** The clauses that apply, with one for each setting that is on. Throws a fault for a tie. */
  static List<Clause> resolve(List<FilePart> parts) {
    Map<Stage, Choice> chosen = new EnumMap<>(Stage.class);
    List<Clause> clauses = new ArrayList<>();
    for (FilePart part :
        parts.stream().sorted(Comparator.comparing(FilePart::closeness).reversed()).toList()) {
      part.clauses().stream()
          .filter(clause -> clause.stage().isSetting())
          .forEach(clause -> choose(chosen, new Choice(part.closeness(), clause)));
    }
    Choice keep = chosen.remove(Stage.KEEP);
    Choice mode = chosen.remove(Stage.UNLISTED);
    if (mode != null && !mode.clause().isOff()) {
      clauses.add(
          unlisted(parts, keep == null ? mode.clause() : keep.clause(), mode.clause().options()));
    } else if (keep != null && (mode == null || mode.closeness().compareTo(keep.closeness()) < 0)) {
      clauses.add(unlisted(parts, keep.clause(), Map.of()));
    }
    chosen.values().stream()
        .map(Choice::clause)
        .filter(clause -> !clause.isOff())
        .forEach(clauses::add);
    parts.stream()
        .flatMap(part -> part.clauses().stream())
        .filter(clause -> !clause.stage().isSetting())
        .forEach(clauses::add);
    return sharingImages(clauses);
  }

  /** What one setting says of the table's replica identity holds for its filter and the others. */
  private static List<Clause> sharingImages(List<Clause> clauses) {
    OptionValue images =
        clauses.stream()
            .filter(clause -> clause.stage().isSetting())
            .map(clause -> clause.options().get(BEFORE_IMAGES))
            .filter(Objects::nonNull)
            .findFirst()
            .orElse(null);
    return clauses.stream()
        .map(
            clause ->
                images != null
                        && READ_IMAGES.contains(clause.stage())
                        && !clause.options().containsKey(BEFORE_IMAGES)
                    ? clause.with(BEFORE_IMAGES, images)
                    : clause)
        .toList();
  }

  private static void choose(Map<Stage, Choice> chosen, Choice next) {
    Stage stage = next.clause().stage();
    Choice first = chosen.putIfAbsent(stage, next);
    if (first != null
        && stage != Stage.KEEP
        && first.closeness() == next.closeness()
        && (first.clause().isOff() != next.clause().isOff()
            || !first.clause().optionTexts().equals(next.clause().optionTexts()))) {
      throw next.clause()
          .place()
          .fault(
              "'"
                  + stage.key
                  + "' is set another way on line "
                  + first.clause().place().line()
                  + ". Keep one, or set it in an entry that names the table");
    }
  }

  /** The one rule for all of a table's {@code keep} lists and {@code columns}. */
  private static Clause unlisted(
      List<FilePart> parts, Clause place, Map<String, OptionValue> mode) {
    Closeness closest =
        parts.stream().map(FilePart::closeness).max(Comparator.naturalOrder()).orElseThrow();
    // A pattern that many tables share would let through whatever column a table gains later.
    List<Clause> all =
        parts.stream()
            .flatMap(
                part ->
                    part.clauses().stream()
                        .filter(
                            clause -> part.closeness() == closest || !clause.convertsByPattern()))
            .toList();
    Map<String, OptionValue> options = new HashMap<>(mode);
    put(
        options,
        ListedColumns.KEEP,
        all.stream()
            .filter(clause -> clause.stage() == Stage.KEEP)
            .flatMap(clause -> Stream.ofNullable(clause.item()))
            .toList());
    put(
        options,
        ListedColumns.RULED,
        all.stream()
            .filter(clause -> clause.stage() != Stage.DROP && !clause.concealsACopy())
            .flatMap(clause -> clause.sources().stream())
            .distinct()
            .toList());
    return Clause.alone(Stage.UNLISTED, place.place(), options);
  }

  private static void put(
      Map<String, OptionValue> options, Option<?> option, List<OptionValue.OptionItem> items) {
    if (!items.isEmpty()) {
      options.put(option.name(), OptionValue.of(items));
    }
  }
}
