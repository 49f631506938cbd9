package io.rowsmith.workbench.explain;

import io.rowsmith.rule.Effect;
import io.rowsmith.rule.Rule;
import io.rowsmith.rule.RuleTrait;
import io.rowsmith.transforms.Pipeline;
import io.rowsmith.workbench.config.Configuration;
import io.rowsmith.workbench.config.TransformConfig;
import io.rowsmith.workbench.run.BoundRule;
import io.rowsmith.workbench.run.Chain;
import io.rowsmith.workbench.run.DryBinding;
import io.rowsmith.workbench.run.Result;
import io.rowsmith.workbench.run.RunningTransform;
import io.rowsmith.workbench.suite.CaseResult;
import io.rowsmith.workbench.suite.Coverage;
import io.rowsmith.workbench.suite.TestCase;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.kafka.connect.source.SourceRecord;

/** The migration specification: what a configuration does, written for review and sign-off. */
public final class Specification {
  private final Chain chain;
  private final Configuration configuration;
  private final List<SurveyedTable> tables;
  private final Markdown out;

  private Specification(Chain chain, Survey survey) {
    this.chain = chain;
    this.configuration = chain.configuration();
    this.tables = survey.tables(chain);
    this.out = new Markdown(configuration.placeholders()::conceal);
  }

  /** The document as Markdown. The same configuration, sample and tests give the same text. */
  public static String write(
      Chain chain, Survey survey, List<CaseResult> verdicts, Coverage coverage) {
    Specification specification = new Specification(chain, survey);
    Markdown out = specification.out;
    RuleSections rules = new RuleSections(out, chain);
    specification.title();
    specification.counts();
    out.heading(2, "Tables");
    Overview overview =
        new Overview(out, specification.tables.stream().map(ColumnMap::of).toList());
    overview.tables();
    overview.maps().forEach(map -> new TableSection(out, map).write());
    specification.unlistedTables();
    overview.columns();
    rules.lookups();
    rules.nulls();
    rules.cleansing();
    rules.scripts();
    specification.order();
    specification.tests(verdicts, coverage);
    new DeploymentNotes(out, chain).write();
    out.heading(2, "Sign-off");
    out.table(
        List.of("Role", "Name", "Date"),
        Stream.of("Data owner", "Reviewer", "Deployer")
            .map(role -> List.of(role, "", ""))
            .toList());
    return out.toString();
  }

  private void title() {
    String file = String.valueOf(configuration.file().path().getFileName());
    String connector = configuration.get("connector.class");
    out.heading(
        1,
        "Migration specification: "
            + out.text(configuration.get("name").isEmpty() ? file : configuration.get("name")));
    String version = new Pipeline<SourceRecord>().version();
    String kind = configuration.isSink() ? "sink" : "source";
    String owner =
        connector.isEmpty() ? "" : ", for the " + kind + " connector " + out.code(connector);
    out.paragraph("Written by Rowsmith " + version + " from " + out.code(file) + owner + ".");
  }

  private void counts() {
    Map<String, Long> rules = new LinkedHashMap<>();
    for (RunningTransform transform : chain.transforms()) {
      if (transform.config().type() == null) {
        rules.merge(transform.config().simpleName(), 1L, Long::sum);
      }
      transform.parts().forEach(part -> rules.merge(part.kind(), 1L, Long::sum));
    }
    Map<String, Set<List<String>>> columns = new HashMap<>();
    for (SurveyedTable table : tables) {
      for (BoundRule step : table.steps()) {
        for (Effect effect : step.effects()) {
          if (effect.action() != Effect.Action.DROP || effect.rule().is(RuleTrait.ONLY_DROPS)) {
            for (String column :
                effect.target().isEmpty() ? effect.sources() : List.of(effect.target())) {
              columns
                  .computeIfAbsent(effect.rule().kind(), kind -> new HashSet<>())
                  .add(List.of(table.name(), column));
            }
          }
        }
      }
    }
    out.heading(2, "Transformations by kind");
    List<List<String>> rows = new ArrayList<>();
    rules.forEach(
        (kind, count) -> {
          int touched = columns.getOrDefault(kind, Set.of()).size();
          rows.add(
              List.of(
                  out.text(kind), count.toString(), touched == 0 ? "" : Integer.toString(touched)));
        });
    out.table(List.of("Kind", "Rules", "Columns"), rows);
  }

