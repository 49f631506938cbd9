package io.rowsmith.workbench.check;

import io.rowsmith.error.ConfigFault;
import io.rowsmith.workbench.preview.SampleSummary;
import io.rowsmith.workbench.run.Chain;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What was found in a valid configuration.
 *
 * @param sample null if none was given
 */
public record CheckReport(
    int transforms, int rules, List<Finding> findings, @Nullable SampleSummary sample) {
  /** Throws a {@link ConfigFault} for what only a worker would refuse, before any sample is run. */
  public static CheckReport of(Chain chain, Supplier<@Nullable SampleSummary> sample) {
    if (!chain.refusals().isEmpty()) {
      throw new ConfigFault(chain.refusals());
    }
    List<Finding> findings = new ArrayList<>(Finding.in(chain));
    SampleSummary summary = sample.get();
    if (summary != null) {
      findings.addAll(Finding.ofSample(summary.unmatched(), summary.inferredKeys()));
    }
    return new CheckReport(chain.transforms().size(), chain.rules().size(), findings, summary);
  }
}
