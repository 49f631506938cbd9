package io.rowsmith.connect;

import static io.rowsmith.connect.schema.Containers.member;
import static java.util.Objects.requireNonNull;

import io.rowsmith.bind.Program;
import io.rowsmith.bind.Step;
import io.rowsmith.bind.TableEditor;
import io.rowsmith.connect.RejectedRecord.History;
import io.rowsmith.connect.TombstoneTables.Certainty;
import io.rowsmith.connect.document.ShownDocuments;
import io.rowsmith.connect.envelope.RecordParts;
import io.rowsmith.connect.schema.Containers;
import io.rowsmith.connect.schema.Memo;
import io.rowsmith.connect.schema.SchemaVariants;
import io.rowsmith.error.Fault;
import io.rowsmith.expression.ColumnPath;
import io.rowsmith.plan.Plan;
import io.rowsmith.plan.RowFit;
import io.rowsmith.plan.TableListener;
import io.rowsmith.rule.ColumnList;
import io.rowsmith.rule.CommonOptions;
import io.rowsmith.rule.Rule;
import io.rowsmith.rule.RuleFailure;
import io.rowsmith.rule.RuleTrait;
import io.rowsmith.rule.TableName;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.header.Header;
import org.apache.kafka.connect.source.SourceRecord;
import org.jspecify.annotations.Nullable;

/**
 * Takes out of a rejected record what this transform hides. The row stays as it reached the
 * transform that rejected it, less the hidden columns, and the key is changed as a tombstone's is.
 */
final class Rejections {
  private final Program program;
  private final Memo<List<Object>, Plan.Summary> summaries = new Memo<>();
  private final Memo<List<Object>, BoundTable> tables = new Memo<>();
  private final Memo<Schema, SchemaVariants> variants = new Memo<>();
  private final Memo<TableName, TableRules> rulesByTable = new Memo<>();

  private record TableRules(List<Rule> own, List<Rule> doubtful) {}

  Rejections(Program program) {
    this.program = program;
  }

  SourceRecord reject(SourceRecord record, Routes.TableRoute route, RuleFailure failure) {
    History history = new History(failure, route.planKey(), List.of(), false);
    return conceal(
            new RejectedRecord(keepingNulls(record, failure.rule()), history),
            route.rules(),
            List.of())
        .explained();
  }

  /** The record with a value whose schema has no default that a converter could write over NULL. */
  private SourceRecord keepingNulls(SourceRecord record, Rule rejecting) {
    if (!(record.value() instanceof Struct value)
        || rejecting.commonOptions().columnDefaults() == CommonOptions.ColumnDefaults.KEEP) {
      return record;
    }
    SchemaVariants.Variant exact =
        variants
            .get(
                value.schema(),
                schema -> new SchemaVariants(schema, CommonOptions.ColumnDefaults.DROP, Set.of()))
            .get(Set.of(), Set.of());
    return record.newRecord(
        record.topic(),
        null,
        record.keySchema(),
        record.key(),
        exact.schema(),
        exact.of(value),
        record.timestamp());
  }

  /** For a record that an earlier transform rejected. */
  SourceRecord passOn(RejectedRecord record) {
    TableRules rules = rulesByTable.get(record.history().planKey().table(), this::rulesOf);
    return conceal(record, rules.own(), rules.doubtful());
  }

  private TableRules rulesOf(TableName table) {
    // No router has renamed this record's topic, so a rule for the routed name would miss it.
    return new TableRules(
        program.rulesFor(table),
        program.passedOver(table).stream()
            .filter(rule -> rule.commonOptions().tables().mayNameRouted(table))
            .toList());
  }

