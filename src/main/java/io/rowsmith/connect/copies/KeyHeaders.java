package io.rowsmith.connect.copies;

import io.rowsmith.connect.copies.DetachedRules.ColumnSet;
import io.rowsmith.connect.schema.Memo;
import io.rowsmith.connect.schema.SchemaVariants;
import io.rowsmith.connect.schema.Schemas;
import io.rowsmith.error.BindFault;
import io.rowsmith.error.DataFault;
import io.rowsmith.plan.Event;
import io.rowsmith.plan.Plan;
import io.rowsmith.rule.CommonOptions.ColumnDefaults;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaAndValue;
import org.apache.kafka.connect.data.SchemaBuilder;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.header.Header;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites the keys that Debezium puts in headers when a row's key changes. An earlier transform
 * may have given the record another key, so the rules are bound to each header's own columns.
 */
final class KeyHeaders {

  private final Plan plan;
  private final @Nullable Schema keySchema;
  private final ColumnDefaults defaults;
  private final DetachedRules plans;
  private final Memo<Schema, SchemaVariants> variants = new Memo<>();

  /** For the record's own plan, and the schema that its key came with. */
  KeyHeaders(Plan plan, @Nullable Schema keySchema, ColumnDefaults defaults) {
    this.plan = plan;
    this.keySchema = keySchema;
    this.defaults = defaults;
    this.plans = new DetachedRules(plan.summary().tableInput().table(), plan.summary().rules());
  }

  Header rewrite(Header header, Event event) {
    if (!(header.value() instanceof Struct given)) {
      return rewriteWritten(header, event);
    }
    SchemaAndValue ruled = plans.apply(fitting(header, given.schema(), null), given, event);
    if (ruled != null && !(ruled.value() instanceof Struct)) {
      return header.with(ruled.schema(), ruled.value());
    }
    Struct key = ruled == null ? given : (Struct) ruled.value();
    SchemaAndValue output =
        variants
            .get(key.schema(), schema -> new SchemaVariants(schema, defaults, Set.of()))
            .ofKey(key);
    return given.equals(output.value()) ? header : header.with(output.schema(), output.value());
  }

  private Header rewriteWritten(Header header, Event event) {
    WrittenKey written = WrittenKey.of(header);
    if (written == null) {
      if (plan.keyStorage() != null) {
        throw unreadable(header);
      }
      return header;
    }
    Schema schema = schemaOf(written.names());
    ColumnSet columns = fitting(header, schema, schema == null ? written.names() : null);
    try {
      SchemaAndValue key =
          plans.changes(columns) ? plans.apply(columns, written.restore(schema), event) : null;
      if (key != null && schema == null && key.schema() != null) {
        return header.with(key.schema(), key.value());
      }
      return key == null
          ? header
          : key.value() instanceof Struct || key.value() instanceof Map
              ? written.with(key.value())
              : header.with(key.schema(), key.value());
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
      case STRUCT -> Schemas.member(keySchema, name);
      case MAP -> keySchema.valueSchema();
      default ->
          plan.summary().rules().stream()
                  .anyMatch(rule -> name.equals(rule.commonOptions().keyColumn()))
              ? keySchema
              : null;
    };
  }

  private ColumnSet fitting(Header header, @Nullable Schema schema, @Nullable List<String> names) {
    ColumnSet columns = new ColumnSet(schema, names);
    if (!plans.fit(columns)) {
      throw new BindFault(
          "header "
              + header.key()
              + " holds an earlier key of the table, and a rule would drop a column of it or could give two rows the same one. Remove the header first with DropHeaders");
    }
    return columns;
  }

  private static BindFault unreadable(Header header) {
    return new BindFault(
        "header "
            + header.key()
            + " does not hold an exact key like the record's, so the rules cannot reach it."
            + " Set header.converter to io.rowsmith.converters.JsonConverter on source and sink, or remove the header first with DropHeaders");
  }
}
