package io.rowsmith.workbench.run;

import io.rowsmith.bind.Program;
import io.rowsmith.rule.Placement;
import io.rowsmith.rule.Rule;
import io.rowsmith.rule.TableGlobs;
import io.rowsmith.text.Wildcards;
import io.rowsmith.workbench.config.TransformConfig;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The rules of one transform as they are written, under the names that reports give them. */
final class WrittenRules {
  private final TransformConfig config;
  private final boolean alone;
  private final List<WrittenRule> all = new ArrayList<>();
  private final IdentityHashMap<Rule, WrittenRule> byRule = new IdentityHashMap<>();
  private final List<TableGlobs> tables = new ArrayList<>();

  /** Short names that several rules would have, as in a pipeline that is written on one line. */
  private final Set<String> ambiguous = new HashSet<>();

  /** A transform that is alone in its chain needs no alias in its rules' names. */
  WrittenRules(TransformConfig config, boolean alone) {
    this.config = config;
    this.alone = alone;
  }

  void add(List<Program.Section> outline) {
    Set<String> seen = new HashSet<>();
    outline.stream()
        .flatMap(section -> section.rules().stream())
        .map(Rule::shortName)
        .filter(name -> !seen.add(name))
        .forEach(ambiguous::add);
    for (Program.Section section : outline) {
      for (Rule rule : section.rules()) {
        TableGlobs own = rule.commonOptions().tables();
        boolean hasOwn = !own.equals(TableGlobs.ALL);
        WrittenRule written =
            new WrittenRule(name(rule), hasOwn ? own.text() : section.tables(), rule);
        all.add(written);
        byRule.put(rule, written);
        tables.add(hasOwn ? own : section.globs());
      }
    }
    outline.stream()
        .filter(section -> section.rules().isEmpty())
        .forEach(empty -> tables.add(empty.globs()));
  }

  String name(Rule rule) {
    if (rule.placement() instanceof Placement.Alone) {
      return config.title();
    }
    if (rule.placement() instanceof Placement.InMapping) {
      return rule.label();
    }
    return (alone ? "" : config.alias() + ": ")
        + (ambiguous.contains(rule.shortName()) ? rule.name() : rule.shortName());
  }

  List<WrittenRule> all() {
    return all;
  }

  /** Leaves out any rule that the program has made up itself. */
  List<WrittenRule> of(List<Rule> rules) {
    return rules.stream().flatMap(rule -> Stream.ofNullable(byRule.get(rule))).toList();
  }

  /** The globs of the rules, and of the entries that list tables and give them no rule. */
  Stream<String> globs() {
    return tables.stream()
        .flatMap(
            globs ->
                globs.equals(TableGlobs.ALL)
                    ? Stream.of("*")
                    : globs.included().stream().map(Wildcards::pattern));
  }
}
