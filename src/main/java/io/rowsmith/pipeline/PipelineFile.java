package io.rowsmith.pipeline;

import io.rowsmith.document.Document;
import io.rowsmith.error.ConfigFault;
import io.rowsmith.error.Problems;
import io.rowsmith.option.Common;
import io.rowsmith.option.OptionValue;
import io.rowsmith.option.Options;
import io.rowsmith.option.Shared;
import io.rowsmith.rule.ColumnList;
import io.rowsmith.rule.Rule;
import io.rowsmith.rule.TableGlobs;
import io.rowsmith.step.Lookups;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A pipeline file whose every rule has been checked where it stands. */
record PipelineFile(TableEntry top, List<TableEntry> tables, String unlisted, ClauseMerger merger) {
  static final List<String> TOP_KEYS =
      Stream.of(
              Stream.of("$schema", "unlisted.tables", "keyed.hashes"),
              Stage.at(Stage.KeyLevel.TOP_OR_TABLE).stream().map(stage -> stage.key),
              Stream.of("lookups", "tables"))
          .flatMap(keys -> keys)
          .toList();

  /**
   * One entry of {@code tables}.
   *
   * @param written its rules before any other entry's are merged in, by {@link Clause#group}
   * @param reviewed the source columns that a scan may find readable
   */
  record TableEntry(
      String name,
      TableGlobs globs,
      List<Clause> clauses,
      Map<Clause.RuleGroup, Rule> written,
      ColumnList reviewed) {
    List<Rule> rules() {
      return List.copyOf(written.values());
    }
  }

  /** Throws a {@link ConfigFault} with every problem of the file, in the order of its lines. */
  static PipelineFile read(Document root, Options defaults, Shared outside) {
    Map<String, Document> parts = root.entries();
    Problems problems = new Problems();
    problems.check(() -> root.entries(TOP_KEYS));
    Document keyed = parts.get("keyed.hashes");
    if (keyed != null && problems.read(keyed::flag).orElse(false) && !defaults.has(Common.SECRET)) {
      problems.add(keyed.fault("this file's hashes must be keyed. Set 'secret' on the transform"));
      defaults.markFaulty(Common.SECRET.name());
    }
    Map<String, Map<String, OptionValue>> lookups = new LinkedHashMap<>();
    entries(parts, "lookups", problems)
        .forEach(
            (name, lookup) ->
                lookups.put(
                    name,
                    problems.read(() -> Lookups.read(lookup, defaults, outside)).orElse(Map.of())));
    ClauseMerger merger = new ClauseMerger(defaults, outside.withLookups(lookups));
    List<Clause> settings = ClauseReader.readTop(parts, problems);
    TableEntry top =
        new TableEntry(
            "*",
            TableGlobs.ALL,
            settings,
            written(settings, List.of(), merger, problems),
            ColumnList.NONE);
    List<TableEntry> tables = new ArrayList<>();
    entries(parts, "tables", problems)
        .forEach(
            (name, table) -> {
              Optional<TableGlobs> globs =
                  problems.read(() -> table.locate(() -> Common.tables(OptionValue.of(name))));
              List<Clause> clauses =
                  ClauseReader.read(table, defaults.has(Common.SECRET), problems);
              Map<Clause.RuleGroup, Rule> rules =
                  written(
                      clauses,
                      top.written().isEmpty()
                              || clauses.stream().noneMatch(clause -> clause.stage() == Stage.KEEP)
                          ? List.of()
                          : settings,
                      merger,
                      problems);
              ColumnList reviewed = problems.read(() -> reviewed(table)).orElse(ColumnList.NONE);
              globs.ifPresent(
                  valid -> tables.add(new TableEntry(name, valid, clauses, rules, reviewed)));
            });
    Document unlisted = parts.get("unlisted.tables");
    Optional<String> choice =
        unlisted == null ? Optional.empty() : problems.read(() -> unlisted(unlisted));
    problems.throwIfAny();
    return new PipelineFile(top, tables, choice.orElse(UnlistedTable.CHOICES.get(0)), merger);
  }

  /**
   * An entry's own rules. What becomes of the columns that it does not list may be set at the top.
   */
  private static Map<Clause.RuleGroup, Rule> written(
      List<Clause> own, List<Clause> top, ClauseMerger merger, Problems problems) {
    List<Clause> inherited =
        top.stream().filter(clause -> clause.stage() == Stage.UNLISTED).toList();
    return problems
        .read(
            () ->
                merger.merge(
                    Settings.resolve(
                        List.of(
                            new Settings.FilePart(Settings.Closeness.TOP, inherited),
                            new Settings.FilePart(Settings.Closeness.NAME, own)))))
        .orElse(Map.of());
  }

  private static Map<String, Document> entries(
      Map<String, Document> parts, String key, Problems problems) {
    Document part = parts.get(key);
    return part == null ? Map.of() : problems.read(part::entries).orElse(Map.of());
  }

  private static ColumnList reviewed(Document table) {
    Document given = table.isObject() ? table.entries().get(ClauseReader.REVIEWED) : null;
    if (given == null || given.isNull() || (given.isList() && given.items().isEmpty())) {
      return ColumnList.NONE;
    }
    OptionValue value = OptionValue.of(given);
    ColumnList columns = value.locate(value::columns);
    if (columns.selectsByType()) {
      throw given.fault("a type cannot be reviewed. List the columns by name");
    }
    return columns;
  }

  private static String unlisted(Document value) {
    String choice = value.text().toLowerCase(Locale.ROOT);
    if (!UnlistedTable.CHOICES.contains(choice)) {
      throw value.fault("expected one of " + String.join(", ", UnlistedTable.CHOICES));
    }
    return choice;
  }
}
