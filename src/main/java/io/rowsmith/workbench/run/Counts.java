package io.rowsmith.workbench.run;

import io.rowsmith.rule.Outcome;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/** What has become of the records that reached a transform or a rule. */
public final class Counts {
  private final long[] fates = new long[Outcome.values().length];
  private final Map<String, Long> remarks = new LinkedHashMap<>();

  public void add(Outcome fate) {
    fates[fate.ordinal()]++;
  }

  void remark(String what) {
    remarks.merge(what, 1L, Long::sum);
  }

  public long of(Outcome fate) {
    return fates[fate.ordinal()];
  }

  public long total() {
    return Arrays.stream(fates).sum();
  }

  /** Other things that happened, such as truncations, and how often. */
  public Map<String, Long> remarks() {
    return Collections.unmodifiableMap(remarks);
  }
}
