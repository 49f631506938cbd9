package io.rowsmith.connect;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.rowsmith.error.BindFault;
import io.rowsmith.error.Fault;
import io.rowsmith.plan.Failure;
import io.rowsmith.plan.Policy;
import io.rowsmith.plan.Program;
import io.rowsmith.plan.Rule;
import io.rowsmith.plan.Tally;
import io.rowsmith.plan.Tally.Outcome;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.kafka.connect.connector.ConnectRecord;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.errors.DataException;
import org.apache.kafka.connect.source.SourceRecord;
import org.jspecify.annotations.Nullable;

/** Runs a program on Connect's records, with one cached plan for each table and schema. */
public final class Engine implements AutoCloseable {
  private static final int CACHED_PLANS = 1_000;

  private final String name;
  private final Program program;
  private final Observer observer;
  private final Map<Signature.Identity, Route> byIdentity = new ConcurrentHashMap<>();
  private final Cache<Signature, Route> byEquality =
      Caffeine.newBuilder().maximumSize(CACHED_PLANS).executor(Runnable::run).build();
  private final Cache<String, Signature> lastKeyed =
      Caffeine.newBuilder().maximumSize(CACHED_PLANS).executor(Runnable::run).build();

  /** Read and written without a lock: a route is immutable, and any thread's will do. */
  private @Nullable Route last;

  /**
   * What happens to the records of one signature.
   *
   * @param table null if they pass untouched
   * @param refusal why they hold no row, if they do not
   */
  private record Route(
      Signature signature, Tally tally, @Nullable BoundTable table, @Nullable String refusal) {
    /**
     * A quick test for the commonest records: Structs with a Struct key, or plain rows with none.
     */
    @SuppressWarnings("ReferenceEquality")
    boolean isFor(ConnectRecord<?> record) {
      if (!(record.value() instanceof Struct value)
          || value.schema() != signature.value()
          || !signature.topic().equals(record.topic())) {
        return false;
      }
      return record.key() instanceof Struct key
          ? signature.hasKey() && key.schema() == signature.key()
          : record.key() == null
              && !signature.hasKey()
              && record.keySchema() == signature.key()
              && (table == null || !table.isEnvelope());
    }
  }

  /** The name is the transform's, for messages. */
  public Engine(String name, Program program, Observer observer) {
    this.name = name;
    this.program = program;
    this.observer = observer;
  }

  public <R extends ConnectRecord<R>> @Nullable R apply(R record) {
    if (record instanceof RejectedRecord) {
      return record;
    }
    Route recent = last;
    Route route = recent != null && recent.isFor(record) ? recent : route(record);
    BoundTable table = route.table();
    try {
      if (table != null) {
        return table.apply(record);
      }
      if (route.refusal() != null) {
        throw new BindFault(route.refusal());
      }
      route.tally().outcome(Outcome.KEPT, null);
      return record;
    } catch (RuntimeException error) {
      return recover(record, route, error);
    }
  }

  private Route route(ConnectRecord<?> record) {
    String topic = Objects.requireNonNullElse(record.topic(), "");
    Object key = record.key();
    Object value = record.value();
    Schema keySchema = key instanceof Struct struct ? struct.schema() : record.keySchema();
    Schema valueSchema = value instanceof Struct struct ? struct.schema() : record.valueSchema();
    if (value == null && valueSchema != null && valueSchema.type() != Schema.Type.STRUCT) {
      valueSchema = null;
    }
    Form form = null;
    if (valueSchema == null && value != null) {
      try {
        form = Form.of(value, key, topic);
      } catch (BindFault noRow) {
        // The cached route of the table's tombstones tells whether any rule applies to it.
        Route table =
            lookUp(new Signature(topic, key != null, keySchema, keyNames(key), null, null));
        return new Route(
            table.signature(),
            table.tally(),
            null,
            table.table() == null ? null : noRow.getMessage());
      }
    }
    Signature signature =
        new Signature(topic, key != null, keySchema, keyNames(key), valueSchema, form);
    if (key == null && form != Form.ROW && mayBeTruncate(value)) {
      signature = truncate(signature);
    }
    Route recent = last;
    return recent != null && recent.signature().isSame(signature) ? recent : lookUp(signature);
  }

