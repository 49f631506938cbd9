package io.rowsmith.workbench.run;

import static java.util.stream.Collectors.joining;

import io.rowsmith.document.Document;
import io.rowsmith.expression.Assignment;
import io.rowsmith.expression.ColumnPath;
import io.rowsmith.option.Common;
import io.rowsmith.rule.ColumnList;
import io.rowsmith.rule.Effect;
import io.rowsmith.rule.Rule;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;

/** Says in a line what a rule does. */
public final class Wording {
  private static final Set<String> NOT_SHOWN =
      Set.of(
          "columns",
          "target",
          "casts",
          "renames",
          "expressions",
          "mapping",
          "mapping.file",
          "script");

  private Wording() {}

  /** What a FilterRows rule keeps, as an expression. */
  public static String condition(Rule filter) {
    List<String> parts = new ArrayList<>();
    String conditions = filter.options().get("conditions");
    if (conditions != null) {
      List<List<String>> groups = new ArrayList<>();
      Document list = Document.json(conditions);
      for (Document item : list.isList() ? list.items() : List.of(list)) {
        Document or = item.entries().get("or");
        Document value = item.entries().get("value");
        if (groups.isEmpty() || or == null || or.isNull() || !or.flag()) {
          groups.add(new ArrayList<>());
        }
        groups
            .get(groups.size() - 1)
            .add(
                item.required("column").text()
                    + " "
                    + item.required("op").text()
                    + (value == null || value.isNull() ? "" : " " + value.toJson()));
      }
      groups.forEach(group -> parts.add(String.join(" or ", group)));
    }
    Stream.of("where", "event.where")
        .flatMap(option -> Stream.ofNullable(filter.options().get(option)))
        .forEach(parts::add);
    return parts.stream()
        .map(
            part ->
                parts.size() > 1 && part.toLowerCase(Locale.ROOT).contains(" or ")
                    ? "(" + part + ")"
                    : part)
        .collect(joining(" and "));
  }

  /**
   * The options that say how a rule has an effect on one column. Those that name columns, and the
   * common ones, are left out.
   */
  public static String how(Effect effect) {
    Rule rule = effect.rule();
    List<String> parts = new ArrayList<>();
    String expressions = rule.options().get("expressions");
    if (expressions != null) {
      List<Assignment> all = Assignment.parseAll(expressions);
      boolean mapped = effect.action() == Effect.Action.MAP;
      all.stream()
          .filter(assignment -> mapped || assignment.target().toString().equals(effect.target()))
          .forEach(
              assignment ->
                  parts.add(
                      (mapped && all.size() > 1 ? assignment.target() + " = " : "")
                          + assignment.value().text()));
    }
    String casts = rule.options().get("casts");
    if (casts != null) {
      List<List<String>> pairs =
          ColumnList.split(casts, ',').stream()
              .map(pair -> ColumnList.split(pair, ':'))
              .filter(pair -> pair.size() == 2)
              .toList();
      pairs.stream()
          .filter(
              pair ->
                  pairs.size() == 1
                      || effect.sources().contains(ColumnPath.parse(pair.get(0)).toString()))
          .forEach(pair -> parts.add("to " + pair.get(1)));
    }
    if (rule.transform().equals("HashColumns")) {
      parts.add(
          (isUnkeyedHash(rule) ? "" : "HMAC-")
              + rule.options().getOrDefault("algorithm", "SHA-256"));
    }
    rule.options()
        .forEach(
            (name, value) -> {
              if (!NOT_SHOWN.contains(name)
                  && !name.equals("algorithm")
                  && Common.ALL.stream().noneMatch(common -> common.name().equals(name))) {
                parts.add(name + "=" + value);
              }
            });
    return String.join("; ", parts);
  }

  public static boolean isUnkeyedHash(Rule rule) {
    return rule.transform().equals("HashColumns") && rule.policy().environment().secret() == null;
  }

  /** Such as {@code 1 record} or {@code 1,200 records}. */
  public static String count(long number, String noun) {
    return String.format(Locale.ROOT, "%,d %s%s", number, noun, number == 1 ? "" : "s");
  }
}