  private RejectedRecord conceal(RejectedRecord record, List<Rule> own, List<Rule> doubtful) {
    History earlier = record.history();
    if (earlier.isRaw() || (own.isEmpty() && doubtful.isEmpty())) {
      return record;
    }
    List<Rule> all = Stream.concat(earlier.rules().stream(), own.stream()).toList();
    Plan.Summary plan = summary(earlier.planKey(), all);
    HiddenColumns hidden =
        new HiddenColumns(
            plan,
            Stream.concat(own.stream(), doubtful.stream()).toList(),
            doubtful,
            earlier.metOthers() ? summary(earlier.planKey(), earlier.rules()) : null);
    Map<String, List<Object>> removed = columns(record);
    removed.entrySet().removeIf(column -> !hidden.includes(column.getKey(), column.getValue()));
    SourceRecord row =
        removed.isEmpty() && !plan.hidesAnything() && !plan.filters()
            ? record
            : without(record, List.copyOf(removed.keySet()), earlier.failure().rule());
    SourceRecord keyed =
        hidden.showsIn(record.key(), removed) ? null : asTombstone(row, earlier.planKey(), own);
    return new RejectedRecord(
        new SourceRecord(
            record.sourcePartition(),
            record.sourceOffset(),
            record.topic(),
            null,
            keyed == null ? null : keyed.keySchema(),
            keyed == null ? null : keyed.key(),
            row.valueSchema(),
            row.value(),
            record.timestamp(),
            keyed == null ? RejectedRecord.explanation(record) : keyed.headers()),
        new History(earlier.failure(), earlier.planKey(), all, earlier.metOthers()));
  }

  private Plan.Summary summary(PlanKey planKey, List<Rule> rules) {
    return summaries.get(List.of(planKey, rules), first -> planKey.plan(rules).summary());
  }

  /** The values of each top-level column, in all of the record's images. */
  private static Map<String, List<Object>> columns(SourceRecord record) {
    Map<String, List<Object>> columns = new TreeMap<>();
    List<Object> images = new ArrayList<>(RecordParts.of(record).images().list());
    images.add(ShownDocuments.changedFields(record.value()));
    for (Object image : images) {
      for (String name : Containers.names(image)) {
        List<Object> values = columns.computeIfAbsent(name, first -> new ArrayList<>());
        Optional.ofNullable(member(image, name)).ifPresent(values::add);
      }
    }
    return columns;
  }

  /** The record without these columns, any copy of them, or the statement that spells out rows. */
  private SourceRecord without(SourceRecord record, List<String> names, Rule rejecting) {
    ColumnList columns = ColumnList.of(names.stream().map(ColumnPath::exactly).toList());
    SourceRecord plain = copy(record, record.topic(), true, record.headers());
    PlanKey planKey = PlanKey.of(plain);
    try {
      BoundTable table =
          tables.get(
              List.of(planKey, names),
              first -> bind(planKey, List.of(rejecting.concealing(new Withhold(columns)))));
      return requireNonNull(table.apply(plain));
    } catch (RuleFailure | Fault noRow) {
      return copy(record, record.topic(), false, RejectedRecord.explanation(record));
    }
  }

  /** The key and headers that a tombstone would get, or null if it would fail or be dropped. */
  private @Nullable SourceRecord asTombstone(SourceRecord record, PlanKey origin, List<Rule> all) {
    List<Rule> rules = all.stream().filter(rule -> !rule.delivers()).toList();
    if (rules.isEmpty()) {
      return record;
    }
    SourceRecord tombstone = copy(record, origin.topic(), false, record.headers());
    PlanKey planKey = PlanKey.of(tombstone).ofTombstone(origin.source(), Certainty.SURE);
    try {
      return tables.get(List.of(planKey, rules), first -> bind(planKey, rules)).apply(tombstone);
    } catch (RuleFailure | Fault badKey) {
      return null;
    }
  }

  private static BoundTable bind(PlanKey planKey, List<Rule> rules) {
    return new BoundTable(planKey, rules, TableListener.UNHEARD, new TopicHistory(RowFit.FITS));
  }

  private static SourceRecord copy(
      SourceRecord record, String topic, boolean withValue, Iterable<Header> headers) {
    return new SourceRecord(
        null,
        null,
        topic,
        null,
        record.keySchema(),
        record.key(),
        withValue ? record.valueSchema() : null,
        withValue ? record.value() : null,
        record.timestamp(),
        headers);
  }

  private record Withhold(ColumnList hides) implements Step {
    @Override
    public String kind() {
      return "Drop";
    }

    @Override
    public Set<RuleTrait> traits() {
      return Set.of(RuleTrait.WITHHOLDS_STATEMENTS);
    }

    @Override
    public void bind(TableEditor editor) {
      editor.drop(hides);
    }
  }
}
