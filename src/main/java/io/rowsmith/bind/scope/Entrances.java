package io.rowsmith.bind.scope;

import static java.util.Objects.requireNonNull;

import io.rowsmith.expression.ColumnPath;
import io.rowsmith.plan.Accessor;
import io.rowsmith.plan.Compute;
import io.rowsmith.plan.Frame;
import io.rowsmith.plan.Storage;
import io.rowsmith.plan.nested.EntranceCheck;
import io.rowsmith.plan.nested.EntranceCheck.Reaction;
import io.rowsmith.plan.nested.EntranceCheck.Strictness;
import io.rowsmith.rule.ColumnList;
import io.rowsmith.type.Kind;
import io.rowsmith.type.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Takes a list's paths and globs into columns, one level at a time, whatever holds the data. Where
 * they edit, it sees to it that a value which cannot be entered is an error and not a miss.
 */
public final class Entrances {
  private final RuleScope scope;
  private final Intent intent;
  private final ColumnList list;
  private final List<String> entered = new ArrayList<>();

  /** What is done at the end of the paths. */
  public enum Intent {
    READ,
    /** What is there is changed, renamed or dropped. */
    EDIT,
    /** A value is written, which makes a new column if the path leads nowhere. */
    WRITE,
    /** All else is dropped. */
    KEEP
  }

  public Entrances(RuleScope scope, Intent intent, ColumnList list) {
    this.scope = scope;
    this.intent = intent;
    this.list = list;
  }

  static Entrances reading(RuleScope scope) {
    return new Entrances(scope, Intent.READ, ColumnList.NONE);
  }

  /** The prefixes of the levels that were entered, and whose contents only a record can tell. */
  public List<String> entered() {
    return List.copyOf(entered);
  }

  /** Whether a path or glob is one with which the rule hides what is there. */
  boolean hides(ColumnPath path) {
    NearMisses names = scope.nearMisses();
    return intent != Intent.READ
        && (names.hides(new ColumnList.Named(path)) || names.hides(new ColumnList.Glob(path)));
  }

  /** The members or items of the column, or null if its type has none. */
  @Nullable Columns enter(Descent step) {
    SelectedColumn holder = step.holder();
    closeGaps(step);
    if (intent == Intent.READ || isListedWhole(holder)) {
      return inside(step);
    }
    Obstacles obstacles = new Obstacles(scope, step);
    boolean hides = hides(step.path());
    if (hides) {
      obstacles.refuseLogicalType();
    }
    if (staysOutsideOfText(step)) {
      if (hides) {
        obstacles.refuseDocuments();
      }
      return null;
    }
    Columns inside = inside(step);
    if (inside == null) {
      if (hides && !isListedOtherwise(step)) {
        obstacles.refuseType(intent == Intent.EDIT);
      }
      return null;
    }
    if (!step.byItems() && inside.storage().hasSchema()) {
      return inside;
    }
    inside = checked(step, strictness(step, hides));
    if (!inside.storage().hasSchema()) {
      entered.add(inside.prefix());
      if (!scope.isKey() && (intent == Intent.KEEP || (hides && step.isGlob()))) {
        scope.draft().hidden().hidesInside(holder.path());
      }
    }
    return inside;
  }

  /** Positions count the items that are left, so an array that has lost some is built anew. */
  private void closeGaps(Descent step) {
    Columns contents = step.column().members();
    Columns items = contents == null ? null : contents.openedItems();
    if (items != null && items.thinnedBy != null && !items.thinnedBy.equals(scope.rule())) {
      Columns columns = step.holder().columns;
      columns.put(step.holder().name, scope.inSlot(columns, step.column().closed()));
    }
  }

  private static @Nullable Columns inside(Descent step) {
    SelectedColumn holder = step.holder();
    if (step.byItems()) {
      return holder.items();
    }
    boolean isArray = step.column().type().kind() == Kind.ARRAY;
    return isArray && step.column().storage().hasSchema() ? null : holder.contents();
  }

  private boolean isListedWhole(SelectedColumn holder) {
    return intent != Intent.WRITE
        && (holder.columns.isTop()
            ? list.selectsWhole(holder.path())
            : list.named().stream().anyMatch(path -> path.toString().equals(holder.path())));
  }

