package io.rowsmith.workbench.edit;

import io.rowsmith.bind.Program;
import io.rowsmith.connect.Engine;
import io.rowsmith.plan.TableListener;
import io.rowsmith.rule.Rule;
import io.rowsmith.rule.TableGlobs;
import io.rowsmith.rule.TableName;
import io.rowsmith.workbench.run.BoundRule;
import io.rowsmith.workbench.run.RecordView;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.connect.connector.ConnectRecord;
import org.apache.kafka.connect.errors.DataException;
import org.jspecify.annotations.Nullable;

/** The first rules of a table, run by the real engine, to see the values between two rules. */
final class FirstRules {
  private final Engine engine;

  FirstRules(List<BoundRule> steps) {
    Program program = new Borrowed(steps.stream().map(BoundRule::rule).toList());
    engine = new Engine("Pipeline", program, topic -> TableListener.UNHEARD);
  }

  /** A record's row after these rules, or nothing if they drop or fail it. */
  @SuppressWarnings("unchecked")
  <R extends ConnectRecord<R>> Optional<Map<String, @Nullable Object>> rowOf(
      ConnectRecord<R> record) {
    try {
      return Optional.ofNullable(engine.apply((R) record))
          .filter(output -> output.headers().lastWithName("rowsmith.error.message") == null)
          .map(output -> RecordView.of(output).row());
    } catch (DataException failed) {
      return Optional.empty();
    }
  }

  /** Rules that belong to the whole pipeline, which closes them. */
  private record Borrowed(List<Rule> rules) implements Program {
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
      return List.of(new Section("*", TableGlobs.ALL, rules));
    }

    @Override
    public void close() {}
  }
}
