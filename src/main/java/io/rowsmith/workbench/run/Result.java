package io.rowsmith.workbench.run;

import io.rowsmith.rule.Outcome;
import io.rowsmith.rule.Rule;
import java.util.List;
import org.apache.kafka.connect.connector.ConnectRecord;
import org.jspecify.annotations.Nullable;

/**
 * What became of one record.
 *
 * @param output null if it was dropped or failed
 * @param reason why it was not simply kept; empty if it was
 * @param decider the rule behind that reason, if a Rowsmith rule is
 * @param notices what happened to its values without an error
 * @param passes the transforms that it reached, in order
 */
public record Result(
    Outcome outcome,
    ConnectRecord<?> input,
    @Nullable ConnectRecord<?> output,
    String reason,
    @Nullable Rule decider,
    List<String> notices,
    List<Pass> passes) {

  /**
   * A record's way through one transform.
   *
   * @param steps the rules that it reached; none in a transform that is not Rowsmith's
   */
  public record Pass(RunningTransform transform, List<BoundRule> steps) {}

  public boolean isError() {
    return outcome == Outcome.FAILED || outcome == Outcome.REJECTED;
  }

  public List<BoundRule> steps() {
    return DryBinding.steps(passes);
  }
}
