package io.rowsmith.connect.envelope;

import static java.util.Objects.requireNonNull;

import io.rowsmith.bind.Planner;
import io.rowsmith.connect.schema.Memo;
import io.rowsmith.connect.schema.SchemaStorage;
import io.rowsmith.connect.schema.SchemalessStorage;
import io.rowsmith.connect.schema.Schemas;
import io.rowsmith.plan.Event;
import io.rowsmith.plan.Plan;
import io.rowsmith.plan.Storage;
import io.rowsmith.plan.TableInput;
import io.rowsmith.plan.TableListener;
import io.rowsmith.plan.schemaless.SeenFields;
import io.rowsmith.plan.schemaless.StalePlan;
import io.rowsmith.rule.Rule;
import io.rowsmith.rule.TableName;
import java.util.List;
import java.util.function.Predicate;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaAndValue;
import org.jspecify.annotations.Nullable;

/**
 * A table's rules, bound once to each set of columns that travels apart from its row and key. They
 * are bound as to a key, so rules on other columns are skipped.
 */
final class KeyPlans {
  private final TableName table;
  private final List<Rule> rules;
  private final Memo<Columns, Plan> plans = new Memo<>();

  /** The fields of a Struct, or else the names in a Map. */
  record Columns(@Nullable Schema struct, @Nullable List<String> names) {
    Columns only(Predicate<String> kept) {
      return struct == null
          ? new Columns(null, requireNonNull(names).stream().filter(kept).toList())
          : new Columns(
              Schemas.withFields(struct, field -> kept.test(field.name()) ? field.schema() : null),
              null);
    }
  }

  KeyPlans(TableName table, List<Rule> rules) {
    this.table = table;
    this.rules = rules;
  }

  /** Whether the rules could be bound: none drops one of the columns or is refused on it. */
  boolean fit(Columns columns) {
    return plan(columns).summary().failure() == null;
  }

  boolean changes(Columns columns) {
    return plan(columns).keyFormat() != null;
  }

  /** The schema that the columns get, if they have one. */
  @Nullable Schema schema(Columns columns) {
    Storage output = plan(columns).keyFormat();
    return output == null || !output.hasSchema()
        ? columns.struct()
        : SchemaStorage.schemaOf(output);
  }

  /** Null if no rule changes these columns. Throws a {@link io.rowsmith.rule.RuleFailure}. */
  @Nullable SchemaAndValue apply(Columns columns, Object value, Event event) {
    Plan plan = plan(columns);
    while (true) {
      try {
        Storage output = plan.keyFormat();
        Object result = plan.otherKey(event, value);
        return output == null
            ? null
            : new SchemaAndValue(
                output.hasSchema() ? SchemaStorage.schemaOf(output) : null, result);
      } catch (StalePlan rebind) {
        plan = bind(columns, rebind.sightings());
        plans.put(columns, plan);
      }
    }
  }

  private Plan plan(Columns columns) {
    return plans.get(columns, first -> bind(first, SeenFields.NONE));
  }

  private Plan bind(Columns columns, SeenFields sightings) {
    Storage key =
        columns.struct() == null ? SchemalessStorage.FORMAT : new SchemaStorage(columns.struct());
    TableInput layout =
        new TableInput(table, TableInput.Wrapping.PLAIN, null, key, columns.names());
    // This is not the table's own plan, so no listener must hear of it.
    return Planner.plan(rules, layout, sightings, TableListener.UNHEARD);
  }
}