  /** A list may name both {@code a.b} and {@code a[*].b}, for a value that can be either. */
  private boolean isListedOtherwise(Descent step) {
    return list.enters(step.holder().path(), !step.byItems());
  }

  /**
   * Nothing says that a plain string holds JSON. So a wildcard keeps no part of one, and a new
   * column with a dot in its name stands beside it, unless the rule also reads inside it.
   */
  private boolean staysOutsideOfText(Descent step) {
    Storage storage = step.column().storage();
    return storage.hasSchema()
        && storage.type().kind() == Kind.STRING
        && (intent == Intent.KEEP
            ? !step.isExact()
            : intent == Intent.WRITE
                && !step.byItems()
                && !scope.rule().step().reads().enters(step.holder().path(), false));
  }

  private Strictness strictness(Descent step, boolean hides) {
    boolean isStrict = step.isExact() && scope.needsColumns();
    Reaction malformed = step.isExact() ? Reaction.FAIL : Reaction.PASS;
    Reaction other;
    Reaction scalar;
    if (intent == Intent.KEEP) {
      // Another column that has the whole path as its name must not let this one pass.
      scalar = isStrict && step.holder().guard == null ? Reaction.FAIL : Reaction.DROP;
      other = scalar;
      malformed = step.isExact() && step.holder().guard == null ? Reaction.FAIL : Reaction.DROP;
    } else if (intent == Intent.WRITE) {
      other = Reaction.FAIL;
      scalar = step.byItems() || !step.holder().columns.isOpen() ? Reaction.FAIL : Reaction.PASS;
    } else if (hides && !step.isExact()) {
      malformed = step.byItems() ? Reaction.FAIL : Reaction.FAIL_IF_OBJECTS;
      other = step.byItems() ? Reaction.PASS : Reaction.FAIL_IF_OBJECTS;
      scalar = Reaction.PASS;
    } else {
      scalar = hides || (isStrict && !step.isGlob()) ? Reaction.FAIL : Reaction.PASS;
      other = scalar;
    }
    return new Strictness(
        malformed, isListedOtherwise(step) ? Reaction.PASS : other, scalar, step.isExact());
  }

  /**
   * Moves the column into a slot, once, and has each rule's check write its verdict to that slot.
   * What earlier rules made of the contents thus stays in place, and text is parsed only once.
   */
  private Columns checked(Descent step, Strictness strictness) {
    SelectedColumn holder = step.holder();
    Column column = step.column();
    if (column.decoded() || !(column.accessor() instanceof Accessor.Slot)) {
      column = scope.inSlot(holder.columns, column.closed().stored());
    }
    Accessor.Slot slot = (Accessor.Slot) column.accessor();
    boolean nullsBadValues = scope.nullsBadValues();
    holder.columns.put(holder.name, column.in(storage(step, column, nullsBadValues, strictness)));
    Columns inside = requireNonNull(inside(step));
    Predicate<Frame> applies = holder.guard == null ? frame -> true : holder.guard;
    SelectedColumn whole = holder.when(null);
    if (intent == Intent.KEEP && holder.columns.isItems()) {
      holder.columns.thinnedBy = scope.rule();
    }
    scope.add(
        holder.columns,
        new Compute(
            scope.isKey(),
            scope.site(whole.path(), List.of(scope.reader(whole.path(), column.from(slot)))),
            new EntranceCheck(
                slot,
                step.byItems() ? inside.loop() : null,
                strictness,
                applies,
                scope.commonOptions(),
                step.path().toString(),
                whole.path()),
            slot,
            new Compute.Product(
                column.storage().hasSchema() ? column.type() : Type.ANY,
                nullsBadValues && !scope.isKeyColumn(whole),
                holder.columns.isTop(),
                step.column().standIn())));
    return inside;
  }

  private Storage storage(Descent step, Column column, boolean nullsBadValues, Strictness checks) {
    boolean mayBeNull = !scope.isKey() && (nullsBadValues || checks.scalar() == Reaction.DROP);
    Storage storage = column.storage();
    if (!new Obstacles(scope, step).sparesDefault(intent == Intent.EDIT)) {
      storage = storage.withoutDefault();
      // A required column with no default cannot be added to a table that has rows.
      mayBeNull = !scope.isKey();
    }
    storage = step.isExact() ? storage.withAnyLength() : storage;
    return mayBeNull ? storage.optional() : storage;
  }
}