  private static @Nullable List<String> keyNames(@Nullable Object key) {
    if (key instanceof Struct || !(key instanceof Map<?, ?> map)) {
      return null;
    }
    List<String> names = new ArrayList<>(map.size());
    map.keySet().forEach(name -> names.add(String.valueOf(name)));
    return names;
  }

  private static boolean mayBeTruncate(@Nullable Object value) {
    return "t".equals(ChangeEvent.member(value, "op"))
        && ChangeEvent.member(value, "after") == null
        && ChangeEvent.member(value, "source") != null;
  }

  /** A truncate has no key, but its schema must come out as that of the table's other events. */
  private Signature truncate(Signature signature) {
    Signature keyed =
        signature.key() != null
            ? new Signature("", true, signature.key(), null, null, null)
            : lastKeyed.getIfPresent(signature.topic());
    return keyed == null ? signature : signature.withKeyOf(keyed);
  }

  private Route lookUp(Signature signature) {
    Signature.Identity identity = new Signature.Identity(signature);
    Route route = byIdentity.get(identity);
    if (route == null) {
      Route equal = byEquality.get(signature, this::bind);
      route = new Route(signature, equal.tally(), equal.table(), equal.refusal());
      if (byIdentity.size() >= 2 * CACHED_PLANS) {
        byIdentity.clear();
      }
      byIdentity.put(identity, route);
    }
    last = route;
    return route;
  }

  private Route bind(Signature signature) {
    if (signature.hasKey()) {
      lastKeyed.put(signature.topic(), signature);
    }
    List<Rule> rules = program.rulesFor(signature.table());
    Tally tally = observer.tally(signature.topic());
    Form form;
    try {
      form =
          signature.value() == null
              ? Objects.requireNonNullElse(signature.form(), Form.ROW)
              : Form.of(signature.value(), signature.topic())
                  .withSchemas(signature.key(), signature.value());
    } catch (BindFault noRow) {
      return new Route(signature, tally, null, rules.isEmpty() ? null : noRow.getMessage());
    }
    return new Route(
        signature,
        tally,
        rules.isEmpty() || form == Form.CONTROL
            ? null
            : new BoundTable(signature, form, rules, tally),
        null);
  }

  @SuppressWarnings("unchecked")
  private <R extends ConnectRecord<R>> R recover(R record, Route route, RuntimeException error) {
    String topic = route.signature().topic();
    if (error instanceof Failure failure) {
      Policy policy = failure.rule().policy();
      if (failure.isBadValue()
          && policy.onError() == Policy.OnError.REJECT
          && record instanceof SourceRecord source) {
        route.tally().outcome(Outcome.REJECTED, failure.rule());
        return (R) RejectedRecord.of(source, requireNonNull(policy.rejectTopic()), failure, topic);
      }
      route.tally().outcome(Outcome.FAILED, failure.rule());
      throw new DataException(failure.describe(topic));
    }
    route.tally().outcome(Outcome.FAILED, null);
    if (error instanceof Fault) {
      throw new DataException(name + " on topic '" + topic + "': " + error.getMessage());
    }
    // A library's message may quote a value, so only its class and stack go out.
    DataException unexpected =
        new DataException(
            name
                + " on topic '"
                + topic
                + "': unexpected "
                + error.getClass().getName()
                + ". Check that the record's values match its schema; if they do, this is a fault in Rowsmith");
    unexpected.setStackTrace(error.getStackTrace());
    throw unexpected;
  }

  @Override
  public void close() {
    observer.close();
    program.close();
  }
}
