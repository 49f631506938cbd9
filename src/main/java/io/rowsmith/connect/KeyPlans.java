package io.rowsmith.connect;

import static java.util.Objects.requireNonNull;

import io.rowsmith.plan.Event;
import io.rowsmith.plan.Format;
import io.rowsmith.plan.Layout;
import io.rowsmith.plan.Plan;
import io.rowsmith.plan.Planner;
import io.rowsmith.plan.Rebind;
import io.rowsmith.plan.Rule;
import io.rowsmith.plan.Sightings;
import io.rowsmith.plan.TableName;
import io.rowsmith.plan.Tally;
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
    Format output = plan(columns).keyFormat();
    return output == null || !output.hasSchema() ? columns.struct() : SchemaFormat.schemaOf(output);
  }

  /** Null if no rule changes these columns. Throws a {@link io.rowsmith.plan.Failure}. */
  @Nullable SchemaAndValue apply(Columns columns, Object value, Event event) {
    Plan plan = plan(columns);
    while (true) {
      try {
        Format output = plan.keyFormat();
        Object result = plan.otherKey(event, value);
        return output == null
            ? null
            : new SchemaAndValue(output.hasSchema() ? SchemaFormat.schemaOf(output) : null, result);
      } catch (Rebind rebind) {
        plan = bind(columns, rebind.sightings());
        plans.put(columns, plan);
      }
    }
  }

  private Plan plan(Columns columns) {
    return plans.get(columns, first -> bind(first, Sightings.NONE));
  }

  private Plan bind(Columns columns, Sightings sightings) {
    Format key = columns.struct() == null ? Schemaless.FORMAT : new SchemaFormat(columns.struct());
    Layout layout = new Layout(table, Layout.Kind.PLAIN, null, key, columns.names());
    // This is not the table's own plan, so no listener must hear of it.
    return Planner.plan(rules, layout, sightings, Tally.UNHEARD);
  }
}
