package io.rowsmith.connect.copies;

import static java.util.Objects.requireNonNull;

import io.rowsmith.bind.Planner;
import io.rowsmith.connect.schema.Containers;
import io.rowsmith.connect.schema.Memo;
import io.rowsmith.connect.schema.Reshaping;
import io.rowsmith.connect.schema.SchemaCopy;
import io.rowsmith.connect.schema.SchemaStorage;
import io.rowsmith.connect.schema.SchemalessStorage;
import io.rowsmith.plan.Event;
import io.rowsmith.plan.Plan;
import io.rowsmith.plan.Storage;
import io.rowsmith.plan.TableInput;
import io.rowsmith.plan.TableListener;
import io.rowsmith.plan.schemaless.SeenFields;
import io.rowsmith.plan.schemaless.StalePlan;
import io.rowsmith.rule.CommonOptions;
import io.rowsmith.rule.Rule;
import io.rowsmith.rule.RuleFailure;
import io.rowsmith.rule.RuleTrait;
import io.rowsmith.rule.TableName;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaAndValue;
import org.apache.kafka.connect.data.Struct;
import org.jspecify.annotations.Nullable;

/**
 * A table's rules, bound once to each set of columns that travels apart from its row and key. They
 * are bound as to a key, so rules on other columns are skipped.
 */
final class DetachedRules {
  private final TableName table;
  private final List<Rule> rules;
  private final Memo<ColumnSet, Plan> plans = new Memo<>();
  private final Memo<ColumnSet, Narrowed> narrowed = new Memo<>();

  /** Those of some columns that the rules can be applied to, and how to get a value of them. */
  private record Narrowed(ColumnSet columns, UnaryOperator<Object> copy) {}

  /** The fields of a Struct, or else the names in a Map. */
  record ColumnSet(@Nullable Schema struct, @Nullable List<String> names) {
    ColumnSet only(Predicate<String> kept) {
      return struct == null
          ? new ColumnSet(null, requireNonNull(names).stream().filter(kept).toList())
          : new ColumnSet(
              new SchemaCopy(struct)
                  .fields(field -> kept.test(field.name()) ? field.schema() : null)
                  .build(),
              null);
    }
  }

  DetachedRules(TableName table, List<Rule> rules) {
    this.table = table;
    this.rules = rules.stream().filter(rule -> !rule.delivers()).toList();
  }

  /** For copies of columns, as opposed to keys that identify a record. */
  static DetachedRules forCopies(TableName table, List<Rule> rules) {
    return new DetachedRules(
        table,
        rules.stream()
            .filter(rule -> !rule.is(RuleTrait.REKEYS))
            .map(DetachedRules::unguarded)
            .toList());
  }

  /** A copy identifies no record, so the options that protect keys do not hold for it. */
  private static Rule unguarded(Rule rule) {
    CommonOptions own = rule.commonOptions();
    CommonOptions commonOptions =
        new CommonOptions(
            own.tables(),
            own.onMissing(),
            false,
            null,
            true,
            own.columnTypes(),
            own.typesNameInput(),
            own.onError(),
            own.rejectTopic(),
            own.rawRejects(),
            own.showValues(),
            own.columnDefaults(),
            own.unavailableValues(),
            own.marker(),
            own.environment());
    return rule.under(commonOptions);
  }

  /** Whether the rules could be bound: none drops one of the columns or is refused on it. */
  boolean fit(ColumnSet columns) {
    return plan(columns).summary().failure() == null;
  }

  boolean changes(ColumnSet columns) {
    return plan(columns).keyStorage() != null;
  }

  /** The schema that {@link #copy} gives to Structs of this one. */
  Schema schemaOfCopy(Schema struct) {
    ColumnSet kept = narrowed.get(new ColumnSet(struct, null), this::fitting).columns();
    return requireNonNull(SchemaStorage.schemaOf(plan(kept).keyStorage(), kept.struct()));
  }

  /**
   * A Struct or Map after the rules. A column is left out if it is dropped, or if its rule needs
   * the rest of the row.
   */
  Object copy(Object value, Event event) {
    Narrowed fitting =
        narrowed.get(
            value instanceof Struct struct
                ? new ColumnSet(struct.schema(), null)
                : new ColumnSet(null, Containers.names(value)),
            this::fitting);
    Object rest = fitting.copy().apply(value);
    SchemaAndValue result = apply(fitting.columns(), rest, event);
    return result == null ? rest : result.value();
  }

  /** As in a {@code before} image, a bad value fails no record and does not stay either. */
  @Nullable Object copyOrNull(Object value, Event event) {
    try {
      return copy(value, event);
    } catch (RuleFailure unusable) {
      return null;
    }
  }

  private Narrowed fitting(ColumnSet all) {
    if (fit(all)) {
      return new Narrowed(all, UnaryOperator.identity());
    }
    ColumnSet alone = all.only(name -> fit(all.only(name::equals)));
    ColumnSet kept = fit(alone) ? alone : all.only(name -> false);
    Schema struct = all.struct();
    if (struct != null) {
      return new Narrowed(kept, Reshaping.of(struct, requireNonNull(kept.struct())));
    }
    Set<String> names = Set.copyOf(requireNonNull(kept.names()));
    return new Narrowed(kept, value -> Containers.only((Map<?, ?>) value, names::contains));
  }

  /** Null if no rule changes these columns. Throws a {@link io.rowsmith.rule.RuleFailure}. */
  @Nullable SchemaAndValue apply(ColumnSet columns, Object value, Event event) {
    Plan plan = plan(columns);
    while (true) {
      try {
        Storage output = plan.keyStorage();
        Object result = plan.otherKey(event, value);
        return output == null
            ? null
            : new SchemaAndValue(SchemaStorage.schemaOf(output, null), result);
      } catch (StalePlan stale) {
        plan = bind(columns, stale.seenFields());
        plans.put(columns, plan);
      }
    }
  }

  private Plan plan(ColumnSet columns) {
    return plans.get(columns, first -> bind(first, SeenFields.NONE));
  }

  private Plan bind(ColumnSet columns, SeenFields seenFields) {
    Storage key =
        columns.struct() == null ? SchemalessStorage.FORMAT : new SchemaStorage(columns.struct());
    TableInput input = new TableInput(table, TableInput.Wrapping.PLAIN, null, key, columns.names());
    // This is not the table's own plan, so no listener must hear of it.
    return Planner.plan(rules, input, seenFields, TableListener.UNHEARD);
  }
}
