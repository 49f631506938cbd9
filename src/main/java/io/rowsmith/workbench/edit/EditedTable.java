package io.rowsmith.workbench.edit;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.rowsmith.connect.envelope.RecordParts;
import io.rowsmith.expression.ColumnPath;
import io.rowsmith.pipeline.editing.Outline;
import io.rowsmith.pipeline.editing.RuleSite;
import io.rowsmith.rule.Effect;
import io.rowsmith.rule.Lineage;
import io.rowsmith.rule.Outcome;
import io.rowsmith.rule.Rule;
import io.rowsmith.workbench.check.Finding;
import io.rowsmith.workbench.explain.Survey;
import io.rowsmith.workbench.run.BoundRule;
import io.rowsmith.workbench.run.DryBinding;
import io.rowsmith.workbench.run.RecordView;
import io.rowsmith.workbench.run.Result;
import io.rowsmith.workbench.scan.ScanReport;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.connect.connector.ConnectRecord;
import org.jspecify.annotations.Nullable;

/** One table under one text: its written rules, its results, and which of those made which. */
public final class EditedTable {
  private static final int STUDIED_ROWS = 30;

  private final Trial trial;
  private final SampledTable sample;
  private final List<RuleSite> sites;
  private final Map<String, RuleSite> byId = new HashMap<>();

  /** The sites in {@code columns}, by their key and their column. */
  private final Map<List<String>, RuleSite> byColumn = new HashMap<>();

  private final List<RuleSite> patterns = new ArrayList<>();
  private @Nullable List<Result> results;

  /** The name is a topic or, for a table without a sample, that of its entry. */
  public EditedTable(Trial trial, String name) {
    this.trial = trial;
    this.sample = requireNonNullElse(trial.samples().table(name), new SampledTable(name));
    this.sites = trial.outline().sitesFor(sample.name());
    for (RuleSite site : sites) {
      byId.put(site.id(), site);
      if (site.isInColumns()) {
        String column = pathOf(site);
        if (column == null) {
          patterns.add(site);
        } else {
          byColumn.putIfAbsent(List.of(site.key(), column), site);
        }
      }
    }
  }

  /** The one column of a site in {@code columns}. Of several names, it is the sample's. */
  @Nullable String pathOf(RuleSite site) {
    List<String> names = Outline.sourcesOf(trial.outline().root().find(site.path().subList(0, 4)));
    return Outline.pathOf(
        names.stream()
            .filter(name -> names.size() > 1 && sample.columns().find(name).isPresent())
            .findFirst()
            .orElse(site.column()));
  }

  Trial trial() {
    return trial;
  }

  String topic() {
    return sample.name().topic();
  }

  SampledTable sample() {
    return sample;
  }

  List<RuleSite> sites() {
    return sites;
  }

  @Nullable RuleSite site(@Nullable String id) {
    return byId.get(id);
  }

  List<Result> results() {
    if (results == null) {
      results = trial.results(sample);
    }
    return results;
  }

  Result result(int row) {
    ConnectRecord<?> record = sample.record(row).record();
    return row < results().size() ? results().get(row) : trial.chain().apply(record);
  }

  static boolean hasRow(Result result) {
    ConnectRecord<?> output = result.output();
    return result.outcome() == Outcome.KEPT
        && output != null
        && RecordParts.of(output).images().newest() != null;
  }

  /** Empty unless a row came through. */
  static Map<String, @Nullable Object> rowOf(Result result) {
    return hasRow(result) ? RecordView.of(requireNonNull(result.output())).row() : new HashMap<>();
  }

  /** The rules as they are bound for the row that got furthest, and has met the most columns. */
  List<BoundRule> steps() {
    List<Result> all = results();
    if (all.isEmpty()) {
      return DryBinding.steps(DryBinding.of(trial.chain(), dryName()));
    }
    List<BoundRule> furthest = List.of();
    for (int i = all.size() - 1; i >= 0; i--) {
      List<BoundRule> steps = all.get(i).steps();
      // A delete may have only its key, and a plan of its own.
      if (hasRow(all.get(i)) && sample.record(i).view().after() != null) {
        return steps;
      }
      furthest = steps.size() > furthest.size() ? steps : furthest;
    }
    return furthest;
  }

  /** The first results that hold a row, which are enough to show the output's columns. */
  List<Result> studied() {
    return results().stream().filter(EditedTable::hasRow).limit(STUDIED_ROWS).toList();
  }

  /** The columns that look personal, and how they fare, as {@code scan} would report it. */
  List<ScanReport.PersonalColumn> personal() {
    Survey survey = new Survey();
    studied().forEach(survey::add);
    return ScanReport.of(sample.scan(), trial.chain(), survey).found();
  }

  /** One name that the table's rules match. An entry without a sample may list several. */
  private String dryName() {
    return sample.records().isEmpty()
        ? topic().split(",", -1)[0].strip()
        : sample.name().shortName();
  }

  /** What {@code check} finds in the file as a whole, and in the order of this table's rules. */
  List<Finding> findings() {
    return Finding.in(trial.chain(), List.of(dryName()));
  }

  /** Where the rule behind an effect is written, or null if it is the pipeline's own. */
  @Nullable String idOf(Effect effect, List<BoundRule> steps, Lineage lineage) {
    return idOf(
        effect.rule(),
        steps,
        Stream.concat(lineage.readBy(effect).sources().stream(), effect.sources().stream())
            .toList());
  }

  /** Why a record was not kept, without the place and the topic, which the page shows anyway. */
  static String reasonOf(Result result) {
    Rule rule = result.decider();
    String lead = rule == null ? "" : rule.label() + " on topic '" + result.input().topic() + "'";
    return rule != null && result.reason().startsWith(lead)
        ? rule.transform() + result.reason().substring(lead.length())
        : result.reason();
  }

  /** Where the rule that dropped or failed a record is written. */
  @Nullable String deciderOf(Result result) {
    Rule rule = result.decider();
    return rule == null
        ? null
        : idOf(
            rule,
            result.steps(),
            rule.step().reads().named().stream()
                .map(ColumnPath::toString)
                .filter(column -> result.reason().contains("'" + column + "'"))
                .toList());
  }

  /** Items of {@code columns} run as one rule, so the column tells which of them it was. */
  private @Nullable String idOf(Rule rule, List<BoundRule> steps, List<String> columns) {
    RuleSite first = byId.get(rule.location().path());
    if (first == null) {
      return steps.stream()
          .filter(step -> step.owns(rule))
          .map(step -> step.rule().location().path())
          .filter(byId::containsKey)
          .findFirst()
          .orElse(null);
    }
    if (!first.isInColumns()) {
      return first.id();
    }
    return Stream.concat(
            columns.stream()
                .flatMap(column -> Stream.ofNullable(byColumn.get(List.of(first.key(), column)))),
            patterns.stream()
                .filter(site -> site.key().equals(first.key()))
                .filter(site -> columns.stream().anyMatch(Outline.listOf(site.column())::mayReach)))
        .findFirst()
        .orElse(first)
        .id();
  }
}
