package io.rowsmith.plan;

import io.rowsmith.bind.Inputs;
import io.rowsmith.bind.scope.RuleScope;
import io.rowsmith.error.DataFault;
import io.rowsmith.expression.Expression;
import io.rowsmith.function.BoundExpression;
import io.rowsmith.function.Evaluator;
import io.rowsmith.function.Notice;
import io.rowsmith.function.builtin.Operators;
import io.rowsmith.type.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A bound condition, and what it comes to for an image when a value is bad. */
record Condition(ErrorSite site, Evaluator node) {
  /** Binds the conditions that are ANDed; null if {@code missing.column=ignore} leaves none. */
  static @Nullable Condition bind(RuleScope binding, List<Expression> conjuncts) {
    List<BoundExpression> terms = new ArrayList<>();
    List<ColumnReader> reads = new ArrayList<>();
    for (Expression conjunct : conjuncts) {
      Inputs inputs = new Inputs(binding);
      BoundExpression term = inputs.bind(conjunct, Type.BOOLEAN);
      Predicate<Frame> skipped = inputs.allMissingInRow();
      if (!inputs.allMissing()) {
        terms.add(
            skipped == null
                ? term
                : new BoundExpression(
                    Type.BOOLEAN,
                    true,
                    context ->
                        skipped.test((Frame) context)
                            ? Boolean.TRUE
                            : term.node().evaluate(context)));
        reads.addAll(inputs.reads());
      }
    }
    if (terms.isEmpty()) {
      return null;
    }
    BoundExpression all =
        terms.size() == 1
            ? terms.get(0)
            : Operators.AND.bind(terms, binding.policy().environment());
    return new Condition(
        binding.site(
            reads.stream().map(ColumnReader::name).distinct().collect(Collectors.joining(", ")),
            reads),
        all.node());
  }

  /** Whether it is true. A bad value fails the record, or with {@code on.error=null} is unknown. */
  boolean holds(Frame frame) {
    try {
      return node.evaluate(frame) instanceof Boolean result && result;
    } catch (DataFault fault) {
      if (!site.nullsOut(fault)) {
        throw site.failure(fault, frame);
      }
      frame.site = site;
      frame.notice(Notice.NULLED);
      return false;
    }
  }

  /** Whether it is true, or null if a bad value leaves that open. */
  @Nullable Boolean tryHolds(Frame frame) {
    try {
      return node.evaluate(frame) instanceof Boolean result && result;
    } catch (DataFault fault) {
      return null;
    }
  }
}
