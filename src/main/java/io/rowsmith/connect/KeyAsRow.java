package io.rowsmith.connect;

import static io.rowsmith.connect.schema.Containers.member;

import io.rowsmith.connect.schema.Containers;
import io.rowsmith.connect.schema.SchemaStorage;
import io.rowsmith.connect.schema.Schemas;
import io.rowsmith.rule.Rule;
import io.rowsmith.rule.RuleTrait;
import io.rowsmith.type.json.JsonObject;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaBuilder;
import org.apache.kafka.connect.data.Struct;
import org.jspecify.annotations.Nullable;

/**
 * Makes a row out of a key, for a soft delete whose record has no image: a tombstone, or a delete
 * without {@code before}. The rules then treat it as they treat any deleted row.
 *
 * @param keyColumn the name of a key that is one value, if a rule gives it
 */
record KeyAsRow(@Nullable String keyColumn, boolean takesTombstones) {
  /** Null unless one of the rules needs such rows. */
  static @Nullable KeyAsRow of(List<Rule> rules, PlanKey planKey) {
    if (!planKey.hasKey() || rules.stream().noneMatch(rule -> rule.is(RuleTrait.SOFTENS_DELETES))) {
      return null;
    }
    return new KeyAsRow(
        Rule.keyColumn(rules),
        rules.stream().anyMatch(rule -> rule.is(RuleTrait.SOFTENS_TOMBSTONES)));
  }

  /**
   * The schema of a tombstone's row, under the name of its table's rows; null if its key has none.
   */
  @Nullable Schema schema(PlanKey tombstone) {
    Schema key = tombstone.key();
    if (key == null || key.type() == Schema.Type.MAP) {
      return null;
    }
    String seen = tombstone.source().schemaName();
    String name = seen != null ? seen : key.type() == Schema.Type.STRUCT ? key.name() : null;
    SchemaBuilder row =
        SchemaBuilder.struct()
            .name(name == null ? null : name.replaceFirst("\\.(Key|Envelope)$", ".Value"));
    if (key.type() == Schema.Type.STRUCT) {
      key.fields().forEach(field -> row.field(field.name(), field.schema()));
    } else if (keyColumn != null) {
      row.field(keyColumn, key);
    }
    return row.build();
  }

  List<String> names(PlanKey tombstone) {
    Schema key = tombstone.key();
    return tombstone.keyNames() != null
        ? tombstone.keyNames()
        : Schemas.isStruct(key) ? Schemas.names(key) : Stream.ofNullable(keyColumn).toList();
  }

  /** A row of this schema, or of none, with the key's values and stand-ins for the others. */
  Object row(Object key, @Nullable Schema schema) {
    if (key instanceof JsonObject document) {
      return document;
    }
    Object parts =
        key instanceof Struct || key instanceof Map
            ? key
            : keyColumn == null ? Map.of() : Map.of(keyColumn, key);
    if (schema == null || schema.type() != Schema.Type.STRUCT) {
      return Containers.members(parts);
    }
    Struct row = (Struct) SchemaStorage.of(schema).blank(new Struct(schema), name -> false);
    for (String name : Containers.names(parts)) {
      if (schema.field(name) != null) {
        row.put(name, member(parts, name));
      }
    }
    return row;
  }
}
