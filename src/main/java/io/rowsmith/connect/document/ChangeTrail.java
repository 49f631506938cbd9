package io.rowsmith.connect.document;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import io.rowsmith.connect.document.Change.Cause;
import io.rowsmith.connect.document.TrailStep.Link;
import io.rowsmith.connect.document.TrailStep.Sight;
import io.rowsmith.connect.envelope.DocumentForm;
import io.rowsmith.error.DataFault;
import io.rowsmith.expression.ColumnPath;
import io.rowsmith.plan.DueCheck;
import io.rowsmith.plan.Plan;
import io.rowsmith.rule.ColumnHistory;
import io.rowsmith.rule.Effect;
import io.rowsmith.rule.Effect.Action;
import io.rowsmith.rule.Rule;
import io.rowsmith.rule.RuleFailure;
import io.rowsmith.rule.RuleTrait;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Follows the places that an update changed through a plan's effects, to tell which places of the
 * output it changes. It deals in names alone: every value comes from running the rules.
 */
final class ChangeTrail {
  private final Plan.Summary plan;
  private final List<Link> links = new ArrayList<>();
  private final Set<String> namedPaths = new HashSet<>();
  private final List<List<String>> writtenInto = new ArrayList<>();

  /**
   * What an update comes to.
   *
   * @param undecided why the first rule that needs more of the document cannot run, if one does
   * @param mayBeDropped whether a filter ahead of that rule may settle the matter
   */
  record Followed(
      List<Change> changes,
      List<DueCheck> checks,
      @Nullable RuleFailure undecided,
      boolean mayBeDropped) {}

  ChangeTrail(Plan.Summary plan) {
    this.plan = plan;
    IdentityHashMap<Rule, Rule> wholes = new IdentityHashMap<>();
    plan.rules().forEach(rule -> rule.parts().forEach(part -> wholes.put(part, rule)));
    for (Effect effect : plan.effects()) {
      links.add(
          new Link(
              effect,
              wholes.getOrDefault(effect.rule(), effect.rule()),
              effect.sources().stream().map(Change::parts).toList(),
              Change.parts(effect.target())));
      Stream.concat(effect.sources().stream(), Stream.of(effect.target()))
          .forEach(path -> namedPaths.addAll(ColumnPath.withParents(path)));
    }
    ColumnHistory history = new ColumnHistory(null);
    Map<Rule, List<Effect>> byRule =
        links.stream()
            .collect(groupingBy(Link::whole, LinkedHashMap::new, mapping(Link::effect, toList())));
    for (List<Effect> effects : byRule.values()) {
      effects.stream()
          .filter(ChangeTrail::writesField)
          .flatMap(
              effect ->
                  Stream.ofNullable(
                      history.sourceOf(ColumnPath.withParents(effect.target()).get(1))))
          .forEach(parent -> writtenInto.add(Change.parts(parent)));
      history.add(effects);
    }
  }

  /** The input's subdocuments into which a rule writes a field that it computes from others. */
  List<List<String>> writtenInto() {
    return writtenInto;
  }

  private static boolean writesField(Effect effect) {
    return (effect.action() == Action.ADD || effect.action() == Action.CHANGE)
        && !effect.rule().is(RuleTrait.SPREADS)
        && !effect.sources().equals(List.of(effect.target()))
        && effect.target().contains(".")
        && !effect.target().contains("[");
  }

  /** Every path that a rule names, and each that leads to one. */
  Set<String> namedPaths() {
    return namedPaths;
  }

  Followed follow(List<Change> given, Sight sight) {
    List<Change> changes = given;
    Set<Change> gone = new HashSet<>();
    List<Change> added = new ArrayList<>();
    List<DueCheck> checks = new ArrayList<>();
    boolean filtered = false;
    for (int i = 0; i < links.size(); i++) {
      Link link = links.get(i);
      TrailStep pass = new TrailStep(link, changes, sight, gone, added);
      if (!pass.run()) {
        Effect effect = link.effect();
        String column =
            effect.target().isEmpty() ? String.join(", ", effect.sources()) : effect.target();
        return new Followed(changes, checks, undecided(effect.rule(), column), filtered);
      }
      if (sight == Sight.ONLY_CHANGES && link.effect().action() == Action.CHECK) {
        checks.addAll(pass.dueChecks());
      }
      filtered |= link.effect().action() == Action.FILTER;
      boolean isLast = i + 1 == links.size() || !link.movesWith(links.get(i + 1));
      if (isLast && !(gone.isEmpty() && added.isEmpty())) {
        Map<List<String>, Change> merged = new LinkedHashMap<>();
        Stream.concat(changes.stream().filter(change -> !gone.contains(change)), added.stream())
            .forEach(change -> merged.merge(change.path(), change, ChangeTrail::stronger));
        changes = List.copyOf(merged.values());
        gone.clear();
        added.clear();
      }
    }
    Rule needy =
        plan.rules().stream().filter(rule -> needsMore(rule, sight)).findFirst().orElse(null);
    return new Followed(changes, checks, needy == null ? null : undecided(needy, ""), filtered);
  }

  /** Whether a rule sends the row on as a whole one, or picks its topic or key from its fields. */
  private boolean needsMore(Rule rule, Sight sight) {
    if (sight != Sight.ONLY_CHANGES) {
      return false;
    }
    return rule.is(RuleTrait.DECLARES_SCHEMA)
        || rule.is(RuleTrait.UNWRAPS)
        || ((rule.is(RuleTrait.ROUTES) || rule.is(RuleTrait.REKEYS))
            && !rule.step().reads().named().stream()
                .allMatch(path -> path.toString().equals(plan.outputName(DocumentForm.ID))));
  }

  private static Change stronger(Change old, Change next) {
    return next.cause() == Cause.KNOWN
        ? old
        : new Change(
            next.path(),
            next.cause(),
            old.cause() == Cause.UPDATED && next.origin() < 0 ? old.origin() : next.origin());
  }

  static RuleFailure undecided(Rule rule, String column) {
    return new RuleFailure(
        rule,
        column,
        new DataFault(
            "this update has no 'after', and the rule needs more of the document than the fields that changed."
                + " Set capture.mode=change_streams_update_full on the connector. If it is set, the document"
                + " was deleted before the connector looked it up, which capture.mode.full.update.type=post_image prevents"));
  }
}
