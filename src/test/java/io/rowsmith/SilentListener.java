package io.rowsmith;

import io.rowsmith.function.Notice;
import io.rowsmith.plan.Plan;
import io.rowsmith.plan.TableListener;
import io.rowsmith.rule.Outcome;
import io.rowsmith.rule.Rule;

/** Publishes and logs nothing. A test overrides what it wants to hear. */
public class SilentListener implements TableListener {
  @Override
  public void bound(Plan plan) {}

  @Override
  public void outcome(Outcome outcome, Rule rule) {}

  @Override
  public void notice(Notice notice, Rule rule, String column) {}

  @Override
  public void inferred(Rule rule, String column, String keys) {}
}
