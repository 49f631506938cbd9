package io.rowsmith.plan;

import static java.util.Objects.requireNonNull;

import io.rowsmith.error.BindFault;
import io.rowsmith.error.DataFault;
import io.rowsmith.error.Fault;
import io.rowsmith.error.UnavailableFault;
import io.rowsmith.rule.CommonOptions;
import io.rowsmith.rule.Rule;
import io.rowsmith.rule.RuleFailure;
import java.util.List;
import java.util.StringJoiner;

/**
 * Where in a plan something happens.
 *
 * @param column the column that is written or judged, or empty
 * @param reads the columns that are read to do so
 */
public record ErrorSite(Rule rule, String column, List<ColumnReader> reads) {
  private static final int SHOWN_LENGTH = 200;

  public RuleFailure failure(Fault fault, Frame frame) {
    StringJoiner values = new StringJoiner(", ", " [", "]").setEmptyValue("");
    if (rule.commonOptions().showValues() && fault instanceof DataFault data) {
      reads.forEach(read -> values.add(read.name() + " = " + cut(read.show(frame))));
      if (data.detail() != null) {
        values.add(cut(data.detail()));
      }
    }
    List<String> sources = reads.stream().map(ColumnReader::name).distinct().toList();
    String from =
        sources.isEmpty() || String.join(", ", sources).equals(column)
            ? ""
            : " (from " + cut(String.join(", ", sources)) + ")";
    return new RuleFailure(
        rule, column, fault, from + ": " + fault.getMessage(), values.toString());
  }

  /**
   * Whether {@code on.error=null} covers this fault. Null must not replace a value that is merely
   * unavailable.
   */
  boolean nullsOut(DataFault fault) {
    return rule.commonOptions().onError() == CommonOptions.OnError.NULL
        && !(fault instanceof UnavailableFault);
  }

  /**
   * The value of an accessor that never gives null, and for which null cannot replace a bad value.
   */
  public Object evaluate(Accessor accessor, Frame frame) {
    try {
      return requireNonNull(accessor.get(frame));
    } catch (DataFault | BindFault fault) {
      throw failure(fault, frame);
    }
  }

  /** Whether an update that shows only its changes has none in the columns that are read here. */
  boolean readsNoChange(Frame frame) {
    return frame.event.showsOnlyChanges
        && !reads.isEmpty()
        && reads.stream().allMatch(read -> read.isAbsent(frame));
  }

  private static String cut(String text) {
    return text.length() <= SHOWN_LENGTH ? text : text.substring(0, SHOWN_LENGTH) + "...";
  }
}
