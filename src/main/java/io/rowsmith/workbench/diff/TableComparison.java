package io.rowsmith.workbench.diff;

import static io.rowsmith.workbench.diff.Remedy.CHECK_BY_HAND;
import static io.rowsmith.workbench.diff.Remedy.DELETE_ROWS;
import static io.rowsmith.workbench.diff.Remedy.DROP_TABLE;
import static io.rowsmith.workbench.diff.Remedy.FIX_RULES;
import static io.rowsmith.workbench.diff.Remedy.FOLLOW_TOPIC;
import static io.rowsmith.workbench.diff.Remedy.NEW_SNAPSHOT;
import static io.rowsmith.workbench.diff.Remedy.NEW_TOPIC;
import static io.rowsmith.workbench.diff.Remedy.RECREATE_TABLE;
import static java.util.stream.Collectors.joining;

import io.rowsmith.rule.Effect;
import io.rowsmith.rule.Rule;
import io.rowsmith.rule.RuleTrait;
import io.rowsmith.rule.StepDescription;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;

/** Compares what two configurations send of one table. */
final class TableComparison {
  private final TableOutput older;
  private final TableOutput newer;
  private final TableTrial sample;
  private final List<SinkChange> changes = new ArrayList<>();

  /** The sample is empty for a table that none showed. */
  TableComparison(TableOutput older, TableOutput newer, TableTrial sample) {
    this.older = older;
    this.newer = newer;
    this.sample = sample;
  }

  List<SinkChange> changes() {
    if (sample.newError != null) {
      add("A record of the sample now fails. " + sample.newError, FIX_RULES);
    }
    if (!arrives(older) || !arrives(newer)) {
      wholeTable();
      return changes;
    }
    ColumnComparison columns = new ColumnComparison(older, newer, sample.changedColumns);
    boolean moves = !older.map().destination().equals(newer.map().destination());
    if (moves) {
      add(
          "The topic changes from '%s' to '%s', which holds no older rows."
              .formatted(older.map().destination(), newer.map().destination()),
          FOLLOW_TOPIC,
          NEW_SNAPSHOT);
    }
    Remedy freshStart = moves ? RECREATE_TABLE : NEW_TOPIC;
    key(columns, freshStart);
    if (older.has(RuleTrait.UNWRAPS) != newer.has(RuleTrait.UNWRAPS)) {
      add(
          newer.has(RuleTrait.UNWRAPS)
              ? "Records become plain rows, where the sink has read change events."
              : "Records become change events, where the sink has read plain rows.",
          moves ? FOLLOW_TOPIC : NEW_TOPIC,
          NEW_SNAPSHOT);
    }
    rows();
    deletes();
    changes.addAll(columns.changes());
    if (!newer.map().sampled() && !byType(older).equals(byType(newer))) {
      add(
          "The rules that select columns by type differ, and only a sample can show which columns those are.",
          CHECK_BY_HAND);
    }
    return changes;
  }

  private static boolean arrives(TableOutput table) {
    return !table.has(RuleTrait.DROPS_UNLISTED_TABLE)
        && !table.has(RuleTrait.REFUSES_UNLISTED_TABLE);
  }

  private void wholeTable() {
    if (arrives(newer)) {
      add("The table is new to the sink, which lacks its older rows.", NEW_SNAPSHOT);
    } else if (newer.has(RuleTrait.REFUSES_UNLISTED_TABLE)) {
      if (!older.has(RuleTrait.REFUSES_UNLISTED_TABLE) && sample.newError == null) {
        add(
            "Its records now stop the connector, because no entry lists it. Make sure that the connector does not capture it.",
            CHECK_BY_HAND);
      }
    } else if (arrives(older)) {
      add("Its records are now dropped, so its copy goes stale.", DROP_TABLE);
    }
  }

  private void key(ColumnComparison columns, Remedy freshStart) {
    Set<String> old = older.map().key();
    Set<String> now = newer.map().key();
    List<String> altered = now.stream().filter(columns::alters).toList();
    String how;
    if (!List.copyOf(old).equals(List.copyOf(now))) {
      how = "The key changes from " + names(old) + " to " + names(now);
    } else if (!altered.isEmpty()) {
      how = "The key changes with " + names(altered);
    } else if (sample.keyChanges || !keyFacts(older).equals(keyFacts(newer))) {
      how = "The key is written another way";
    } else {
      return;
    }
    add(
        how + ", so a new record would not replace the older ones of its row.",
        freshStart,
        NEW_SNAPSHOT);
  }

  /** How the rules that make a new key say that they write it, where no sample can show that. */
  private List<Object> keyFacts(TableOutput table) {
    return !table.map().sampled()
        ? table.rules(RuleTrait.REKEYS).stream()
            .<Object>map(rule -> rule.step().rowFacts())
            .toList()
        : List.of();
  }

  private static String names(Collection<String> key) {
    return key.isEmpty()
        ? "the source's own"
        : key.contains("")
            ? "a single value"
            : key.stream().map(name -> "'" + name + "'").collect(joining(", "));
  }

  private void rows() {
    Set<String> old = older.conditions(true);
    Set<String> now = newer.conditions(true);
    if (!old.containsAll(now)) {
      add(
          "Only rows where "
              + String.join(" and ", now)
              + " are kept now. Rows that do not match stay in the warehouse, and no snapshot removes them.",
          DELETE_ROWS);
    }
    if (!now.containsAll(old)) {
      add(
          "Rows need no longer match "
              + String.join(" and ", old)
              + ". Those that it kept out are missing from the warehouse.",
          NEW_SNAPSHOT);
    }
    if (!older.conditions(false).equals(newer.conditions(false))) {
      add("Other changes are passed on from now on, because event.where differs.");
    } else if (old.equals(now)) {
      if (sample.losesRows) {
        add("Some rows of the sample no longer arrive. They stay in the warehouse.", DELETE_ROWS);
      }
      if (sample.gainsRows) {
        add("Some rows of the sample arrive that did not before.", NEW_SNAPSHOT);
      }
    }
  }

  private void deletes() {
    boolean wereSoft = older.has(RuleTrait.SOFTENS_DELETES);
    if (newer.has(RuleTrait.SOFTENS_DELETES) && !wereSoft) {
      add("A delete now flags its row. Rows that were deleted earlier do not come back.");
    } else if (wereSoft && !newer.has(RuleTrait.SOFTENS_DELETES)) {
      add(
          "A delete now removes its row. Rows that are flagged as deleted stay in the warehouse, and would look alive without the flag.",
          DELETE_ROWS);
    }
  }

  private static List<Object> byType(TableOutput table) {
    List<Object> methods = new ArrayList<>();
    for (Rule rule : table.map().rules()) {
      StepDescription step = rule.step();
      if (step.reads().selectsByType()) {
        String how =
            step.how(new Effect(rule, Effect.Action.CHANGE, List.of(step.reads().text()), ""));
        methods.add(
            List.of(
                rule.kind(),
                step.subject(),
                Recipe.method(rule, how),
                Recipe.meaning(rule, List.of())));
      }
    }
    return methods;
  }

  private void add(String text, Remedy... remedies) {
    changes.add(SinkChange.ofTable(text, remedies));
  }
}
