package io.rowsmith.workbench.diff;

import io.rowsmith.connect.envelope.RecordParts;
import io.rowsmith.expression.ColumnPath;
import io.rowsmith.rule.ColumnList;
import io.rowsmith.workbench.config.Credential;
import io.rowsmith.workbench.config.TransformConfig;
import io.rowsmith.workbench.explain.Survey;
import io.rowsmith.workbench.run.Chain;
import io.rowsmith.workbench.run.DryBinding;
import io.rowsmith.workbench.run.Result;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Compares two chains, table by table: by what their rules say, and by any sample records. */
public final class ChainComparison {
  private final Chain older;
  private final Chain newer;
  private final Survey oldSurvey = new Survey();
  private final Survey newSurvey = new Survey();
  private final Map<String, TableTrial> sampled = new LinkedHashMap<>();

  public ChainComparison(Chain older, Chain newer) {
    this.older = older;
    this.newer = newer;
  }

  /** Takes in what the older chain made of a record, and runs that record through the newer. */
  public void add(Result old) {
    if (RecordParts.of(old.input()).isControl()) {
      return;
    }
    Result now = newer.apply(old.input());
    oldSurvey.add(old);
    newSurvey.add(now);
    sampled
        .computeIfAbsent(String.valueOf(old.input().topic()), first -> new TableTrial())
        .add(old, now, () -> older.apply(old.input()));
  }

  public ChangeReport report() {
    Set<String> names = new LinkedHashSet<>(sampled.keySet());
    names.addAll(older.tablesBesides(sampled.keySet()));
    names.addAll(newer.tablesBesides(sampled.keySet()));
    names.remove("*");
    List<TableChanges> tables = new ArrayList<>(names.stream().map(this::table).toList());
    TableChanges others = table("*");
    if (tables.isEmpty() || !others.changes().isEmpty()) {
      tables.add(others);
    }
    return new ChangeReport(tables, notes(tables));
  }

  private TableChanges table(String name) {
    TableTrial sample = sampled.getOrDefault(name, new TableTrial());
    boolean isSeen = oldSurvey.hasSeen(name) && newSurvey.hasSeen(name);
    Set<String> columns = new LinkedHashSet<>(sample.inputColumns);
    Set<String> patterns = new LinkedHashSet<>();
    if (columns.isEmpty()) {
      Stream.of(older, newer).forEach(chain -> addNamed(chain, name, columns, patterns));
      patterns.add(ColumnComparison.OTHER_COLUMN);
      columns.addAll(patterns);
    }
    // Both sides must be known equally well, or what only one of them shows would be a change.
    TableOutput old =
        TableOutput.of(
            (isSeen ? oldSurvey : new Survey()).columnMap(older, name, columns), patterns);
    TableOutput now =
        TableOutput.of(
            (isSeen ? newSurvey : new Survey()).columnMap(newer, name, columns), patterns);
    List<SinkChange> changes = new ArrayList<>(new TableComparison(old, now, sample).changes());
    if (name.equals("*") && sampled.isEmpty() && !outline(older).equals(outline(newer))) {
      changes.add(
          SinkChange.ofTable(
              "Predicates or transforms that are not Rowsmith's differ, and only a sample can show what that does.",
              Remedy.CHECK_BY_HAND));
    }
    return new TableChanges(
        name, isSeen, changes.stream().map(this::withoutResolvedValues).toList());
  }

  /** The top-level columns that a table's rules read, and the globs that they select others by. */
  private static void addNamed(Chain chain, String table, Set<String> columns, Set<String> globs) {
    columns.addAll(DryBinding.namedColumns(chain, table));
    DryBinding.steps(DryBinding.of(chain, table)).stream()
        .flatMap(step -> step.rule().step().reads().items().stream())
        .filter(ColumnList::hasGlob)
        .forEach(glob -> globs.add(ColumnPath.unquoted(glob.text()).join(0, 1)));
  }

  /** What the chain does that no rule describes. */
  private static List<List<Object>> outline(Chain chain) {
    List<List<Object>> outline = new ArrayList<>();
    for (TransformConfig config : chain.configuration().transforms()) {
      TransformConfig predicate = config.predicate();
      if (config.type() == null || predicate != null) {
        outline.add(
            List.of(
                config.simpleName(),
                config.type() == null ? config.options() : "",
                predicate == null
                    ? ""
                    : List.of(predicate.simpleName(), predicate.options(), config.negate())));
      }
    }
    return outline;
  }

  private SinkChange withoutResolvedValues(SinkChange change) {
    String text = older.configuration().placeholders().conceal(change.text());
    return new SinkChange(
        change.column(), newer.configuration().placeholders().conceal(text), change.remedies());
  }

  private List<String> notes(List<TableChanges> tables) {
    List<String> notes = new ArrayList<>();
    if (tables.stream()
        .filter(table -> !table.sampled())
        .flatMap(table -> table.changes().stream())
        .anyMatch(change -> !change.column().isEmpty())) {
      notes.add(
          "keys and types are known only for the tables of a sample. In the others, a changed column may also need another type, and a change to a key column needs a new topic");
    }
    for (Credential credential : Credential.values()) {
      if (older.lacks(credential) && newer.lacks(credential)) {
        notes.add(
            "the "
                + credential.option()
                + " is not at hand, so it counts as changed only if its placeholder has");
      }
    }
    return notes;
  }
}
