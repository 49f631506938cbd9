package io.rowsmith.bind;

import static java.util.Objects.requireNonNull;

import io.rowsmith.bind.guard.HiddenPaths;
import io.rowsmith.bind.scope.Column;
import io.rowsmith.bind.scope.Columns;
import io.rowsmith.bind.scope.NearMisses;
import io.rowsmith.bind.scope.RuleScope;
import io.rowsmith.error.BindFault;
import io.rowsmith.error.Suggestions;
import io.rowsmith.plan.Accessor;
import io.rowsmith.plan.Operation;
import io.rowsmith.plan.PlainKeyCheck;
import io.rowsmith.plan.Plan;
import io.rowsmith.plan.Storage;
import io.rowsmith.plan.TableInput;
import io.rowsmith.plan.TableListener;
import io.rowsmith.plan.UnparsedKeyCheck;
import io.rowsmith.plan.schemaless.CaseVariants;
import io.rowsmith.plan.schemaless.NewFieldCheck;
import io.rowsmith.plan.schemaless.SeenFields;
import io.rowsmith.rule.ColumnList;
import io.rowsmith.rule.ColumnTrail;
import io.rowsmith.rule.Effect;
import io.rowsmith.rule.Rule;
import io.rowsmith.rule.RuleFailure;
import io.rowsmith.rule.TableName;
import io.rowsmith.type.Kind;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Binds a table's rules in order, to its key and its rows side by side. */
public final class Planner {
  private final TableInput layout;
  private final SeenFields sightings;
  private final TableListener tally;
  private final @Nullable Columns row;
  private final @Nullable Columns key;
  private final boolean keyIsValue;
  private final ColumnTrail trail;
  private final List<Operation> operations = new ArrayList<>();
  private final List<Operation> keyOperations = new ArrayList<>();
  private final List<Effect> effects = new ArrayList<>();
  private final Set<String> scopes = new HashSet<>();
  private final Slots rowSlots = new Slots();
  private final Slots keySlots = new Slots();
  private @Nullable String keyColumn;
  private @Nullable CaseVariants spellings;
  private NearMisses nearMisses = new NearMisses(ColumnList.NONE);
  private boolean watchesCopies;

  /** What binding something added to a plan. */
  record Detached(List<Operation> operations, List<Effect> effects) {}

  /** Counts the values that a plan computes for one image. */
  public static final class Slots {
    private int count;

    public int count() {
      return count;
    }
  }

  private Planner(List<Rule> rules, TableInput layout, SeenFields sightings, TableListener tally) {
    this.layout = layout;
    this.sightings = sightings;
    this.tally = tally;
    this.row = layout.row() == null ? null : Columns.of(layout.row(), Accessor.ROW, "");
    this.trail =
        new ColumnTrail(
            rules,
            layout.kind() == TableInput.Wrapping.ENVELOPE,
            row == null || row.isOpen() ? null : row.inputNames());
    Storage format = layout.key();
    this.keyIsValue =
        format != null
            && (layout.keyNames() == null || format.entry() == null)
            && format.type().kind() != Kind.STRUCT;
    if (format == null || keyIsValue) {
      this.key = format == null ? null : Columns.ofValue(format, "");
    } else {
      this.key =
          layout.keyNames() == null
              ? Columns.of(format, Accessor.ROW, "")
              : Columns.ofKeys(format, layout.keyNames());
    }
  }

