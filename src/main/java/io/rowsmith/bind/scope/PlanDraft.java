package io.rowsmith.bind.scope;

import io.rowsmith.plan.Accessor;
import io.rowsmith.plan.Operation;
import io.rowsmith.plan.TableInput;
import io.rowsmith.plan.TableListener;
import io.rowsmith.plan.nested.ItemLoop;
import io.rowsmith.plan.schemaless.KeySurvey;
import io.rowsmith.plan.schemaless.KeySurvey.Interest;
import io.rowsmith.plan.schemaless.NewFieldCheck;
import io.rowsmith.plan.schemaless.SeenFields;
import io.rowsmith.rule.ColumnHistory;
import io.rowsmith.rule.Effect;
import io.rowsmith.rule.HiddenInputs;
import io.rowsmith.rule.Rule;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the rules that are bound so far have added to a table's plan. */
public final class PlanDraft {
  private final TableInput firstInput;
  private TableInput input;
  private @Nullable KeyView key;
  private final Set<String> keyInputs = new HashSet<>();
  private boolean softensDeletes;
  private final SeenFields seenFields;
  private final TableListener listener;
  private final HiddenInputs hidden;
  private final List<Operation> operations = new ArrayList<>();
  private final List<Effect> effects = new ArrayList<>();
  private final Set<String> watched = new HashSet<>();
  private final Set<String> awaited = ConcurrentHashMap.newKeySet();
  private final FinalChecks finalChecks = new FinalChecks();
  private final HashedPaths hashedPaths;
  private List<Rule> laterRules = List.of();
  private int rowSlots;
  private int keySlots;
  private final Map<SurveyPlace, KeySurvey> surveys = new HashMap<>();

  private record SurveyPlace(@Nullable ItemLoop loop, boolean isForEveryRow) {}

  public PlanDraft(
      TableInput input, SeenFields seenFields, TableListener listener, HiddenInputs hidden) {
    this.input = input;
    this.firstInput = input;
    this.hashedPaths = new HashedPaths(input.provenance().hashed());
    this.seenFields = seenFields;
    this.listener = listener;
    this.hidden = hidden;
  }

  /**
   * The records as they reach the next rule, with any new key and without any envelope that is
   * gone.
   */
  public TableInput input() {
    return input;
  }

  /** The records as they came in. */
  public TableInput firstInput() {
    return firstInput;
  }

  public void continueWith(TableInput reshaped) {
    input = reshaped;
  }

  /** The key as the rule that is being bound found it, or null if there is none. */
  public @Nullable KeyView key() {
    return key;
  }

  /** The columns that this key has or, if the rule cannot reach it, was built from. */
  public List<String> keyColumns() {
    return key == null || key.names().isEmpty() ? input.provenance().keySources() : key.names();
  }

  /** Moves on to the next rule, which finds this key. */
  public void start(@Nullable KeyView found, List<Rule> later) {
    key = found;
    laterRules = later;
    List<String> names = found == null ? List.of() : found.names();
    Stream.concat(names.stream(), input.provenance().keySources().stream())
        .filter(name -> history().sourceOf(name) != null)
        .map(history()::inputsOf)
        .forEach(keyInputs::addAll);
  }

  /** The input's columns that are or were in the key, whose values every delete shows. */
  public Set<String> keyInputs() {
    return keyInputs;
  }

  /** Notes that from here on a row may stand for a deleted one, and hold stand-ins. */
  public void softenDeletes() {
    softensDeletes = true;
  }

  public boolean softensDeletes() {
    return softensDeletes;
  }

  /** Whether the rows are the images of change events, to which nothing adds fields. */
  public boolean isEnvelope() {
    return input.kind() == TableInput.Wrapping.ENVELOPE;
  }

  public SeenFields seenFields() {
    return seenFields;
  }

  public TableListener listener() {
    return listener;
  }

  public HiddenInputs hidden() {
    return hidden;
  }

  public ColumnHistory history() {
    return hidden.history();
  }

  /** The paths of the inferred columns of every rule that has found this plan out of date. */
  public Set<String> awaited() {
    return awaited;
  }

  public HashedPaths hashedPaths() {
    return hashedPaths;
  }

  public FinalChecks finalChecks() {
    return finalChecks;
  }

  /** The rules after the one that is being bound. */
  public List<Rule> laterRules() {
    return laterRules;
  }

  public int slotCount(boolean ofKey) {
    return ofKey ? keySlots : rowSlots;
  }

  /** A slot in the frames of a loop or, if there is none, of the key or the row. */
  Accessor.Slot newSlot(boolean forKey, @Nullable ItemLoop loop) {
    return loop != null ? loop.newSlot() : new Accessor.Slot(forKey ? keySlots++ : rowSlots++);
  }

  /**
   * The survey of the maps in the frames of a loop or, if there is none, of the row. Misspellings
   * have their own, since they are slow to judge and matter only when a row lacks a column.
   */
  public KeySurvey survey(@Nullable ItemLoop loop, Interest interest) {
    return surveys.computeIfAbsent(
        new SurveyPlace(loop, interest != Interest.MISSPELT),
        first -> new KeySurvey(newSlot(false, loop)));
  }

  public void add(Operation operation) {
    operations.add(operation);
  }

  public int operationCount() {
    return operations.size();
  }

  /** Takes the operations from a position on out of the plan. */
  public List<Operation> takeOperations(int from) {
    return take(operations, from);
  }

  public void note(Effect effect) {
    effects.add(effect);
  }

  public int effectCount() {
    return effects.size();
  }

  public List<Effect> effects(int from) {
    return List.copyOf(effects.subList(from, effects.size()));
  }

  /** Binds something, and hands its effects to the caller instead of the plan. */
  public List<Effect> effectsOf(Runnable action) {
    int from = effects.size();
    action.run();
    return take(effects, from);
  }

  private static <T> List<T> take(List<T> all, int from) {
    List<T> tail = all.subList(from, all.size());
    List<T> taken = List.copyOf(tail);
    tail.clear();
    return taken;
  }

  /**
   * Has the plan bound again when a map, at this point of the plan, holds a key that is not known.
   */
  public void watch(boolean onKey, String name, Accessor map, Set<String> known) {
    watched.add(name);
    if (!operations.isEmpty()
        && operations.get(operations.size() - 1) instanceof NewFieldCheck last
        && last.isOnKey() == onKey) {
      last.add(name, map, known);
    } else {
      NewFieldCheck check = new NewFieldCheck(onKey, seenFields, watched);
      check.add(name, map, known);
      add(check);
    }
  }
}
