package io.rowsmith.bind;

import io.rowsmith.bind.delivery.Rekeying;
import io.rowsmith.bind.delivery.SoftDeleting;
import io.rowsmith.bind.guard.KeyLeaks;
import io.rowsmith.bind.guard.KeyMisses;
import io.rowsmith.bind.scope.Assembly;
import io.rowsmith.bind.scope.Column;
import io.rowsmith.bind.scope.Columns;
import io.rowsmith.bind.scope.KeyColumns;
import io.rowsmith.bind.scope.KeyView;
import io.rowsmith.bind.scope.Leftovers;
import io.rowsmith.bind.scope.NearMisses;
import io.rowsmith.bind.scope.PlanDraft;
import io.rowsmith.bind.scope.RuleScope;
import io.rowsmith.bind.scope.StoredColumns;
import io.rowsmith.error.BindFault;
import io.rowsmith.plan.Plan;
import io.rowsmith.plan.Storage;
import io.rowsmith.plan.TableInput;
import io.rowsmith.plan.TableListener;
import io.rowsmith.plan.schemaless.LearningPass;
import io.rowsmith.plan.schemaless.SeenFields;
import io.rowsmith.rule.Effect;
import io.rowsmith.rule.Effect.Action;
import io.rowsmith.rule.HiddenInputs;
import io.rowsmith.rule.Rule;
import io.rowsmith.rule.RuleFailure;
import io.rowsmith.rule.RuleTrait;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Binds a table's rules in order, to its key and its rows side by side. */
public final class Planner {
  private final PlanDraft draft;
  private final @Nullable Columns row;
  private @Nullable KeyColumns key;
  private boolean watchesCopies;
  private int passStart = -1;

  private Planner(
      List<Rule> rules, TableInput input, SeenFields seenFields, TableListener listener) {
    this.row = StoredColumns.ofRow(input);
    this.key = input.key() == null ? null : new KeyColumns(input.key(), input.keyNames(), false);
    HiddenInputs hidden =
        new HiddenInputs(
            rules,
            input.kind() == TableInput.Wrapping.ENVELOPE,
            row == null || row.isOpen() ? null : row.inputNames());
    this.draft = new PlanDraft(input, seenFields, listener, hidden);
  }

  /**
   * A rule that does not fit the table gives a plan that fails on reaching that rule, as a chain
   * would: an earlier filter may drop the record, or an earlier step may find the missing column.
   */
  public static Plan plan(
      List<Rule> rules, TableInput input, SeenFields seenFields, TableListener listener) {
    Plan plan = new Planner(rules, input, seenFields, listener).plan(rules);
    listener.bound(plan);
    return plan;
  }

  private Plan plan(List<Rule> rules) {
    List<Plan.Heading> input = headings(row);
    Storage.Stored outputRow = null;
    Storage.Stored outputKey = null;
    RuleFailure failure = null;
    for (int i = 0; i < rules.size() && failure == null; i++) {
      gatherFlattening(flattens(rules.get(i)));
      int first = draft.operationCount();
      try {

        TableInput earlier = draft.input();
        bind(rules.get(i), rules.subList(i + 1, rules.size()));
        followKey(rules.get(i), earlier);
        if (i == rules.size() - 1) {
          if (row != null) {
            draft.finalChecks().check(row);
            outputRow = new Assembly(row).ifEdited();
          }

          outputKey = key == null ? null : key.assemble();
        }
      } catch (BindFault | RuleFailure fault) {
        RuleFailure failed =
            fault instanceof RuleFailure located
                ? located
                : new RuleFailure(rules.get(i), "", (BindFault) fault);
        draft.takeOperations(first);
        draft.add(
            event -> {
              throw failed;
            });
        draft.hidden().breakOff();
        failure = failed;
      }
    }
    gatherFlattening(false);
    draft.hashedPaths().collect(row);
    // Each set of paths costs the later transforms a plan, so keys without end are not passed on.
    Set<String> hashed =
        draft.seenFields().hasStartedOver() ? Set.of() : draft.hashedPaths().paths();
    Plan.Summary summary =
        new Plan.Summary(
            draft.firstInput(),
            rules,
            input,
            headings(failure == null ? row : null),
            draft.effects(0),
            failure,
            draft.hidden());
    return new Plan(
        draft.takeOperations(0),
        draft.slotCount(false),
        draft.slotCount(true),
        outputRow,
        outputKey,
        new Plan.Delivery(
            draft.input().provenance().withHashed(hashed), SoftDeleting.knownColumns(draft)),
        summary);
  }

  /** Later rules work on the key that a rule has built. */
  @SuppressWarnings("ReferenceEquality")
  private void followKey(Rule rule, TableInput earlier) {
    TableInput now = draft.input();
    if (rule.is(RuleTrait.REKEYS) && now != earlier && now.key() != null) {
      key = new KeyColumns(now.key(), now.keyNames(), true);
    }
  }

  private static boolean flattens(Rule rule) {
    return rule.is(RuleTrait.SPREADS) || rule.isAfterFlatten();
  }

