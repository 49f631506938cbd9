package io.rowsmith.plan;

import io.rowsmith.bind.QuotedNames;
import io.rowsmith.bind.scope.RuleScope;
import io.rowsmith.error.BindFault;
import io.rowsmith.error.UnavailableFault;
import io.rowsmith.expression.ColumnPath;
import io.rowsmith.expression.Expression;
import io.rowsmith.function.Op;
import io.rowsmith.rule.CommonOptions;
import io.rowsmith.rule.Effect;
import io.rowsmith.rule.Rule;
import io.rowsmith.rule.RuleFailure;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Judges a change on both of its images, so that rows enter and leave a filtered copy. */
public final class RowFilter implements Operation {
  private final Condition condition;
  private final Rule rule;
  private final boolean fullBeforeImages;

  /** Null if the table has no key, so that a delete without values would mean nothing. */
  private final @Nullable KeyOnlyImage blanking;

  private final StandIns standIns;
  private final MarkerSearch markers;

  private RowFilter(RuleScope binding, Condition condition, boolean fullBeforeImages) {
    this.condition = condition;
    this.rule = condition.site().rule();
    this.fullBeforeImages = fullBeforeImages;
    this.blanking = binding.planner().hasKey() ? KeyOnlyImage.bind(binding) : null;
    this.standIns = new StandIns(condition.site().reads(), binding.keyNames());
    this.markers = MarkerSearch.bind(binding);
  }

  public static void bind(RuleScope binding, Expression expression, boolean fullBeforeImages) {
    List<Expression> conjuncts = expression.conjuncts();
    List<Expression> onKey =
        binding.policy().valueOnly()
            ? List.of()
            : conjuncts.stream()
                .filter(conjunct -> readsOnlyKey(conjunct, binding.keyNames()))
                .toList();
    boolean keyDecides = onKey.size() == conjuncts.size();
    if (binding.isKey()) {
      Condition condition = Condition.bind(binding, onKey);
      if (condition != null) {
        binding.add(event -> judgeKey(event, condition, keyDecides));
      }
    } else if (keyDecides) {
      QuotedNames.refuse(binding, expression);
      binding
          .planner()
          .note(
              new Effect(
                  binding.rule(),
                  Effect.Action.FILTER,
                  expression.columns().stream().map(ColumnPath::toString).toList(),
                  ""));
    } else {
      Condition condition = Condition.bind(binding, conjuncts);
      if (condition != null) {
        refuseUnwrapped(binding, condition);
        binding.add(new RowFilter(binding, condition, fullBeforeImages));
        binding.effect(Effect.Action.FILTER, condition.site().reads(), "");
      }
    }
  }

  private static void refuseUnwrapped(RuleScope binding, Condition condition) {
    if (condition.site().reads().stream()
        .allMatch(read -> binding.keyNames().contains(read.name()))) {
      return;
    }
    BindFault unwrapped =
        new BindFault(
            "these rows were unwrapped from change events, so a row that stops matching could not be deleted and would stay in the sink."
                + " Put the filter before ExtractNewRecordState or whatever unwraps them or, if no copy of the table is kept, write the condition in event.where");
    TableInput.Wrapping kind = binding.planner().kind();
    if (kind == TableInput.Wrapping.UNWRAPPED) {
      throw unwrapped;
    }
    if (kind == TableInput.Wrapping.PLAIN && !binding.shape().format().hasSchema()) {
      // With no schema names, a header may be the only sign.
      binding.add(
          event -> {
            if (event.header("__op") != null) {
              throw new RuleFailure(binding.rule(), "", unwrapped);
            }
          });
    }
  }

  private static boolean readsOnlyKey(Expression condition, Set<String> keyNames) {
    List<ColumnPath> columns = condition.columns();
    return !columns.isEmpty()
        && columns.stream().allMatch(path -> keyNames.contains(path.toString()));
  }

  /** A row's key never changes, so one whose key fails was never in the copy. */
  private static void judgeKey(Event event, Condition condition, boolean decides) {
    Frame key = event.key;
    if (key != null
        && ((decides && event.after != null)
            ? !condition.holds(key)
            : Boolean.FALSE.equals(condition.tryHolds(key)))) {
      event.drop(condition.site().rule());
    }
  }

  @Override
  public void run(Event event) {
    Frame after = event.after;
    Frame before = event.before;
    if (after == null) {
      if (before != null) {
        delete(event, before);
      }
    } else if (event.envelopeOp() == Op.UPDATE) {
      update(event, before, after);
    } else if (!condition.holds(after)) {
      event.drop(rule);
    }
  }

  private void update(Event event, @Nullable Frame before, Frame after) {
    boolean matches = condition.holds(after);
    Boolean matched =
        (before != null && (fullBeforeImages || !standIns.anyIn(before, after)))
            ? condition.tryHolds(before)
            : null;
    if (matched == null && !matches) {
      if (keepsOnlyKey(event, after)) {
        event.becomeDelete(rule, after);
      }
    } else if (matched == null) {
      if (rule.policy().unavailableValues() == CommonOptions.UnavailableValues.OMIT
          || (before != null && Boolean.FALSE.equals(condition.tryHolds(before)))) {
        requireWhole(after, "may enter the filter, and then the sink never had that value");
      }
      if (before != null) {
        event.forgetBefore(rule);
      }
    } else if (matches && !matched) {
      requireWhole(after, "enters the filter, so the sink never had that value");
      event.becomeCreate(rule);
    } else if (!matches && matched && before != null) {
      event.becomeDelete(rule, before);
    } else if (!matches) {
      event.drop(rule);
    }
  }

  private void requireWhole(Frame row, String reason) {
    String column = markers.find(row);
    if (column != null) {
      throw new RuleFailure(
          rule,
          column,
          new UnavailableFault(
              column,
              ". The row "
                  + reason
                  + ". If the sink does not need the column, drop it before the filter"));
    }
  }

  private void delete(Event event, Frame before) {
    Boolean matched = condition.tryHolds(before);
    if (Boolean.FALSE.equals(matched) && fullBeforeImages) {
      event.drop(rule);
    } else if (!Boolean.TRUE.equals(matched) && keepsOnlyKey(event, before)) {
      event.noteRewrite(rule);
    }
  }

  /** Leaves only the key in an image. Without a key, it drops the record and gives false. */
  private boolean keepsOnlyKey(Event event, Frame image) {
    if (blanking == null) {
      event.drop(rule);
      return false;
    }
    blanking.apply(image);
    return true;
  }
}
