package io.rowsmith.workbench.explain;

import io.rowsmith.expression.ColumnPath;
import io.rowsmith.workbench.explain.ColumnRoute.End;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Writes what a data owner signs: where each table goes, and which of its columns can be read. */
record Overview(Markdown out, List<ColumnMap> maps) {
  /** Where the values of one source column arrive. */
  private record Arrivals(List<String> readable, List<String> concealed) {}

  void tables() {
    if (maps.size() > 1) {
      out.table(List.of("Table", "Topic", "Key"), maps.stream().map(this::cells).toList());
    }
  }

  private List<String> cells(ColumnMap map) {
    String topic = map.knowsDestination() ? out.code(map.destination()) : "(the same)";
    String key = map.key().contains("") ? "(a single value)" : out.codes(map.key());
    return List.of(
        out.text(map.title()),
        topic,
        !key.isEmpty() ? key : map.sampled() ? "(none)" : "(not known)");
  }

  void columns() {
    out.heading(2, "What is hidden and what passes");
    List<List<String>> rows = new ArrayList<>();
    for (ColumnMap map : maps) {
      String name = out.text(map.title());
      Map<String, Arrivals> columns = arrivals(map);
      columns.forEach(
          (column, arrivals) ->
              rows.add(
                  List.of(
                      name,
                      out.code(column),
                      outcome(column, arrivals, columns),
                      String.join(", ", arrivals.readable()),
                      String.join(", ", arrivals.concealed()))));
      if (!map.sampled() || map.dropsOthers()) {
        rows.add(
            List.of(
                name, "Any other column", map.dropsOthers() ? "Dropped" : "**Passes**", "", ""));
      }
    }
    out.table(List.of("Table", "Source column", "Outcome", "Readable in", "Concealed in"), rows);
  }

  private Map<String, Arrivals> arrivals(ColumnMap map) {
    Map<String, Arrivals> columns = new LinkedHashMap<>();
    for (ColumnRoute route : map.routes()) {
      for (ColumnRoute.Source source : route.sources()) {
        Arrivals arrivals =
            columns.computeIfAbsent(
                source.name(), first -> new Arrivals(new ArrayList<>(), new ArrayList<>()));
        if (route.end() != End.DROPPED) {
          (source.hidden() ? arrivals.concealed() : arrivals.readable())
              .add(route.destinationIn(out));
        }
      }
    }
    return columns;
  }

  private static String outcome(String column, Arrivals arrivals, Map<String, Arrivals> all) {
    if (arrivals.readable().isEmpty()) {
      return arrivals.concealed().isEmpty() ? "Dropped" : "Hidden";
    }
    boolean hidesAPart =
        all.entrySet().stream()
            .anyMatch(
                part ->
                    ColumnPath.isWithin(part.getKey(), column)
                        && part.getValue().readable().isEmpty());
    return hidesAPart ? "**Passes**, but not all of its parts" : "**Passes**";
  }
}
