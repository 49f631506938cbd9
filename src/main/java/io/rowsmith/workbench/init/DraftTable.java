package io.rowsmith.workbench.init;

import io.rowsmith.workbench.run.RecordView;
import io.rowsmith.workbench.scan.ColumnFinding;
import io.rowsmith.workbench.scan.ColumnFinding.Proposal;
import io.rowsmith.workbench.scan.ColumnOutline;
import io.rowsmith.workbench.scan.TableScan;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.kafka.connect.connector.ConnectRecord;
import org.jspecify.annotations.Nullable;

/** What a sample shows of one table, and the rules that are proposed for it. */
final class DraftTable {
  private static final int MOST_EXAMPLES = 10;

  private final String name;
  private final TableScan scan;
  private final Map<String, DateGuess> dates = new HashMap<>();
  private final Map<Set<String>, ConnectRecord<?>> examples = new LinkedHashMap<>();
  private final Map<String, List<ProposedRule>> rules = new LinkedHashMap<>();
  private @Nullable Set<String> inEverySchema;

  DraftTable(String name, TableScan scan) {
    this.name = name;
    this.scan = scan;
  }

  void add(ConnectRecord<?> record) {
    Map<String, @Nullable Object> row = RecordView.of(record).row();
    row.forEach(
        (column, value) -> dates.computeIfAbsent(column, first -> new DateGuess()).add(value));
    Set<String> declared = RecordView.types(RecordView.rowSchema(record)).keySet();
    if (examples.size() < MOST_EXAMPLES) {
      examples.putIfAbsent(declared.isEmpty() ? row.keySet() : declared, record);
    }
    if (inEverySchema == null && !declared.isEmpty()) {
      inEverySchema = new HashSet<>(declared);
    } else if (inEverySchema != null && !declared.isEmpty()) {
      inEverySchema.retainAll(declared);
    }
  }

  /** Turns the scan's findings into rules, once all records have been added. */
  void propose() {
    Map<String, List<ColumnFinding>> findings =
        scan.findings().stream().collect(Collectors.groupingBy(ColumnFinding::column));
    for (ColumnOutline column : columns()) {
      rules.put(
          column.name(),
          new ArrayList<>(
              ProposedRule.of(column, findings.getOrDefault(column.name(), List.of()))));
    }
  }

  String name() {
    return name;
  }

  List<ColumnOutline> columns() {
    return scan.columns();
  }

  Set<String> columnNames() {
    return rules.keySet();
  }

  List<String> keyColumns() {
    return scan.keyColumns();
  }

  /** A record for each set of columns that the table was seen with. */
  List<ConnectRecord<?>> examples() {
    return List.copyOf(examples.values());
  }

  /** Whether a rule can name the column. Unlike a row without one, a schema must have it. */
  boolean isAlwaysThere(String column) {
    return inEverySchema == null || inEverySchema.contains(column);
  }

  List<ProposedRule> rules(String column) {
    return rules.getOrDefault(column, List.of());
  }

  /** The rule that hides the whole column, or null. */
  @Nullable ProposedRule wholeRule(String column) {
    return rules(column).stream().filter(ProposedRule::isWhole).findFirst().orElse(null);
  }

  boolean hashes(String column) {
    ProposedRule rule = wholeRule(column);
    return rule != null && rule.action() == Proposal.HASH;
  }

  /** Hashes a column in place of any other rule for it, and returns whether that was a change. */
  boolean hash(String column, String reason) {
    boolean changes = rules.containsKey(column) && !hashes(column);
    if (changes) {
      rules.put(
          column,
          new ArrayList<>(
              List.of(new ProposedRule(column, NameText.name(column), Proposal.HASH, reason))));
    }
    return changes;
  }

  /** Takes on the rules of a table that shares this one's entry. */
  void cover(DraftTable other) {
    rules.forEach(
        (column, own) -> {
          ProposedRule whole = other.wholeRule(column);
          if (wholeRule(column) == null) {
            own.removeIf(rule -> whole != null);
            other.rules(column).stream()
                .filter(rule -> own.stream().noneMatch(known -> known.path().equals(rule.path())))
                .toList()
                .forEach(own::add);
          }
        });
  }

  @Nullable String dateStep(String column) {
    DateGuess guess = dates.get(column);
    return guess == null || !isAlwaysThere(column) || !rules(column).isEmpty()
        ? null
        : guess.step(column);
  }
}
