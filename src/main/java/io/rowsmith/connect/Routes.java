package io.rowsmith.connect;

import io.rowsmith.bind.MissedTable;
import io.rowsmith.bind.Program;
import io.rowsmith.connect.TombstoneTables.Certainty;
import io.rowsmith.connect.envelope.RecordKind;
import io.rowsmith.connect.envelope.SourceTable;
import io.rowsmith.connect.metrics.Observer;
import io.rowsmith.connect.schema.Memo;
import io.rowsmith.error.BindFault;
import io.rowsmith.plan.Plan;
import io.rowsmith.plan.RowFit;
import io.rowsmith.plan.TableListener;
import io.rowsmith.rule.Rule;
import io.rowsmith.rule.RuleTrait;
import io.rowsmith.rule.TableName;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.kafka.connect.connector.ConnectRecord;
import org.apache.kafka.connect.data.Struct;
import org.jspecify.annotations.Nullable;

/** Finds what happens to a record, which is worked out once for each table and schema. */
final class Routes {
  private static final int FEWEST_CACHED_PLANS = 1_000;
  private static final int REMEMBERED_TOPICS = 10_000;

  private final Program program;
  private final Observer observer;
  private final TombstoneTables tombstones = new TombstoneTables();
  private final Map<PlanKey.SameSchemas, Shortcut> byIdentity = new ConcurrentHashMap<>();
  private final Memo<PlanKey, TableRoute> byEquality;
  private final int cachedPlans;
  private final Memo<String, TopicHistory> histories = new Memo<>(REMEMBERED_TOPICS);

  /**
   * The last entry of each topic, by the hash of its name. It is read and written without a lock:
   * an entry is immutable, and is checked before it is used.
   */
  private final @Nullable Shortcut[] recent;

  /**
   * What happens to the records of one plan key.
   *
   * @param table null if no rule runs on them
   * @param missedRules those that would have given columns other names, and narrowly miss the table
   * @param refusal why they fail, if they all do
   * @param events what its tombstones are known by; null if it is no change with a key
   */
  record TableRoute(
      PlanKey planKey,
      TableName name,
      RecordKind kind,
      List<Rule> rules,
      List<Rule> missedRules,
      TableListener listener,
      @Nullable BoundTable table,
      @Nullable String refusal,
      TombstoneTables.@Nullable Events events) {}

  /** A route, with the very schemas that last led to it. */
  private record Shortcut(PlanKey planKey, TableRoute route, boolean tableMayVary) {
    /** Whether the schemas alone show that the record goes this way, but for its table's name. */
    @SuppressWarnings("ReferenceEquality")
    boolean fits(ConnectRecord<?> record) {
      return record.value() instanceof Struct value
          && value.schema() == planKey.value()
          && (record.key() instanceof Struct key
              ? planKey.hasKey() && key.schema() == planKey.key()
              : record.key() == null && !planKey.hasKey() && record.keySchema() == planKey.key())
          && planKey.topic().equals(record.topic())
          && planKey.provenance().isSame(TracedRecord.of(record))
          && (!tableMayVary || planKey.source().equals(SourceTable.of(value.schema(), value)));
    }
  }

  Routes(Program program, Observer observer) {
    this.program = program;
    this.observer = observer;
    // A plan takes about 20 KB. A listed table needs one for its changes and one for tombstones.
    this.cachedPlans = Math.max(FEWEST_CACHED_PLANS, 2 * program.outline().size());
    this.byEquality = new Memo<>(cachedPlans);
    this.recent = new Shortcut[4 * Integer.highestOneBit(cachedPlans)];
  }

  TableRoute of(ConnectRecord<?> record) {
    // A tombstone has a slot of its own, since it follows each delete.
    int slot =
        (Objects.hashCode(record.topic()) ^ (record.value() == null ? -1 : 0))
            & (recent.length - 1);
    Shortcut entry = recent[slot];
    if (entry == null || !entry.fits(record)) {
      PlanKey planKey = PlanKey.of(record);
      if (record.value() == null && planKey.value() == null) {
        planKey = tombstones.identify(planKey, record.key());
      }
      if (entry == null || !entry.planKey().isSame(planKey)) {
        entry = lookUp(planKey);
        recent[slot] = entry;
      }
    }
    TableRoute route = entry.route();
    if (route.events() != null) {
      route.events().note(entry.planKey(), record);
    }
    return route;
  }

  private Shortcut lookUp(PlanKey planKey) {
    PlanKey.SameSchemas identity = new PlanKey.SameSchemas(planKey);
    Shortcut entry = byIdentity.get(identity);
    if (entry == null) {
      entry =
          new Shortcut(
              planKey, byEquality.get(planKey, this::bind), SourceTable.mayVary(planKey.value()));
      if (byIdentity.size() >= 2 * cachedPlans) {
        byIdentity.clear();
      }
      byIdentity.put(identity, entry);
    }
    return entry;
  }

  private TableRoute bind(PlanKey planKey) {
    TableName name = planKey.table();
    List<Rule> rules = program.rulesFor(name);
    TableListener listener = observer.listener(planKey.topic());
    RecordKind kind = RecordKind.ROW;
    String refusal;
    try {
      kind = planKey.resolvedKind();
      refusal = planKey.certainty() == Certainty.SURE ? null : doubt(planKey, name);
    } catch (BindFault noRow) {
      refusal = rules.isEmpty() ? null : noRow.getMessage();
    }
    boolean holdsRows = refusal == null && kind != RecordKind.CONTROL;
    if (holdsRows && rules.stream().allMatch(rule -> rule.step() instanceof MissedTable)) {
      listener.hasNoRules(name);
    }
    TopicHistory history =
        histories.get(planKey.topic(), first -> new TopicHistory(RowFit.UNKNOWN));
    return new TableRoute(
        planKey,
        name,
        kind,
        rules,
        holdsRows ? missedRules(name) : List.of(),
        listener,
        holdsRows && !rules.isEmpty() ? new BoundTable(planKey, rules, listener, history) : null,
        refusal,
        holdsRows && planKey.hasKey() && !planKey.isTombstone() ? tombstones.see(planKey) : null);
  }

  private List<Rule> missedRules(TableName name) {
    return program.passedOver(name).stream()
        .filter(
            rule ->
                rule.is(RuleTrait.SPREADS)
                    || rule.parts().stream().anyMatch(part -> part.is(RuleTrait.ONLY_RENAMES)))
        .filter(rule -> rule.commonOptions().tables().nearMiss(name) != null)
        .toList();
  }

  /** Why a tombstone of an uncertain table cannot pass, or null if no rule would change its key. */
  private @Nullable String doubt(PlanKey tombstone, TableName name) {
    for (Rule rule : program.passedOver(name)) {
      if (tombstone.certainty() == Certainty.NONE
          || !rule.step().hides().isEmpty()
          || rule.commonOptions().tables().nearMiss(name) != null) {
        Plan plan = tombstone.plan(List.of(rule));
        if (plan.keyStorage() != null
            || plan.summary().failure() != null
            || rule.is(RuleTrait.ROUTES)
            || rule.is(RuleTrait.SOFTENS_DELETES)) {
          return "a tombstone does not say which table it is from, and "
              + rule.label()
              + (rule.delivers() ? " decides what becomes of the tombstones" : " changes the keys")
              + " of some tables. Put this transform ahead of any router, or add '"
              + name.topic()
              + "' to 'tables' if that rule is for this topic and '!"
              + name.topic()
              + "' if it is not";
        }
      }
    }
    return null;
  }
}