  /**
   * A rule that does not fit the table gives a plan that fails on reaching that rule, as a chain
   * would: an earlier filter may drop the record, or an earlier step may find the missing column.
   */
  public static Plan plan(
      List<Rule> rules, TableInput layout, SeenFields sightings, TableListener tally) {
    Planner planner = new Planner(rules, layout, sightings, tally);
    List<Plan.Heading> input = headings(planner.row);
    Storage.Stored row = null;
    Storage.Stored key = null;
    RuleFailure failure = null;
    for (int i = 0; i < rules.size() && failure == null; i++) {
      Rule rule = rules.get(i);
      int start = planner.operations.size();
      try {
        planner.bind(rule);
        if (i == rules.size() - 1) {
          row =
              planner.row == null || !planner.row.isEdited()
                  ? null
                  : planner.row.assemble(planner.row.format());
          key = planner.assembleKey();
        }
      } catch (BindFault | RuleFailure fault) {
        RuleFailure failed =
            fault instanceof RuleFailure located
                ? located
                : new RuleFailure(rule, "", (BindFault) fault);
        planner.operations.subList(start, planner.operations.size()).clear();
        planner.operations.add(
            event -> {
              throw failed;
            });
        failure = failed;
        planner.trail.breakOff();
      }
    }
    Plan.Summary summary =
        new Plan.Summary(
            layout,
            rules,
            input,
            headings(failure == null ? planner.row : null),
            List.copyOf(planner.effects),
            failure,
            planner.trail);
    Plan plan =
        new Plan(
            planner.operations,
            planner.keyOperations,
            planner.rowSlots.count,
            planner.keySlots.count,
            row,
            key,
            summary);
    tally.bound(plan);
    return plan;
  }

  private void bind(Rule rule) {
    nearMisses = new NearMisses(rule.step().hides());
    boolean reachable = key != null && (!keyIsValue || nameKey(key, rule.policy().keyColumn()));
    Set<String> keyNames = key != null && reachable ? Set.copyOf(key.names()) : Set.of();
    boolean valueOnly = rule.policy().valueOnly();
    if (key != null && (!valueOnly || row == null)) {
      // A key out of reach has no columns, but a rule that drops the whole table still applies.
      Columns shape = reachable && !valueOnly ? key : Columns.ofKeys(key.format(), List.of());
      bind(new RuleScope(this, rule, shape, true, keyNames));
    }
    if (row != null) {
      int start = effects.size();
      bindRow(
          new RuleScope(this, rule, row, false, keyNames), key != null && !reachable && !valueOnly);
      if (key != null && keyIsValue && !valueOnly) {
        List<String> altered = Effect.altered(effects.subList(start, effects.size()));
        if (reachable) {
          checkKeyColumn(row, key.names(), altered);
        } else if (!altered.isEmpty()) {
          add(new UnparsedKeyCheck(rule, altered));
        }
      }
    }
  }

  /** Binds a rule to the row, and to every other place in it where a column's value stands. */
  private void bindRow(RuleScope binding, boolean hasUnnamedKey) {
    Rule rule = binding.rule();
    Columns shape = binding.shape();
    boolean hides = !rule.step().hides().isEmpty();
    boolean mayHaveCopies = layout.kind() != TableInput.Wrapping.ENVELOPE;
    boolean hasCopies = mayHaveCopies && CopiedFields.declare(shape, sightings);
    Columns earlier = hasCopies || (hides && hasUnnamedKey) ? shape.copy() : shape;
    int start = effects.size();
    HiddenPaths.check(binding);
    bind(binding);
    nearMisses.finish();
    List<Effect> own = List.copyOf(effects.subList(start, effects.size()));
    boolean alters =
        hides
            || own.stream()
                .anyMatch(
                    effect ->
                        effect.action() != Effect.Action.FILTER
                            && effect.action() != Effect.Action.CHECK);
    if (alters && mayHaveCopies && shape.isOpen() && !watchesCopies) {
      watchesCopies = true;
      CopiedFields.watch(this);
    }
    if (alters && hasCopies) {
      new CopiedFields(binding, earlier, own).bind();
    }
    Set<String> hidden = trail.follow(rule, effects.subList(start, effects.size()));
    if (hasUnnamedKey) {
      PlainKeyCheck.bind(new RuleScope(this, rule, earlier, false, Set.of()), hidden);
    }
  }

  /** A misspelt {@code key.column} would leave in the key what the rule hides in the row. */
  private static void checkKeyColumn(Columns row, List<String> keyNames, List<String> altered) {
    for (String name : keyNames) {
      for (String column : altered) {
        if (!name.contains(".")
            && Suggestions.isNearMiss(name, column)
            && !row.wasVacated(name)
            && row.get(name) == null) {
          throw new BindFault(
              "key.column names '"
                  + name
                  + "', which the row does not have. Did you mean '"
                  + column
                  + "'? If not, set apply.to=value");
        }
      }
    }
  }

