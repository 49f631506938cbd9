package io.rowsmith.connect;

import static java.util.Objects.requireNonNull;

import io.rowsmith.error.BindFault;
import io.rowsmith.error.DataFault;
import io.rowsmith.plan.Event;
import io.rowsmith.plan.Format;
import io.rowsmith.plan.Layout;
import io.rowsmith.plan.Plan;
import io.rowsmith.plan.Planner;
import io.rowsmith.plan.Rebind;
import io.rowsmith.plan.Sightings;
import io.rowsmith.plan.Tally;
import java.util.List;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaBuilder;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.header.ConnectHeaders;
import org.apache.kafka.connect.header.Header;
import org.apache.kafka.connect.header.Headers;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites the keys that Debezium puts in headers when a row's key changes. An earlier transform
 * may have given the record another key, so the rules are bound to each header's own columns.
 */
final class KeyHeaders {
  private static final String OLD_KEY = "__debezium.oldkey";
  private static final String NEW_KEY = "__debezium.newkey";

  private final Plan plan;
  private final @Nullable Schema keySchema;
  private final Tally tally;

  /** For the record's own plan, and the schema that its key came with. */
  KeyHeaders(Plan plan, @Nullable Schema keySchema, Tally tally) {
    this.plan = plan;
    this.keySchema = keySchema;
    this.tally = tally;
  }

  static boolean anyIn(Headers headers) {
    if (!headers.isEmpty()) {
      for (Header header : headers) {
        if (holdsKey(header)) {
          return true;
        }
      }
    }
    return false;
  }

  private static boolean holdsKey(Header header) {
    return (OLD_KEY.equals(header.key()) || NEW_KEY.equals(header.key())) && header.value() != null;
  }

  Headers rewrite(Headers headers, Event event) {
    Headers rewritten = new ConnectHeaders();
    for (Header header : headers) {
      rewritten.add(holdsKey(header) ? rewrite(header, event) : header);
    }
    return rewritten;
  }

  private Header rewrite(Header header, Event event) {
    if (header.value() instanceof Struct key && key.schema().equals(keySchema)) {
      return rewrite(header, key, plan, event);
    }
    Sightings sightings = Sightings.NONE;

    while (true) {
      try {
        return header.value() instanceof Struct key
            ? rewrite(header, key, bind(header, key.schema(), null, sightings), event)
            : rewriteWritten(header, sightings, event);
      } catch (Rebind rebind) {
        sightings = rebind.sightings();
      }
    }
  }

  private static Header rewrite(Header header, Struct key, Plan bound, Event event) {
    Format output = bound.keyFormat();
    return output == null
        ? header
        : header.with(SchemaFormat.schemaOf(output), bound.otherKey(event, key));
  }

  private Header rewriteWritten(Header header, Sightings sightings, Event event) {
    WrittenKey written = WrittenKey.of(header);
    if (written == null) {
      if (plan.keyFormat() != null) {
        throw unreadable(header);
      }
      return header;
    }
    Schema schema = schemaOf(written.names());
    Plan bound = bind(header, schema, schema == null ? written.names() : null, sightings);
    try {
      return bound.keyFormat() == null
          ? header
          : written.with(requireNonNull(bound.otherKey(event, written.restore(schema))));
    } catch (DataFault inexact) {
      throw unreadable(header);
    }
  }

  /** The types that a converter lost, if the record's key has them for all of these columns. */
  private @Nullable Schema schemaOf(List<String> names) {
    SchemaBuilder struct = SchemaBuilder.struct();
    for (String name : names) {
      Schema column = columnOfKey(name);
      if (column == null) {
        return null;
      }
      struct.field(name, column);
    }
    return struct.build();
  }

  private @Nullable Schema columnOfKey(String name) {
    if (keySchema == null) {
      return null;
    }
    return switch (keySchema.type()) {
      case STRUCT -> keySchema.field(name) == null ? null : keySchema.field(name).schema();
      case MAP -> keySchema.valueSchema();
      default ->
          plan.summary().rules().stream().anyMatch(rule -> name.equals(rule.policy().keyColumn()))
              ? keySchema
              : null;
    };
  }

  private Plan bind(
      Header header, @Nullable Schema schema, @Nullable List<String> names, Sightings sightings) {
    Format key = schema == null ? Schemaless.FORMAT : new SchemaFormat(schema);
    Layout layout =
        new Layout(plan.summary().layout().table(), Layout.Kind.PLAIN, null, key, names);
    Plan bound = Planner.plan(plan.summary().rules(), layout, sightings, tally);
    if (bound.summary().failure() != null) {
      throw new BindFault(
          "header "
              + header.key()
              + " holds an earlier key of the table, and a rule would drop a column of it or could give two rows the same one. Remove the header first with DropHeaders");
    }
    return bound;
  }

  private static BindFault unreadable(Header header) {
    return new BindFault(
        "header "
            + header.key()
            + " does not hold an exact key like the record's, so the rules cannot reach it."
            + " Set header.converter to JsonConverter on source and sink, or remove the header first with DropHeaders");
  }
}
