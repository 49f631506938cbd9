package io.rowsmith.workbench.explain;

import static java.util.stream.Collectors.joining;

import io.rowsmith.expression.ColumnPath;
import io.rowsmith.rule.RuleTrait;
import java.util.ArrayList;
import java.util.List;

/** Writes one table's column map. */
record TableSection(Markdown out, ColumnMap map) {
  void write() {
    out.heading(3, out.text(map.title()));
    List<String> facts = new ArrayList<>();
    if (map.knowsDestination()) {
      facts.add("Goes to " + out.code(map.destination()) + ".");
    }
    if (!map.key().isEmpty() && !map.key().contains("") && !map.has(RuleTrait.REKEYS)) {
      facts.add("The key is " + out.codes(map.key()) + ".");
    }
    map.rules().stream()
        .filter(rule -> !rule.is(RuleTrait.ROUTES))
        .forEach(rule -> rule.step().rowFacts().forEach(fact -> facts.add(out.phrase(fact) + ".")));
    out.list(facts);
    if (!map.routes().isEmpty()) {
      out.table(
          List.of("Source column", "Source type", "Rule", "Destination column", "Destination type"),
          map.routes().stream().map(this::cells).distinct().toList());
    }
    if (!map.sampled()) {
      out.paragraph(
          (map.dropsOthers() ? "Other columns are dropped." : "Other columns pass unchanged.")
              + " No sample row of this table was kept, so types are not known.");
    }
  }

  private List<String> cells(ColumnRoute route) {
    return List.of(
        (route.depth() == 0 ? "" : "&emsp;".repeat(route.depth() - 1) + "↳ ")
            + out.codes(route.sources().stream().map(ColumnRoute.Source::name).toList()),
        out.text(
            route.sources().stream()
                .map(ColumnRoute.Source::type)
                .filter(type -> !type.isEmpty())
                .collect(joining(", "))),
        route.rules().isEmpty()
            ? withoutRules(route)
            : route.rules().stream().map(this::words).collect(joining(", then ")),
        route.destinationIn(out),
        out.text(route.type()));
  }

  private String withoutRules(ColumnRoute route) {
    String others = out.text(String.join(" or ", map.unknownTransforms()));
    if (route.end() == ColumnRoute.End.DROPPED) {
      return "Replaced or removed";
    }
    if (route.sources().isEmpty()) {
      return "Added by " + others;
    }
    String whole = route.sources().get(0).name();
    if (map.routes().stream()
        .filter(part -> part.depth() > route.depth() && !part.rules().isEmpty())
        .anyMatch(part -> ColumnPath.isWithin(part.sources().get(0).name(), whole))) {
      return "Changed in the parts below";
    }
    return others.isEmpty() ? "One to one" : "One to one, unless " + others + " changes it";
  }

  private String words(ColumnRoute.AppliedRule rule) {
    return rule.kind()
        + (rule.how().isEmpty() ? "" : " " + out.code(rule.how()))
        + (rule.onlyIf().isEmpty()
            ? ""
            : " if it matches " + rule.onlyIf().stream().map(out::code).collect(joining(" or ")));
  }
}
