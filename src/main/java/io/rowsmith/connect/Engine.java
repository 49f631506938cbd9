package io.rowsmith.connect;

import io.rowsmith.bind.Program;
import io.rowsmith.connect.Routes.TableRoute;
import io.rowsmith.connect.envelope.ControlRecords;
import io.rowsmith.connect.envelope.RecordKind;
import io.rowsmith.connect.metrics.Observer;
import io.rowsmith.error.BindFault;
import io.rowsmith.error.Fault;
import io.rowsmith.rule.CommonOptions;
import io.rowsmith.rule.Outcome;
import io.rowsmith.rule.RuleFailure;
import org.apache.kafka.connect.connector.ConnectRecord;
import org.apache.kafka.connect.errors.DataException;
import org.apache.kafka.connect.source.SourceRecord;
import org.jspecify.annotations.Nullable;

/** Runs a program on Connect's records. */
public final class Engine implements AutoCloseable {
  private final String name;
  private final Program program;
  private final Observer observer;
  private final Routes routes;
  private final Rejections rejections;
  private final boolean hidesAnything;

  /** The name is the transform's, for messages. */
  public Engine(String name, Program program, Observer observer) {
    this.name = name;
    this.program = program;
    this.observer = observer;
    this.routes = new Routes(program, observer);
    this.rejections = new Rejections(program);
    this.hidesAnything =
        program.outline().stream()
            .flatMap(section -> section.rules().stream())
            .anyMatch(rule -> !rule.step().hides().isEmpty());
  }

  @SuppressWarnings("unchecked")
  public <R extends ConnectRecord<R>> @Nullable R apply(R record) {
    if (record instanceof RejectedRecord rejected) {
      return (R) rejections.passOn(rejected);
    }
    TableRoute route = routes.of(record);
    BoundTable table = route.table();
    try {
      RejectedRecord.refuseReplay(record);
      if (route.refusal() != null) {
        throw new BindFault(route.refusal());
      }
      if (table != null && !table.isSignal(record)) {
        return TracedRecord.missedBy(route.missedRules(), table.apply(record));
      }
      route.listener().outcome(Outcome.KEPT, null);
      return route.kind() == RecordKind.CONTROL && hidesAnything
          ? ControlRecords.withoutKeysOfRows(record)
          : TracedRecord.missedBy(route.missedRules(), record);
    } catch (RuleFailure failure) {
      if (failure.isBadValue()
          && failure.rule().commonOptions().onError() == CommonOptions.OnError.REJECT
          && record instanceof SourceRecord source) {
        route.listener().outcome(Outcome.REJECTED, failure.rule());
        return (R) rejections.reject(source, route, failure);
      }
      route.listener().outcome(Outcome.FAILED, failure.rule());
      route.listener().failed(failure);
      throw new DataException(failure.describe(route.name().topic()));
    } catch (RuntimeException error) {
      route.listener().outcome(Outcome.FAILED, null);
      throw describe(error, name + " on topic '" + route.name().topic() + "': ");
    }
  }

  private static DataException describe(RuntimeException error, String place) {
    if (error instanceof Fault) {
      return new DataException(place + error.getMessage());
    }
    // A library's message may quote a value, so only its class and stack go out.
    DataException unexpected =
        new DataException(
            place
                + "unexpected "
                + error.getClass().getName()
                + ". Check that the record's values match its schema; if they do, this is a fault in Rowsmith");
    unexpected.setStackTrace(error.getStackTrace());
    return unexpected;
  }

  @Override
  public void close() {
    observer.close();
    program.close();
  }
}
