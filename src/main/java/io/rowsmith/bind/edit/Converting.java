package io.rowsmith.bind.edit;

import io.rowsmith.bind.guard.HashedColumns;
import io.rowsmith.bind.scope.Column;
import io.rowsmith.bind.scope.ColumnEdits;
import io.rowsmith.bind.scope.ColumnEdits.ColumnValues;
import io.rowsmith.bind.scope.ColumnResolver;
import io.rowsmith.bind.scope.ColumnSelector;
import io.rowsmith.bind.scope.Leftovers;
import io.rowsmith.bind.scope.PathValues;
import io.rowsmith.bind.scope.RuleScope;
import io.rowsmith.bind.scope.SelectedColumn;
import io.rowsmith.error.BindFault;
import io.rowsmith.expression.ColumnPath;
import io.rowsmith.plan.Accessor;
import io.rowsmith.plan.ColumnReader;
import io.rowsmith.rule.ColumnList;
import io.rowsmith.rule.Effect;
import io.rowsmith.rule.Effect.Action;
import io.rowsmith.rule.RuleFailure;
import io.rowsmith.type.Kind;
import io.rowsmith.type.Type;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Converts each value of some columns, in place or into a target. */
public final class Converting {
  private final RuleScope scope;
  private final HashedColumns hashed;
  private final Set<String> convertedPaths = new HashSet<>();

  public Converting(RuleScope scope) {
    this.scope = scope;
    this.hashed = new HashedColumns(scope);
  }

  public void convert(
      ColumnList columns,
      @Nullable ColumnPath target,
      Function<ColumnReader, Conversion> rule,
      boolean hashes) {
    ColumnPath source = columns.single();
    if (target != null && source != null && !target.equals(source)) {
      List<SelectedColumn> targets = convertInto(source, target, rule);
      if (hashes) {
        targets.forEach(hashed::mark);
      }
      return;
    }
    for (SelectedColumn selected : ColumnSelector.toEdit(scope, columns)) {
      convert(selected, rule);
      // A type selects a column without a schema in some rows only.
      if (hashes
          && (selected.guard == null || !selected.columns.isTop() || selected.name.contains("."))) {
        hashed.mark(selected);
      }
    }
  }

  /** Returns the selected columns that it has written. */
  private List<SelectedColumn> convertInto(
      ColumnPath source, ColumnPath target, Function<ColumnReader, Conversion> rule) {
    List<SelectedColumn> targets = TargetValues.selection(scope, target, true);
    if (targets.isEmpty()) {
      return targets;
    }
    List<SelectedColumn> sources = new ColumnResolver(scope).required(source);
    boolean isMissing = sources.isEmpty();
    if (isMissing && scope.isKey()) {
      throw Inputs.notFromKey(source.toString());
    }
    if (isMissing && !scope.fillsMissing()) {
      return List.of();
    }
    boolean isPerItem = !isMissing && source.isPlural() && target.isPlural();
    Column column;
    if (isPerItem) {
      sources = PathValues.innermost(sources);
      targets = PathValues.innermost(targets);
      if (!sources.get(0).isInSameFrames(targets.get(0))) {
        throw new BindFault("'" + target + "' must lie in the same array as '" + source + "'");
      }
      column = PathValues.either(sources);
    } else {
      column = isMissing ? new PathValues(scope).nulls() : new PathValues(scope).one(sources);
    }
    ColumnReader reader = scope.reader(source.toString(), column);
    Conversion conversion = conversion(reader, rule);
    Effect added = new Effect(scope.rule(), Action.ADD, List.of(reader.name()), target.toString());
    if (scope.rule().step().conceals(added)) {
      new Leftovers(scope).mayAdd(target, targets);
    }
    Type type = isMissing && conversion.type().kind() == Kind.ANY ? Type.STRING : conversion.type();
    boolean nullable =
        isMissing
            || conversion.nullable()
            || column.storage().isOptional()
            || !sources.get(0).columns.isTop();
    Accessor converted = conversion.over(reader);
    boolean skipsAbsent = !scope.readsMissingAsNull();
    Accessor accessor =
        skipsAbsent
            ? converted
            : frame -> reader.isAbsent(frame) ? conversion.ifNull() : converted.get(frame);
    new TargetValues(scope, new ColumnValues(List.of(reader), type, nullable, accessor), isPerItem)
        .writeTo(targets, skipsAbsent);
    for (SelectedColumn selected : targets) {
      if (scope.hasSchema() && selected.guard == null) {
        selected.columns.put(
            selected.name, conversion.inItsStorage(selected.columns.existing(selected.name)));
      }
    }
    return targets;
  }

  public void convert(SelectedColumn selected, Function<ColumnReader, Conversion> rule) {
    ColumnReader reader = scope.reader(selected);
    Conversion conversion = conversion(reader, rule);
    boolean staysHashed = scope.isHashed(selected) && conversion.keepsHashes();
    if (!conversion.oneToOne()) {
      scope.checkKeyChange(selected);
    }
    ColumnEdits edits = new ColumnEdits(scope);
    ColumnValues values =
        new ColumnValues(
            List.of(reader), conversion.type(), conversion.nullable(), conversion.over(reader));
    Column results = edits.changed(selected, values, conversion.convertDefault(reader));
    // Without a schema, a type selects a column in some rows only, so nothing holds for all.
    edits.replace(
        selected,
        selected.guard == null || scope.hasSchema() ? conversion.inItsStorage(results) : results);
    if (staysHashed) {
      hashed.mark(selected);
    }
    // Without a schema one path has several readings, of which a row meets only one.
    if (convertedPaths.add(selected.path())) {
      scope.effect(Action.CHANGE, List.of(reader), selected.path());
    }
  }

  private Conversion conversion(ColumnReader reader, Function<ColumnReader, Conversion> rule) {
    try {
      return rule.apply(reader);
    } catch (BindFault fault) {
      throw new RuleFailure(scope.rule(), reader.name(), fault);
    }
  }
}
