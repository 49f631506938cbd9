package io.rowsmith.workbench.explain;

import static java.util.Objects.requireNonNull;

import io.rowsmith.rule.ColumnList;
import io.rowsmith.rule.CommonOptions;
import io.rowsmith.rule.Exhibit;
import io.rowsmith.rule.Phrase;
import io.rowsmith.rule.Rule;
import io.rowsmith.rule.StepDescription;
import io.rowsmith.workbench.run.Chain;
import io.rowsmith.workbench.run.Wording;
import io.rowsmith.workbench.run.WrittenRule;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;

/** Writes the sections that describe rules across tables: lookups, nulls, cleansing and scripts. */
final class RuleSections {
  private static final int SHOWN_PAIRS = 1_000;

  private final Markdown out;
  private final List<NamedRule> parts = new ArrayList<>();

  private record NamedRule(String name, String tables, Rule rule) {}

  RuleSections(Markdown out, Chain chain) {
    this.out = out;
    for (WrittenRule written : chain.rules()) {
      for (Rule part : written.parts()) {
        parts.add(new NamedRule(written.name(part), written.tables(), part));
      }
    }
  }

  private <E extends Exhibit> void forEach(Class<E> kind, BiConsumer<NamedRule, E> action) {
    for (NamedRule part : parts) {
      part.rule().step().exhibits().stream()
          .filter(kind::isInstance)
          .forEach(exhibit -> action.accept(part, kind.cast(exhibit)));
    }
  }

  private String tables(NamedRule part) {
    return part.tables().equals("*") ? "every table" : out.code(part.tables());
  }

  void lookups() {
    out.heading(2, "Lookup tables");
    Map<Exhibit.LookupTable, List<NamedRule>> users = new LinkedHashMap<>();
    forEach(
        Exhibit.LookupTable.class,
        (part, table) -> users.computeIfAbsent(table, first -> new ArrayList<>()).add(part));
    if (users.isEmpty()) {
      out.paragraph("None.");
    }
    users.forEach(this::lookup);
  }

  private void lookup(Exhibit.LookupTable table, List<NamedRule> users) {
    out.heading(
        3,
        "Lookup of "
            + out.codes(
                users.stream().map(part -> part.rule().step().subject()).distinct().toList()));
    String end = table.caseSensitive() ? "." : ", in any letter case.";
    out.list(
        users.stream()
            .map(part -> "Used by " + out.text(part.name()) + " on " + tables(part) + end)
            .toList());
    out.table(
        List.of("From", "To"),
        table.pairs().stream()
            .limit(SHOWN_PAIRS)
            .map(
                pair ->
                    List.of(
                        out.code(pair.from()), pair.to() == null ? "NULL" : out.code(pair.to())))
            .toList());
    Path file = table.file();
    int size = table.pairs().size();
    if (file != null || size > SHOWN_PAIRS) {
      out.paragraph(
          (file == null ? "The mapping" : out.code(String.valueOf(file.getFileName())))
              + " has "
              + Wording.count(size, "pair")
              + (size > SHOWN_PAIRS ? ", of which these are the first." : "."));
    }
  }

  void nulls() {
    out.heading(2, "Null and default policy");
    out.paragraph(
        "A NULL never becomes a column's default. It stays NULL unless a rule below says otherwise.");
    List<List<String>> rows = new ArrayList<>();
    for (NamedRule part : parts) {
      StepDescription step = part.rule().step();
      CommonOptions commonOptions = part.rule().commonOptions();
      Phrase onNull = step.onNull();
      if (onNull != null) {
        rows.add(
            List.of(
                out.text(part.name()),
                columns(step),
                out.phrase(onNull),
                out.phrase(step.onUnlisted()),
                onError(commonOptions),
                commonOptions.ignoreMissing()
                    ? "Ignored"
                    : commonOptions.onMissing() == CommonOptions.OnMissing.NULL
                        ? "Read as NULL"
                        : "Error"));
      }
    }
    out.table(
        List.of(
            "Rule", "Columns", "NULL", "Value that is not listed", "Bad value", "Missing column"),
        rows);
  }

  private String columns(StepDescription step) {
    return step.reads().equals(ColumnList.PLAIN_TEXT)
        ? "All text outside the key"
        : step.subject().isEmpty() ? "" : out.code(step.subject());
  }

  private String onError(CommonOptions commonOptions) {
    return switch (commonOptions.onError()) {
      case FAIL -> "The record fails";
      case NULL -> "Becomes NULL";
      case REJECT -> "The record goes to " + out.code(requireNonNull(commonOptions.rejectTopic()));
    };
  }

  void cleansing() {
    out.heading(2, "Cleansing rules");
    List<List<String>> rows = new ArrayList<>();
    forEach(
        Exhibit.Cleansing.class,
        (part, cleansing) ->
            rows.add(
                List.of(
                    out.text(part.name()),
                    tables(part),
                    columns(part.rule().step()),
                    out.codes(cleansing.rules()),
                    cleansing.maxLength() == null ? "" : cleansing.maxLength() + " characters")));
    out.table(List.of("Rule", "Tables", "Columns", "In order", "Cut to"), rows);
  }

  void scripts() {
    List<Map.Entry<NamedRule, Exhibit.SourceCode>> scripts = new ArrayList<>();
    forEach(Exhibit.SourceCode.class, (part, code) -> scripts.add(Map.entry(part, code)));
    if (!scripts.isEmpty()) {
      out.heading(2, "Scripts");
    }
    for (Map.Entry<NamedRule, Exhibit.SourceCode> script : scripts) {
      out.paragraph(out.text(script.getKey().name()) + " on " + tables(script.getKey()) + ":");
      out.block(script.getValue().language(), script.getValue().text());
    }
  }
}
