package io.rowsmith.connect;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.rowsmith.bind.MissedTable;
import io.rowsmith.bind.Program;
import io.rowsmith.connect.TombstoneTables.Certainty;
import io.rowsmith.connect.envelope.ControlRecords;
import io.rowsmith.connect.envelope.RecordKind;
import io.rowsmith.connect.envelope.StructEnvelope;
import io.rowsmith.connect.metrics.Observer;
import io.rowsmith.connect.schema.TableDefaults;
import io.rowsmith.error.BindFault;
import io.rowsmith.plan.Plan;
import io.rowsmith.plan.TableListener;
import io.rowsmith.rule.Rule;
import io.rowsmith.rule.TableName;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.kafka.connect.connector.ConnectRecord;
import org.apache.kafka.connect.data.Schema;
import org.jspecify.annotations.Nullable;

/** Finds what happens to a record, which is worked out once for each table and schema. */
final class Routes {
  private static final int CACHED_PLANS = 10_000;

  private final Program program;
  private final Observer observer;
  private final TombstoneTables tombstones = new TombstoneTables();
  private final Map<PlanKey.Identity, Entry> byIdentity = new ConcurrentHashMap<>();
  private final Cache<PlanKey, Route> byEquality =
      Caffeine.newBuilder().maximumSize(CACHED_PLANS).executor(Runnable::run).build();

  private final Cache<String, TableDefaults> defaults =
      Caffeine.newBuilder().maximumSize(CACHED_PLANS).executor(Runnable::run).build();

  /** Read and written without a lock: an entry is immutable, and any thread's will do. */
  private @Nullable Entry last;

  /**
   * What happens to the records of one signature.
   *
   * @param table null if no rule runs on them
   * @param refusal why they fail, if they all do
   * @param events what its tombstones are known by; null if it is no change with a key
   */
  record Route(
      PlanKey signature,
      TableName name,
      RecordKind form,
      List<Rule> rules,
      TableListener tally,
      @Nullable BoundTable table,
      @Nullable String refusal,
      boolean mayHoldSignals,
      TombstoneTables.@Nullable Events events) {
    boolean isSignal(ConnectRecord<?> record) {
      return mayHoldSignals && ControlRecords.isSignal(record, form == RecordKind.ENVELOPE, name);
    }
  }

  /** A route, with the very schemas that last led to it. */
  private record Entry(PlanKey signature, Route route) {}

  Routes(Program program, Observer observer) {
    this.program = program;
    this.observer = observer;
  }

  Route of(ConnectRecord<?> record) {
    PlanKey signature = PlanKey.of(record);
    if (record.value() == null && signature.value() == null) {
      signature = tombstones.identify(signature, record.key());
    }
    Entry entry = last;
    if (entry == null || !entry.signature().isSame(signature)) {
      entry = lookUp(signature);
    }
    Route route = entry.route();
    if (route.events() != null) {
      route.events().note(signature, record);
    }
    return route;
  }

  private Entry lookUp(PlanKey signature) {
    PlanKey.Identity identity = new PlanKey.Identity(signature);
    Entry entry = byIdentity.get(identity);
    if (entry == null) {
      entry = new Entry(signature, byEquality.get(signature, this::bind));
      if (byIdentity.size() >= 2 * CACHED_PLANS) {
        byIdentity.clear();
      }
      byIdentity.put(identity, entry);
    }
    last = entry;
    return entry;
  }

  private Route bind(PlanKey signature) {
    TableName name = signature.table();
    List<Rule> rules = program.rulesFor(name);
    TableListener tally = observer.tally(signature.topic());
    RecordKind form = RecordKind.ROW;
    String refusal;
    try {
      form = signature.resolvedForm();
      refusal = signature.certainty() == Certainty.SURE ? null : doubt(signature, name);
    } catch (BindFault noRow) {
      refusal = rules.isEmpty() ? null : noRow.getMessage();
    }
    boolean holdsRows = refusal == null && form != RecordKind.CONTROL;
    if (holdsRows && rules.stream().allMatch(rule -> rule.step() instanceof MissedTable)) {
      tally.hasNoRules(name);
    }
    boolean runs = holdsRows && !rules.isEmpty();
    Schema row = signature.value();
    boolean isTombstone = row == null && signature.form() == null;
    return new Route(
        signature,
        name,
        form,
        rules,
        tally,
        runs ? new BoundTable(signature, form, rules, tally, defaultsOf(signature.topic())) : null,
        refusal,
        runs
            && ControlRecords.mayHoldSignals(
                row != null && form == RecordKind.ENVELOPE ? StructEnvelope.rowSchema(row) : row),
        holdsRows && signature.hasKey() && !isTombstone ? tombstones.see(signature) : null);
  }

  private TableDefaults defaultsOf(String topic) {
    return defaults.get(topic, first -> new TableDefaults());
  }

  /** Why a tombstone of an uncertain table cannot pass, or null if no rule would change its key. */
  private @Nullable String doubt(PlanKey tombstone, TableName name) {
    for (Rule rule : program.passedOver(name)) {
      if (tombstone.certainty() == Certainty.NONE
          || !rule.step().hides().isEmpty()
          || rule.policy().tables().nearMiss(name) != null) {
        Plan plan = tombstone.plan(List.of(rule));
        if (plan.keyFormat() != null || plan.summary().failure() != null) {
          return "a tombstone does not say which table it is from, and "
              + rule.label()
              + " changes the keys of some tables. Put this transform ahead of any router, or add '"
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