  /** Starts or continues a {@link LearningPass} if the next rule flattens, and ends it if not. */
  private void gatherFlattening(boolean nextFlattens) {
    if (nextFlattens && passStart < 0) {
      passStart = draft.operationCount();
    } else if (!nextFlattens && passStart >= 0) {
      draft.add(new LearningPass(draft.takeOperations(passStart), draft.seenFields()));
      passStart = -1;
    }
  }

  private void bind(Rule rule, List<Rule> later) {
    Columns reached = key == null ? null : key.reach(rule.commonOptions().keyColumn());
    KeyView found = key == null ? null : key.view(reached != null);
    draft.start(found, later);
    NearMisses misses = new NearMisses(rule.step().hides());
    Set<String> keyNames = found == null ? Set.of() : Set.copyOf(found.names());
    KeyView guarded = rule.commonOptions().valueOnly() ? null : found;
    if (key != null && (guarded != null || row == null)) {
      // A key out of reach has no columns, but a rule that drops the whole table still applies.
      Columns columns = reached == null || guarded == null ? key.none() : reached;
      RuleScope scope = new RuleScope(draft, rule, columns, true, keyNames, misses);
      if (guarded != null) {
        new KeyMisses(scope, draft.input().isPartial() ? null : row).check(guarded);
      }
      bind(scope);
    }
    if (row == null) {
      return;
    }
    RuleScope scope = new RuleScope(draft, rule, row, false, keyNames, misses);
    boolean mayLeak = guarded != null && (guarded.isOutOfReach() || !rule.step().hides().isEmpty());
    int first = draft.operationCount();
    boolean hasCopies = !draft.isEnvelope() && CopiedFields.declare(row, draft.seenFields());
    Columns earlier = hasCopies || mayLeak ? row.copy() : row;
    if (rule.is(RuleTrait.ONLY_RENAMES)) {
      draft.hashedPaths().collect(row);
    }
    List<Effect> effects = bindRow(scope, hasCopies ? earlier : null);
    SoftDeleting.spareStandIns(draft, first, effects);
    Set<String> hidden = draft.hidden().follow(rule, effects);
    if (rule.isAfterFlatten()) {
      finishFlattened(scope, hidden);
    }
    draft.finalChecks().follow(rule, effects);
    draft.hashedPaths().follow(effects);
    Rekeying.followRenames(draft, effects);
    if (guarded != null && guarded.isValue() && reached != null) {
      KeyLeaks.checkName(reached.names(), row, effects);
    }
    if (guarded != null && mayLeak) {
      new KeyLeaks(scope.over(rule, earlier, Set.of()), guarded).check(hidden, effects);
    }
  }

  /** Ends the run of a pipeline's globs on the columns that flattening has made. */
  private void finishFlattened(RuleScope scope, Set<String> hidden) {
    for (String path : hidden) {
      String source = draft.hidden().flattenedFrom(path);
      if (source != null) {
        new Leftovers(scope).hiddenCopy(path, source);
      }
    }
    if (draft.laterRules().stream().limit(1).noneMatch(Rule::isAfterFlatten)) {
      draft.hidden().forgetMade();
    }
  }

  /**
   * Binds a rule to the row and to the copies of its columns, and returns what it does.
   *
   * @param withCopies the row as the rule found it, or null if it holds no copies
   */
  private List<Effect> bindRow(RuleScope scope, @Nullable Columns withCopies) {
    int first = draft.effectCount();
    bind(scope);
    scope.nearMisses().finish();
    List<Effect> own = draft.effects(first);
    boolean alters =
        !scope.nearMisses().hidden().isEmpty()
            || own.stream()
                .map(Effect::action)
                .anyMatch(action -> action != Action.FILTER && action != Action.CHECK);
    if (alters && !draft.isEnvelope() && scope.columns().isOpen() && !watchesCopies) {
      watchesCopies = true;
      CopiedFields.watch(draft);
    }
    if (alters && withCopies != null) {
      new CopiedFields(scope, withCopies, own).bind();
    }
    return draft.effects(first);
  }

  /** Names are settled after each rule, so that a pipeline gives the same ones as a chain. */
  private static void bind(RuleScope scope) {
    Columns columns = scope.columns();
    List<Storage.StoredField> earlier = columns.nestedColumns();
    TableEditor.bind(scope);
    for (Storage.StoredField renamed :
        columns.storage().withDistinctNames(earlier, columns.nestedColumns())) {
      Column.Position position = columns.existing(renamed.name()).position();
      columns.put(renamed.name(), Column.of(renamed.storage(), renamed.accessor(), position));
    }
  }

  private static List<Plan.Heading> headings(@Nullable Columns columns) {
    List<Plan.Heading> headings = new ArrayList<>();
    if (columns != null && !columns.isOpen()) {
      for (String name : columns.names()) {
        Column column = columns.existing(name);
        headings.add(new Plan.Heading(name, column.type(), column.storage().isOptional()));
      }
    }
    return headings;
  }
}
