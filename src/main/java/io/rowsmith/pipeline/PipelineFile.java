package io.rowsmith.pipeline;

import io.rowsmith.document.Document;
import io.rowsmith.error.ConfigFault;
import io.rowsmith.error.Problems;
import io.rowsmith.option.Common;
import io.rowsmith.option.Option;
import io.rowsmith.option.OptionValue;
import io.rowsmith.option.Options;
import io.rowsmith.option.Shared;
import io.rowsmith.rule.ColumnList;
import io.rowsmith.rule.Rule;
import io.rowsmith.rule.TableGlobs;
import io.rowsmith.step.Lookups;
import io.rowsmith.step.MapValuesStep;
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
  static final List<String> UNLISTED = List.of("pass", "drop", "fail");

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
      Map<Object, Rule> written,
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
    Shared shared = withLookups(entries(parts, "lookups", problems), defaults, outside, problems);
    ClauseMerger merger = new ClauseMerger(defaults, shared);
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
              Map<Object, Rule> rules =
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
    return new PipelineFile(top, tables, choice.orElse(UNLISTED.get(0)), merger);
  }

  /**
   * An entry's own rules. What becomes of the columns that it does not list may be set at the top.
   */
  private static Map<Object, Rule> written(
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
    if (!UNLISTED.contains(choice)) {
      throw value.fault("expected one of " + String.join(", ", UNLISTED));
    }
    return choice;
  }

  /** Each lookup is tried as a step. One that fails is kept empty, as {@link Lookups} expects. */
  private static Shared withLookups(
      Map<String, Document> lookups, Options defaults, Shared shared, Problems problems) {
    List<String> keys = MapValuesStep.LOOKUP_OPTIONS.stream().map(Option::name).toList();
    Map<String, Map<String, OptionValue>> named = new LinkedHashMap<>();
    lookups.forEach(
        (name, lookup) -> {
          named.put(name, Map.of());
          problems.check(
              () -> {
                lookup.entries(keys);
                Map<String, OptionValue> options = OptionValue.byName(lookup);
                options.put(Common.COLUMNS.name(), OptionValue.of("*"));
                MapValuesStep.TYPE.rule(
                    defaults.inner(MapValuesStep.TYPE, options, shared, lookup.location()));
                options.remove(Common.COLUMNS.name());
                named.put(name, options);
              });
        });
    return shared.withLookups(named);
  }
}
