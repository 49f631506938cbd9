package io.rowsmith.connect.envelope;

import static io.rowsmith.connect.envelope.DocumentForm.NONE;
import static io.rowsmith.connect.schema.Containers.member;

import io.rowsmith.connect.schema.Schemas;
import io.rowsmith.rule.TableName;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.connect.data.Schema;
import org.jspecify.annotations.Nullable;

/**
 * What a record's value says of its table, whatever its topic is.
 *
 * @param schemaName the name of the value's schema
 * @param server the connector's topic prefix
 * @param form how its records hold documents
 */
public record SourceTable(
    @Nullable String schemaName,
    @Nullable String server,
    @Nullable String db,
    @Nullable String schema,
    @Nullable String table,
    DocumentForm form) {
  public static final SourceTable UNKNOWN = new SourceTable(null, null, null, null, null, NONE);

  private static final String UNWRAPPED_TABLE = "__table";
  private static final List<String> SUFFIXES = List.of(".Key", ".Envelope", ".Value");

  /** From an envelope's {@code source}, or the fields that ExtractNewRecordState copies from it. */
  public static SourceTable of(@Nullable Schema valueSchema, @Nullable Object value) {
    String schemaName = valueSchema == null ? null : valueSchema.name();
    Object source = member(value, Debezium.OP) == null ? null : member(value, Debezium.SOURCE);
    if (source != null) {
      String table = text(source, "table");
      return new SourceTable(
          schemaName,
          text(source, "name"),
          text(source, "db"),
          text(source, "schema"),
          table != null ? table : text(source, "collection"),
          NONE);
    }
    String table = text(value, UNWRAPPED_TABLE);
    return table == null
        ? new SourceTable(schemaName, null, null, null, null, NONE)
        : new SourceTable(
            schemaName, null, text(value, "__db"), text(value, "__schema"), table, NONE);
  }

  /** What a field of the {@code source} block held, for a tombstone, which has no such block. */
  @Nullable String field(String name) {
    return switch (name) {
      case "name" -> server;
      case "db" -> db;
      case "schema" -> schema;
      case "table", "collection" -> table;
      default -> null;
    };
  }

  public SourceTable in(DocumentForm other) {
    return other == form ? this : new SourceTable(schemaName, server, db, schema, table, other);
  }

  /** Whether two Structs of this schema can name different tables. */
  public static boolean mayVary(@Nullable Schema struct) {
    return Schemas.member(struct, Debezium.SOURCE) != null
        || Schemas.member(struct, UNWRAPPED_TABLE) != null;
  }

  private static @Nullable String text(@Nullable Object container, String name) {
    return member(container, name) instanceof String text && !text.isEmpty() ? text : null;
  }

  /** These names, with those of a record's topic and key. */
  public TableName name(String topic, @Nullable Schema key) {
    Set<String> names = new LinkedHashSet<>();
    if (table != null) {
      names.add(join(server, db, schema, table));
      names.add(join(server, schema == null ? db : schema, table));
    }
    for (String name : List.of(key == null ? "" : "" + key.name(), "" + schemaName)) {
      for (String suffix : SUFFIXES) {
        if (name.endsWith(suffix)) {
          names.add(name.substring(0, name.length() - suffix.length()));
        }
      }
    }
    return new TableName(topic, List.copyOf(names));
  }

  private static String join(@Nullable String... parts) {
    return Stream.of(parts).filter(Objects::nonNull).collect(Collectors.joining("."));
  }
}
