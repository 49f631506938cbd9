package io.rowsmith.workbench.run;

import io.rowsmith.rule.Rule;
import java.util.List;

/** One rule of the configuration, with the counts of what it has done so far. */
public final class WrittenRule {
  private final String name;
  private final String tables;
  private final Rule rule;
  private final Counts counts = new Counts();

  WrittenRule(String name, String tables, Rule rule) {
    this.name = name;
    this.tables = tables;
    this.rule = rule;
  }

  /** The transform's alias or, in a pipeline, the rule's place in the file. */
  public String name() {
    return name;
  }

  /** The globs of the tables that it is for. */
  public String tables() {
    return tables;
  }

  public Rule rule() {
    return rule;
  }

  public Counts counts() {
    return counts;
  }

  /** The rules that do the work: this one or its entries. */
  public List<Rule> parts() {
    return rule.parts();
  }

  /** The name of one of its parts. */
  public String name(Rule part) {
    return rule.step().entries().isEmpty() ? name : name + ", " + part.name();
  }
}
