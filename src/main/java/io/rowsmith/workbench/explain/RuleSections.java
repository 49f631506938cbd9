package io.rowsmith.workbench.explain;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.rowsmith.expression.Assignment;
import io.rowsmith.rule.ColumnList;
import io.rowsmith.rule.CommonOptions;
import io.rowsmith.rule.Rule;
import io.rowsmith.step.mapping.Mapping;
import io.rowsmith.step.mapping.MappingFile;
import io.rowsmith.workbench.config.UserFiles;
import io.rowsmith.workbench.run.Chain;
import io.rowsmith.workbench.run.Wording;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Writes the sections that describe rules across tables: lookups, nulls, cleansing and scripts. */
final class RuleSections {
  private static final int SHOWN_PAIRS = 1_000;

  private final Markdown out;
  private final List<Part> parts = new ArrayList<>();

  private record Part(String name, String tables, Rule rule) {
    String option(String option, String otherwise) {
      return rule.options().getOrDefault(option, otherwise);
    }
  }

  RuleSections(Markdown out, Chain chain) {
    this.out = out;
    chain
        .rules()
        .forEach(
            written ->
                written
                    .parts()
                    .forEach(
                        part -> parts.add(new Part(written.name(part), written.tables(), part))));
  }

  private List<Part> of(String transform) {
    return parts.stream().filter(part -> part.rule().transform().equals(transform)).toList();
  }

  private String tables(Part part) {
    return part.tables().equals("*") ? "every table" : out.code(part.tables());
  }

  void lookups() {
    out.heading(2, "Lookup tables");
    Map<List<String>, List<Part>> users = new LinkedHashMap<>();
    of("MapValues")
        .forEach(
            part ->
                users
                    .computeIfAbsent(
                        List.of(part.option("mapping", ""), part.option("mapping.file", "")),
                        source -> new ArrayList<>())
                    .add(part));
    if (users.isEmpty()) {
      out.paragraph("None.");
    }
    users.forEach(
        (source, sharing) -> {
          String file = source.get(1);
          List<Mapping.Entry> pairs =
              file.isEmpty()
                  ? MappingFile.json(source.get(0))
                  : UserFiles.parse(Path.of(file), text -> MappingFile.read(text, file));
          out.heading(
              3,
              "Lookup of "
                  + out.codes(
                      sharing.stream()
                          .map(part -> part.option("columns", ""))
                          .distinct()
                          .toList()));
          out.list(
              sharing.stream()
                  .map(
                      part ->
                          "Used by "
                              + out.text(part.name())
                              + " on "
                              + tables(part)
                              + (part.option("case.sensitive", "").equals("false")
                                  ? ", in any letter case."
                                  : "."))
                  .toList());
          out.table(
              List.of("From", "To"),
              pairs.stream()
                  .limit(SHOWN_PAIRS)
                  .map(
                      pair ->
                          List.of(
                              out.code(pair.from()),
                              pair.to() == null ? "NULL" : out.code(pair.to())))
                  .toList());
          if (!file.isEmpty() || pairs.size() > SHOWN_PAIRS) {
            out.paragraph(
                (file.isEmpty()
                        ? "The mapping"
                        : out.code(String.valueOf(Path.of(file).getFileName())))
                    + " has "
                    + Wording.count(pairs.size(), "pair")
                    + (pairs.size() > SHOWN_PAIRS ? ", of which these are the first." : "."));
          }
        });
  }

  void nulls() {
    out.heading(2, "Null and default policy");
    out.paragraph(
        "A NULL never becomes a column's default. It stays NULL unless a rule below says otherwise.");
    out.table(
        List.of(
            "Rule", "Columns", "NULL", "Value that is not listed", "Bad value", "Missing column"),
        parts.stream()
            .filter(part -> !part.rule().transform().matches("RenameColumns|DropColumns"))
            .map(
                part ->
                    List.of(
                        out.text(part.name()),
                        columns(part),
                        onNull(part),
                        onUnlisted(part),
                        onError(part.rule().policy()),
                        part.rule().policy().ignoreMissing() ? "Ignored" : "Error"))
            .toList());
  }

  private String columns(Part part) {
    String expressions = part.option("expressions", "");
    String columns =
        expressions.isEmpty()
            ? Stream.of("columns", "casts", "required", "target")
                .map(option -> part.option(option, ""))
                .filter(text -> !text.isEmpty())
                .findFirst()
                .orElse("")
            : Assignment.parseAll(expressions).stream()
                .map(assignment -> assignment.target().toString())
                .collect(joining(", "));
    return columns.isEmpty() ? "" : out.code(columns);
  }

  private String onNull(Part part) {
    String replacement = part.rule().options().get("null.value");
    return replacement != null
        ? "Becomes " + out.code(replacement)
        : switch (part.rule().transform()) {
          case "FilterRows" -> "A comparison with it is not true";
          case "ValidateRows" -> "A bad value, if required or the check is then not true";
          case "ComputeColumns" -> "Gives NULL, unless the expression handles it";
          case "RunPython" -> "Reaches the script as None";
          case "ConvertDate" -> "Stays NULL, and blank text becomes NULL";
          case "CleanseText" ->
              part.option("rules", "").contains("empty_to_null")
                  ? "Stays NULL, and empty text becomes NULL"
                  : "Stays NULL";
          default -> "Stays NULL";
        };
  }

  private String onUnlisted(Part part) {
    String fallback = part.rule().options().get("default");
    return switch (part.rule().transform()) {
      case "MapValues" ->
          fallback != null
              ? "Becomes " + out.code(fallback)
              : part.option("unmatched", "").equals("keep") ? "Stays" : "A bad value";
      case "ToBoolean" -> part.option("falsy", "").isEmpty() ? "Becomes `false`" : "A bad value";
      default -> "";
    };
  }

  private String onError(CommonOptions policy) {
    return switch (policy.onError()) {
      case FAIL -> "The record fails";
      case NULL -> "Becomes NULL";
      case REJECT -> "The record goes to " + out.code(requireNonNull(policy.rejectTopic()));
    };
  }

  void cleansing() {
    out.heading(2, "Cleansing rules");
    out.table(
        List.of("Rule", "Tables", "Columns", "In order", "Cut to"),
        of("CleanseText").stream()
            .map(
                part ->
                    List.of(
                        out.text(part.name()),
                        tables(part),
                        part.option("columns", "").isEmpty()
                            ? "All text outside the key"
                            : columns(part),
                        out.codes(ColumnList.split(part.option("rules", "trim"), ',')),
                        part.option("max.length", "").isEmpty()
                            ? ""
                            : out.text(part.option("max.length", "")) + " characters"))
            .toList());
  }

  void scripts() {
    if (!of("RunPython").isEmpty()) {
      out.heading(2, "Scripts");
    }
    for (Part part : of("RunPython")) {
      String file = part.option("script.file", "");
      out.paragraph(out.text(part.name()) + " on " + tables(part) + ":");
      out.block(
          "python",
          file.isEmpty()
              ? part.option("script", "")
              : UserFiles.parse(Path.of(file), text -> text));
    }
  }
}
