package io.rowsmith.bind;

import io.rowsmith.rule.ColumnList;
import io.rowsmith.rule.Rule;
import io.rowsmith.rule.TableGlobs;
import io.rowsmith.rule.TableName;
import java.util.List;

/** All that one transform does: the rules for each table, in order. */
public interface Program extends AutoCloseable {
  List<Rule> rulesFor(TableName table);

  /**
   * The rules that do not apply to a table but would under another name, unless the configuration
   * shows that it knows the table by this one.
   */
  List<Rule> passedOver(TableName table);

  /**
   * Rules as they were written.
   *
   * @param tables the globs that they stand under, as the {@code tables} option spells them
   * @param globs the same, parsed
   */
  record Section(String tables, TableGlobs globs, List<Rule> rules) {}

  /** Every rule, whether or not any table has met it. */
  List<Section> outline();

  /** The rules of the outline that one from {@link #rulesFor} carries out. */
  default List<Rule> writtenAs(Rule running) {
    return List.of(running);
  }

  /**
   * The rules of the outline that are set for a table, of which a closer setting overrides others.
   */
  default List<Rule> settingsFor(TableName table) {
    return List.of();
  }

  /** The source columns of a table that someone has found fit to go out readable. */
  default List<ColumnList> reviewed(TableName table) {
    return List.of();
  }

  @Override
  void close();

  /** A program of one rule. */
  static Program of(Rule rule) {
    return new Program() {
      @Override
      public List<Rule> rulesFor(TableName table) {
        TableGlobs globs = rule.commonOptions().tables();
        return globs.matches(table)
            ? List.of(rule)
            : MissedTable.guards(table, globs, List.of(rule), List.of(), glob -> false);
      }

      @Override
      public List<Rule> passedOver(TableName table) {
        return rule.commonOptions().tables().passesOver(table) ? List.of(rule) : List.of();
      }

      @Override
      public List<Section> outline() {
        return List.of(new Section("*", TableGlobs.ALL, List.of(rule)));
      }

      @Override
      public void close() {
        Step.of(rule).close();
      }
    };
  }
}