  private void unlistedTables() {
    List<Rule> others = DryBinding.ofOtherTables(chain).stream().map(BoundRule::rule).toList();
    if (others.stream().anyMatch(rule -> rule.is(RuleTrait.DROPS_UNLISTED_TABLE))) {
      out.paragraph("Records of any other table are dropped.");
    } else if (others.stream().anyMatch(rule -> rule.is(RuleTrait.REFUSES_UNLISTED_TABLE))) {
      out.paragraph("Records of any other table fail.");
    } else if (!chain.tables().contains("*")) {
      out.paragraph("No Rowsmith rule applies to any other table.");
    } else if (tables.stream().noneMatch(table -> table.name().equals("*"))) {
      out.paragraph("Rules that name no table apply to every other table too.");
    }
  }

  private void order() {
    Map<List<String>, List<String>> flows = new LinkedHashMap<>();
    for (SurveyedTable table : tables) {
      List<String> labels = new ArrayList<>();
      for (Result.Pass pass : table.passes()) {
        TransformConfig config = pass.transform().config();
        TransformConfig predicate = config.predicate();
        String when =
            predicate == null ? "" : (config.negate() ? ", unless " : ", if ") + predicate.title();
        if (config.type() == null) {
          labels.add(config.title() + when);
        }
        for (BoundRule step : pass.steps()) {
          labels.add(step.nameOr(config.title()) + when);
        }
      }

      flows.computeIfAbsent(labels, flow -> new ArrayList<>()).add(table.name());
    }
    if (flows.isEmpty()) {
      flows.put(
          configuration.transforms().stream().map(TransformConfig::title).toList(), List.of());
    }
    out.heading(2, "Order of steps");
    flows.forEach(
        (labels, names) -> {
          if (flows.size() > 1) {
            out.paragraph("For " + out.codes(names) + ":");
          }
          out.flowchart(
              Stream.of(List.of("Source"), labels, List.of("Destination"))
                  .flatMap(List::stream)
                  .toList());
        });
    out.list(
        configuration.transforms().stream()
            .flatMap(
                config -> Stream.concat(Stream.of(config), Stream.ofNullable(config.predicate())))
            .filter(config -> config.type() == null)
            .map(this::foreign)
            .distinct()
            .toList());
  }

  /** Only Kafka's own options are known to hold no secret. */
  private String foreign(TransformConfig config) {
    boolean known = config.className().startsWith("org.apache.kafka.connect.transforms.");
    List<String> options =
        config.options().entrySet().stream()
            .map(option -> option.getKey() + (known ? "=" + option.getValue() : ""))
            .toList();
    return out.text(config.alias())
        + " is "
        + out.code(config.className())
        + (options.isEmpty()
            ? "."
            : (known ? ", with " : ", with values for ") + out.codes(options) + ".");
  }

  private void tests(List<CaseResult> verdicts, Coverage coverage) {
    out.heading(2, "Test cases");
    out.table(
        List.of("Case", "Category", "Input", "Expected", "Result"),
        verdicts.stream()
            .map(
                verdict -> {
                  TestCase one = verdict.testCase();
                  return List.of(
                      out.text(one.name()),
                      one.category() == null ? "" : one.category().words(),
                      out.code(one.input().describe()),
                      out.code(one.expectation().describe()),
                      verdict.passed() ? "Passed" : "**Failed**");
                })
            .toList());
    if (!coverage.gaps().isEmpty()) {
      out.paragraph("These rules lack a category of case:");
      out.list(
          coverage.gaps().entrySet().stream()
              .map(gap -> out.text(gap.getKey()) + ": " + gap.getValue())
              .toList());
    }
  }
}
