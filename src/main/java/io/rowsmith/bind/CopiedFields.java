package io.rowsmith.bind;

import static java.util.Objects.requireNonNull;

import io.rowsmith.bind.scope.Column;
import io.rowsmith.bind.scope.ColumnEdits;
import io.rowsmith.bind.scope.Columns;
import io.rowsmith.bind.scope.PlanDraft;
import io.rowsmith.bind.scope.RuleScope;
import io.rowsmith.bind.scope.SelectedColumn;
import io.rowsmith.expression.ColumnPath;
import io.rowsmith.plan.Accessor;
import io.rowsmith.plan.AsBeforeImage;
import io.rowsmith.plan.Frame;
import io.rowsmith.plan.Operation;
import io.rowsmith.plan.nested.EachItem;
import io.rowsmith.plan.schemaless.KeySurvey;
import io.rowsmith.plan.schemaless.KeySurvey.Interest;
import io.rowsmith.plan.schemaless.PresenceCheck;
import io.rowsmith.plan.schemaless.SeenFields;
import io.rowsmith.rule.ConnectorFields;
import io.rowsmith.rule.Effect;
import io.rowsmith.rule.Effect.Action;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Gives the {@code __before_x} and {@code __after_x} fields of an unwrapped row the rule of their
 * column. The rule is bound once more, to a row in which the copies stand for their columns.
 *
 * @param earlier the row as the rule found it
 * @param effects what the rule did to the row
 */
record CopiedFields(RuleScope scope, Columns earlier, List<Effect> effects) {
  private static final String SCOPE = "copies of columns";

  private record ColumnCopy(String name, Column column, String source) {}

  /** Makes the copies that rows without a schema have shown known, and tells if there are any. */
  static boolean declare(Columns row, SeenFields seenFields) {
    for (String name : seenFields.keys(SCOPE)) {
      row.get(name);
      row.get(requireNonNull(ConnectorFields.original(name)));
    }
    return row.hasCopies();
  }

  /** Has the plan bound again when a row without a schema shows a new copy. */
  static void watch(PlanDraft draft) {
    KeySurvey survey = draft.survey(null, Interest.COPY);
    survey.want(Interest.COPY, name -> ConnectorFields.original(name) != null);
    draft.watch(
        false,
        SCOPE,
        frame -> copiesIn(survey.holding(Interest.COPY, frame.row, frame)),
        Set.copyOf(draft.seenFields().keys(SCOPE)));
  }

  private static @Nullable Map<?, ?> copiesIn(@Nullable Map<?, ?> row) {
    if (row == null) {
      return null;
    }
    Map<?, ?> copies = new LinkedHashMap<>(row);
    copies.keySet().removeIf(key -> ConnectorFields.original(String.valueOf(key)) == null);
    return copies;
  }

  void bind() {
    ConnectorFields.COPY_PREFIXES.forEach(this::bind);
  }

  private void bind(String prefix) {
    Columns view = earlier.copy();
    Map<String, Column> copies = new LinkedHashMap<>();
    for (String field : earlier.names()) {
      // A rule that names the field itself has the last word on it.
      if (field.startsWith(prefix) && effects.stream().noneMatch(effect -> effect.alters(field))) {
        String name = field.substring(prefix.length());
        Column copy = earlier.existing(field).closed();
        Column own = view.get(name);
        view.put(name, own == null || own.origin() == null ? copy : copy.knownAs(own.origin()));
        copies.put(name, copy);
      }
    }
    if (copies.isEmpty()) {
      return;
    }
    List<Effect> bound = bindAsBefore(view);
    ColumnEdits edits = new ColumnEdits(scope);
    List<ColumnCopy> results = new ArrayList<>();
    copies.forEach(
        (name, copy) -> {
          List<Effect> own = bound.stream().filter(effect -> effect.alters(name)).toList();
          if (own.isEmpty()) {
            return;
          }
          String target = newName(name, own);
          Column result = target == null ? null : view.get(target);
          String field = prefix + name;
          edits.remove(new SelectedColumn(scope.columns(), field), "taken away with its column");
          if (result == null) {
            scope.note(Action.DROP, List.of(field), "");
            return;
          }
          scope.note(
              name.equals(target) ? Action.CHANGE : Action.RENAME, List.of(field), prefix + target);
          // The row's other columns hold their new values, which an old one must not be made from.
          boolean isKnown =
              !prefix.equals(ConnectorFields.BEFORE) || readsOnly(copies.keySet(), own);
          results.add(
              new ColumnCopy(
                  prefix + target, follow(copy, result.closed().stored(), isKnown), field));
        });
    results.forEach(
        copy -> edits.insert(scope.columns(), copy.name(), copy.column(), copy.source()));
  }

  /** Binds the rule to other columns, where it computes values but fails no record for them. */
  private List<Effect> bindAsBefore(Columns view) {
    int first = scope.draft().operationCount();
    List<Effect> bound =
        scope.draft().effectsOf(() -> TableEditor.bind(scope.over(scope.rule(), view, Set.of())));
    List<Operation.PerImage> operations = new ArrayList<>();
    for (Operation operation : scope.draft().takeOperations(first)) {
      if (operation instanceof Operation.PerImage perImage
          && !(EachItem.unwrapped(operation) instanceof PresenceCheck)) {
        operations.add(perImage);
      }
    }
    scope.add(new AsBeforeImage(operations));
    return bound;
  }

  /** What its effects leave a column called, or null if a mapping gives that name to another. */
  private static @Nullable String newName(String name, List<Effect> own) {
    boolean isReplaced =
        own.stream()
            .anyMatch(effect -> effect.action() == Action.MAP && effect.target().equals(name));
    return own.stream()
        .filter(effect -> effect.moved().equals(name))
        .map(Effect::target)
        .findFirst()
        .orElse(isReplaced ? null : name);
  }

  /** Whether some effects read nothing but the key and the columns that have copies. */
  private boolean readsOnly(Set<String> copied, List<Effect> own) {
    return own.stream()
        .flatMap(effect -> effect.sources().stream())
        .allMatch(
            source ->
                Stream.concat(copied.stream(), scope.keyNames().stream())
                    .anyMatch(name -> ColumnPath.isWithin(source, name)));
  }

  /** A copy is null where the event had no such image, and then stays so. */
  private Column follow(Column copy, Column result, boolean isKnown) {
    Accessor accessor =
        frame -> {
          Object given = copy.accessor().get(frame);
          return given == null || Frame.isAbsent(given)
              ? given
              : isKnown ? result.accessor().get(frame) : null;
        };
    return scope.inSlot(
        new Column(
            result.storage().optional(),
            result.type(),
            accessor,
            false,
            null,
            copy.position(),
            null));
  }
}
