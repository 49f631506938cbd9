package io.rowsmith.plan;

import io.rowsmith.function.Notice;
import io.rowsmith.rule.Outcome;
import io.rowsmith.rule.Rule;
import io.rowsmith.rule.RuleFailure;
import io.rowsmith.rule.TableName;
import org.jspecify.annotations.Nullable;

/** Hears what a transform does to the records of one topic. Any thread may call it. */
public interface TableListener {
  /** Hears nothing. */
  TableListener UNHEARD = new TableListener() {};

  default void bound(Plan plan) {}

  /** Tells of a table whose records pass untouched. */
  default void hasNoRules(TableName table) {}

  /** The rule is the one that decided the outcome, if one did. */
  default void outcome(Outcome outcome, @Nullable Rule rule) {}

  /** Tells of a source column that is dropped because a pipeline does not list it. */
  default void unlisted(Rule rule, String column) {}

  default void notice(Notice notice, Rule rule, String column) {}

  /** Tells of the {@code keys} option that would fix the columns that FlattenJson has inferred. */
  default void inferred(Rule rule, String column, String keys) {}

  /** Tells why a record fails, just before the transform throws. */
  default void failed(RuleFailure failure) {}
}
