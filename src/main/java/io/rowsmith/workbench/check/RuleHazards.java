package io.rowsmith.workbench.check;

import io.rowsmith.rule.CommonOptions;
import io.rowsmith.rule.Effect;
import io.rowsmith.rule.Lineage;
import io.rowsmith.rule.Rule;
import io.rowsmith.rule.RuleTrait;
import io.rowsmith.workbench.config.TransformConfig;
import io.rowsmith.workbench.run.BoundRule;
import io.rowsmith.workbench.run.Chain;
import io.rowsmith.workbench.run.DryBinding;
import io.rowsmith.workbench.run.RunningTransform;
import io.rowsmith.workbench.run.WrittenRule;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Hazards in the rules and in their order. */
final class RuleHazards {

  private final Chain chain;
  private final Findings findings;

  RuleHazards(Chain chain, Findings findings) {
    this.findings = findings;
    this.chain = chain;
  }

  void find(List<String> tables) {
    TransformConfig unwrap = null;
    for (RunningTransform transform : chain.transforms()) {
      for (WrittenRule written : transform.rules()) {
        written.parts().forEach(this::findIn);
        if (unwrap != null && written.rule().is(RuleTrait.FOLLOWS_ROWS)) {
          findings.warn(
              "filter-after-unwrap",
              written.name()
                  + " filters after "
                  + unwrap.title()
                  + " has unwrapped the event, so it cannot delete a row that stops matching. If it reads more than the key, the task stops or that row stays downstream. Put the filter first");
        }
      }
      unwrap = unwraps(transform.config()) ? transform.config() : unwrap;
    }
    List<List<BoundRule>> ways =
        tables.stream().map(table -> DryBinding.steps(DryBinding.of(chain, table))).toList();
    ways.forEach(this::filtersAfterHashes);
    ways.forEach(this::filtersAfterRejects);
    copiesToHeaders();
  }

  /** No rule knows which column a header of the user's own naming came from. */
  private void copiesToHeaders() {
    Map<String, TransformConfig> copied = new LinkedHashMap<>();
    for (RunningTransform transform : chain.transforms()) {
      TransformConfig config = transform.config();
      if (config.simpleName().startsWith("HeaderFrom$")) {
        for (String field : config.options().getOrDefault("fields", "").split(",", -1)) {
          copied.put(field.trim().replaceFirst("^(before|after)\\.", ""), config);
        }
      }
      for (WrittenRule written : transform.rules()) {
        copied.forEach(
            (column, copier) -> {
              if (written.rule().step().hides().mayReach(column)) {
                findings.warn(
                    "raw-data",
                    "%s copies '%s' to a header before %s hides it. Put %s after %s in 'transforms'"
                        .formatted(
                            copier.title(),
                            column,
                            written.name(),
                            copier.alias(),
                            config.alias()));
              }
            });
      }
    }
  }

  private static boolean unwraps(TransformConfig config) {
    return config.simpleName().matches("ExtractNew(Record|Document)State")
        || (config.simpleName().equals("ExtractField$Value")
            && config.options().getOrDefault("field", "").trim().equals("after"));
  }

  /** What one rule's own options lead to. */
  void findIn(Rule rule) {
    if (rule.commonOptions().showValues()) {
      findings.warn(
          "raw-data",
          "error.values=true puts row values into errors and the worker's log. Remove it before production");
    }
    if (rule.commonOptions().onError() == CommonOptions.OnError.REJECT
        && chain.configuration().isSink()) {
      findings.warn(
          "reject-on-sink",
          "on.error=reject acts as fail on a sink. Remove it, and use errors.tolerance=all with errors.deadletterqueue.topic.name");
    } else if (rule.commonOptions().onError() == CommonOptions.OnError.REJECT
        && rule.commonOptions().rawRejects()) {
      findings.note(
          "raw-data",
          "With reject.data=raw, topic "
              + rule.commonOptions().rejectTopic()
              + " holds values that the rules hide. Guard it like the source, or remove the option");
    }
  }

  private void filtersAfterRejects(List<BoundRule> steps) {
    String rejecter = null;
    for (BoundRule step : steps) {
      Rule rule = step.rule();
      String name = step.nameOr(rule.label());
      if (rule.is(RuleTrait.FILTERS) && rejecter != null) {
        findings.warn(
            "filter-after-reject",
            name
                + " never sees a change that "
                + rejecter
                + " rejects, so a row that stops matching in that change stays downstream. Put the filter first");
      } else if (rule.commonOptions().onError() == CommonOptions.OnError.REJECT
          && !rule.is(RuleTrait.FILTERS)
          && !rule.is(RuleTrait.TAKES_ANY_VALUE)) {
        rejecter = name;
      }
    }
  }

  /** A transform knows a hash by its schema, which a row may lack. */
  private void filtersAfterHashes(List<BoundRule> steps) {
    Lineage lineage = BoundRule.lineage(steps);

    for (BoundRule step : steps) {
      for (Effect effect : step.effects()) {
        if (effect.action() == Effect.Action.FILTER && !step.written().isEmpty()) {
          String name = step.written().get(0).name();
          List<String> columns =
              lineage.readBy(effect).effects().stream()
                  .filter(earlier -> earlier.rule().step().hashes(earlier))
                  .map(hash -> "'" + hash.target() + "'")
                  .distinct()
                  .toList();
          if (!columns.isEmpty()) {
            findings.warn(
                "filter-after-hash",
                name
                    + " filters after "
                    + String.join(" and ", columns)
                    + " is hashed, so it compares hashes and not values. Put the filter before the hash");
          }
        }
      }
    }
  }
}