  /** Names are settled after each rule, so that a pipeline gives the same ones as a chain. */
  private static void bind(RuleScope binding) {
    Columns shape = binding.shape();
    List<Storage.Part> earlier = shape.nestedColumns();
    Step.of(binding.rule()).bind(new TableEditor(binding));
    for (Storage.Part renamed : shape.format().withDistinctNames(earlier, shape.nestedColumns())) {
      Column.Position position = requireNonNull(shape.get(renamed.name())).position();
      Storage stored = renamed.format();
      shape.put(
          renamed.name(),
          new Column(stored, stored.type(), renamed.cell(), false, null, position, null));
    }
  }

  /** Steps that share a {@code key.column} follow that column through their renames. */
  private boolean nameKey(Columns shape, @Nullable String name) {
    if (name != null && !name.equals(keyColumn)) {
      shape.relabel(shape.names().get(0), name);
      keyColumn = name;
    }
    return name != null;
  }

  private Storage.@Nullable Stored assembleKey() {
    if (key == null || !key.isEdited()) {
      return null;
    }
    if (!keyIsValue) {
      return key.assemble(key.format());
    }
    if (key.names().size() != 1) {
      throw new BindFault("the key is a single value, so it must stay one column");
    }
    Column column = requireNonNull(key.get(key.names().get(0))).closed();
    return new Storage.Stored(column.format(), column.storedCell());
  }

  private static List<Plan.Heading> headings(@Nullable Columns shape) {
    List<Plan.Heading> headings = new ArrayList<>();
    if (shape != null && !shape.isOpen()) {
      for (String name : shape.names()) {
        Column column = requireNonNull(shape.get(name));
        headings.add(new Plan.Heading(name, column.type(), column.format().isOptional()));
      }
    }
    return headings;
  }

  public TableInput.Wrapping kind() {
    return layout.kind();
  }

  TableInput layout() {
    return layout;
  }

  TableName table() {
    return layout.table();
  }

  public SeenFields sightings() {
    return sightings;
  }

  /** Those of the rule that is being bound. */
  public NearMisses nearMisses() {
    return nearMisses;
  }

  /** Binds something, and hands its operations and effects to the caller instead of the plan. */
  Detached detach(Runnable binding) {
    int firstOperation = operations.size();
    int firstEffect = effects.size();
    binding.run();
    List<Operation> newOperations = operations.subList(firstOperation, operations.size());
    List<Effect> newEffects = effects.subList(firstEffect, effects.size());
    Detached detached = new Detached(List.copyOf(newOperations), List.copyOf(newEffects));
    newOperations.clear();
    newEffects.clear();
    return detached;
  }

  public ColumnTrail trail() {
    return trail;
  }

  TableListener tally() {
    return tally;
  }

  public boolean hasKey() {
    return key != null;
  }

  public Slots rowSlots() {
    return rowSlots;
  }

  public CaseVariants spellings() {
    if (spellings == null) {
      spellings = new CaseVariants(newSlot(false));
    }
    return spellings;
  }

  public Accessor.Slot newSlot(boolean forKey) {
    return new Accessor.Slot((forKey ? keySlots : rowSlots).count++);
  }

  public void add(Operation operation) {
    operations.add(operation);
    if (operation instanceof Operation.PerImage perImage && perImage.isOnKey()) {
      keyOperations.add(operation);
    }
  }

  /** The watch at the end of the plan so far, to which the caller adds a map of this scope. */
  public NewFieldCheck keyWatch(boolean onKey, String scope) {
    scopes.add(scope);
    if (!operations.isEmpty()
        && operations.get(operations.size() - 1) instanceof NewFieldCheck last
        && last.isOnKey() == onKey) {
      return last;
    }
    NewFieldCheck watch = new NewFieldCheck(onKey, sightings, scopes);
    add(watch);
    return watch;
  }

  public void note(Effect effect) {
    effects.add(effect);
  }

  /** Binds something without noting its effects. Returns the columns they read, or null if none. */
  @Nullable List<String> sourcesOf(Runnable binding) {
    int start = effects.size();
    binding.run();
    List<Effect> added = effects.subList(start, effects.size());
    List<String> sources =
        added.isEmpty()
            ? null
            : added.stream().flatMap(effect -> effect.sources().stream()).distinct().toList();
    added.clear();
    return sources;
  }
}
