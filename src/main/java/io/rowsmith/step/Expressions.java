package io.rowsmith.step;

import static java.util.stream.Collectors.joining;

import io.rowsmith.expression.Expression;
import io.rowsmith.expression.Syntax;
import io.rowsmith.function.Definition;
import io.rowsmith.function.builtin.Operators;
import io.rowsmith.rule.ColumnList;
import io.rowsmith.rule.RuleTrait;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the expressions of a step say about it. */
record Expressions(List<Expression> all) {
  static Expressions of(@Nullable Expression... given) {
    return new Expressions(Arrays.stream(given).filter(Objects::nonNull).toList());
  }

  ColumnList columns() {
    return ColumnList.of(all.stream().flatMap(one -> one.columns().stream()).distinct().toList());
  }

  /** This trait, and those that the functions which are called give to the step. */
  Set<RuleTrait> traitsWith(RuleTrait own) {
    Set<RuleTrait> traits = EnumSet.of(own);
    if (all.stream().anyMatch(one -> one.calls(Definition.Trait.USES_SECRET))) {
      traits.add(RuleTrait.USES_SECRET);
    }
    if (all.stream().anyMatch(one -> one.unrepeatableFunction() != null)) {
      traits.add(RuleTrait.VARIES_BY_EVENT);
    }
    return traits;
  }

  /** The conditions as one, as a user would write it. */
  String joinedBy(Definition operator) {
    return all.stream()
        .map(
            one ->
                all.size() > 1
                        && one.root() instanceof Syntax.Application call
                        && call.function().equals(Operators.OR)
                    ? "(" + one.source().strip() + ")"
                    : one.source().strip())
        .collect(joining(" " + operator.name() + " "));
  }
}
