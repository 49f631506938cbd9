package io.rowsmith.workbench.edit;

import io.rowsmith.bind.Program;
import io.rowsmith.connect.Engine;
import io.rowsmith.plan.TableListener;
import io.rowsmith.rule.Rule;
import io.rowsmith.rule.TableName;
import io.rowsmith.workbench.run.BoundRule;
import io.rowsmith.workbench.run.RecordView;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.apache.kafka.connect.connector.ConnectRecord;
import org.apache.kafka.connect.errors.DataException;
import org.jspecify.annotations.Nullable;

/** The first rules of a table, run by the real engine, to see the values between two rules. */
final class FirstRules implements Program {
  private final List<Rule> rules;

  private FirstRules(List<Rule> rules) {
    this.rules = rules;
  }

  /** Gives a record's row after these rules, or nothing if they drop or fail it. */
  static Function<ConnectRecord<?>, Optional<Map<String, @Nullable Object>>> of(
      List<BoundRule> steps) {
    Engine engine =
        new Engine(
            "Pipeline",
            new FirstRules(steps.stream().map(BoundRule::rule).toList()),
            topic -> TableListener.UNHEARD);
    return record -> {
      try {
        return Optional.<ConnectRecord<?>>ofNullable(apply(engine, record))
            .filter(output -> output.headers().lastWithName("rowsmith.error.message") == null)
            .map(output -> RecordView.of(output).row());
      } catch (DataException failed) {
        return Optional.empty();
      }
    };
  }

  @SuppressWarnings("unchecked")
  private static <R extends ConnectRecord<R>> @Nullable R apply(
      Engine engine, ConnectRecord<R> record) {
    return engine.apply((R) record);
  }

  @Override
  public List<Rule> rulesFor(TableName table) {
    return rules;
  }

  @Override
  public List<Rule> passedOver(TableName table) {
    return List.of();
  }

  @Override
  public List<Section> outline() {
    return List.of(new Section("*", rules));
  }

  /** The rules belong to the whole pipeline, which closes them. */
  @Override
  public void close() {}
}
