package io.rowsmith.connect.copies;

import static io.rowsmith.connect.schema.Containers.member;
import static java.util.Objects.requireNonNull;

import io.rowsmith.connect.schema.Containers;
import io.rowsmith.connect.schema.SchemaCopy;
import io.rowsmith.connect.schema.Schemas;
import io.rowsmith.plan.Event;
import io.rowsmith.rule.Rule;
import io.rowsmith.rule.TableName;
import java.util.List;
import java.util.Map;
import org.apache.kafka.connect.data.Field;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaBuilder;
import org.apache.kafka.connect.data.Struct;
import org.jspecify.annotations.Nullable;

/** Gives the copies of columns in the fields of an unwrapped row the rules of those columns. */
public final class RowCopies {
  private final DetachedRules rules;
  private final @Nullable String keyColumn;

  public RowCopies(TableName table, List<Rule> rules) {
    this.rules = DetachedRules.forCopies(table, rules);
    this.keyColumn = Rule.keyColumn(rules);
  }

  /** Whether rows of this schema, or of none, can hold copies. */
  public static boolean mayBeIn(@Nullable Schema row) {
    return row == null
        || Schemas.names(row).stream()
            .anyMatch(name -> Carrier.among(Carrier.IN_ROW, name) != null);
  }

  /** The schema of a row once its copies have had their rules. */
  public Schema schema(Schema row) {
    return schema(row, Carrier.IN_ROW);
  }

  private Schema schema(Schema holder, List<Carrier> carriers) {
    if (holder.type() != Schema.Type.STRUCT) {
      return holder;
    }
    Schema changed = new SchemaCopy(holder).fields(field -> schemaOf(field, carriers)).build();
    return changed.fields().equals(holder.fields()) ? holder : changed;
  }

  private Schema schemaOf(Field field, List<Carrier> carriers) {
    Carrier carrier = Carrier.among(carriers, field.name());
    Schema part = field.schema();
    if (carrier == Carrier.ICEBERG_FACTS) {
      return schema(part, Carrier.IN_ICEBERG_FACTS);
    }
    return carrier != null && Schemas.isStruct(part)
        ? rules.schemaOfCopy(part)
        : carrier == Carrier.ICEBERG_KEY ? schemaOfPlainKey(part) : part;
  }

  /** The row in {@linkplain #schema that schema}; itself if it is a Map that stays alike. */
  public Object rewrite(Object row, @Nullable Schema schema, Event event) {
    return row instanceof Struct struct
        ? inStruct(struct, requireNonNull(schema), Carrier.IN_ROW, event)
        : inMap(row, Carrier.IN_ROW, event);
  }

  private Object inMap(Object holder, List<Carrier> carriers, Event event) {
    Object result = holder;
    for (Carrier carrier : carriers) {
      for (String name : carrier.names()) {
        if (member(holder, name) instanceof Map<?, ?> part) {
          Object changed =
              carrier == Carrier.ICEBERG_FACTS
                  ? inMap(part, Carrier.IN_ICEBERG_FACTS, event)
                  : rules.copyOrNull(part, event);
          result = part.equals(changed) ? result : Containers.with(result, name, changed);
        }
      }
    }
    return result;
  }

  private Struct inStruct(Struct from, Schema schema, List<Carrier> carriers, Event event) {
    Struct to = new Struct(schema);
    for (Field field : schema.fields()) {
      Object part = member(from, field.name());
      Carrier carrier = Carrier.among(carriers, field.name());
      if (carrier == Carrier.ICEBERG_FACTS && part instanceof Struct facts) {
        part = inStruct(facts, field.schema(), Carrier.IN_ICEBERG_FACTS, event);
      } else if (carrier == Carrier.ICEBERG_KEY && part != null) {
        part = key(from.schema().field(field.name()).schema(), part, event);
      } else if (carrier == Carrier.IMAGE && part instanceof Struct) {
        part = rules.copyOrNull(part, event);
      }
      if (part != null) {
        to.put(field, part);
      }
    }
    return to;
  }

  private Schema schemaOfPlainKey(Schema key) {
    List<Field> fields =
        keyColumn == null ? null : rules.schemaOfCopy(wrap(keyColumn, key)).fields();
    return fields != null && fields.size() == 1
        ? fields.get(0).schema()
        : new SchemaCopy(key)
            .optional(key.isOptional() || fields != null || key.type() == Schema.Type.MAP)
            .build();
  }

  /** A key that is one value is the column that {@code key.column} names. A Map's are unknown. */
  private @Nullable Object key(Schema schema, Object key, Event event) {
    if (key instanceof Struct) {
      return rules.copy(key, event);
    }
    if (keyColumn == null) {
      return key instanceof Map ? null : key;
    }
    Struct result =
        (Struct) rules.copy(new Struct(wrap(keyColumn, schema)).put(keyColumn, key), event);
    List<Field> fields = result.schema().fields();
    return fields.size() == 1 ? result.get(fields.get(0)) : null;
  }

  /** The schema of a row that has only this column. */
  static Schema wrap(String name, Schema column) {
    return SchemaBuilder.struct().field(name, column).build();
  }
}
