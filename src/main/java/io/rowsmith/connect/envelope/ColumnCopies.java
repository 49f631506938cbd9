package io.rowsmith.connect.envelope;

import static io.rowsmith.connect.envelope.ChangeEvent.ICEBERG;
import static io.rowsmith.connect.envelope.ChangeEvent.member;
import static java.util.Objects.requireNonNull;

import io.rowsmith.connect.envelope.KeyPlans.Columns;
import io.rowsmith.connect.schema.Containers;
import io.rowsmith.connect.schema.Memo;
import io.rowsmith.connect.schema.Reshaping;
import io.rowsmith.connect.schema.Schemas;
import io.rowsmith.plan.Event;
import io.rowsmith.plan.Plan;
import io.rowsmith.rule.CommonOptions;
import io.rowsmith.rule.Rule;
import io.rowsmith.rule.RuleFailure;
import io.rowsmith.rule.TableName;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.apache.kafka.connect.data.Field;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaAndValue;
import org.apache.kafka.connect.data.SchemaBuilder;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.header.Header;
import org.jspecify.annotations.Nullable;

/**
 * Gives the copies that unwrapping makes of columns the rules of those columns: Iceberg's {@code
 * _cdc.key}, a whole {@code __before} or {@code __after}, and headers such as {@code __before_ssn}.
 * A copy is left out if its column is dropped, or if its rule needs the rest of the row.
 */
public final class ColumnCopies {
  private static final String KEY = "key";
  private static final List<String> IMAGES = List.of("__before", "__after");

  private final KeyPlans plans;
  private final @Nullable String keyColumn;
  private final Memo<Columns, Narrowed> narrowed = new Memo<>();

  /** Those of some columns that the rules can be applied to, and how to get a value of them. */
  private record Narrowed(Columns columns, UnaryOperator<Object> copy) {}

  public ColumnCopies(TableName table, List<Rule> rules) {
    plans = new KeyPlans(table, rules.stream().map(ColumnCopies::unguarded).toList());
    keyColumn =
        rules.stream()
            .map(rule -> rule.policy().keyColumn())
            .filter(Objects::nonNull)
            .findFirst()
            .orElse(null);
  }

  /** A copy identifies no record, so the options that protect keys do not hold for it. */
  private static Rule unguarded(Rule rule) {
    CommonOptions own = rule.policy();
    CommonOptions policy =
        new CommonOptions(
            own.tables(),
            own.ignoreMissing(),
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
    return rule.under(policy);
  }

  public static boolean mayBeIn(Schema row) {
    return row.type() == Schema.Type.STRUCT
        && (row.field(ICEBERG) != null
            || IMAGES.stream().anyMatch(name -> row.field(name) != null));
  }

  /** The schema of an unwrapped row once the copies in its fields have had their rules. */
  public Schema inRow(Schema row) {
    if (!mayBeIn(row)) {
      return row;
    }
    Schema changed =
        Schemas.withFields(
            row,
            field -> {
              Schema schema = field.schema();
              if (schema.type() != Schema.Type.STRUCT) {
                return schema;
              }
              if (field.name().equals(ICEBERG) && schema.field(KEY) != null) {
                return Schemas.withFields(
                    schema, fact -> fact.name().equals(KEY) ? ofKey(fact.schema()) : fact.schema());
              }
              return IMAGES.contains(field.name()) ? ofStruct(schema) : schema;
            });
    return changed.fields().equals(row.fields()) ? row : changed;
  }

  /** The row in {@linkplain #inRow(Schema) that schema}; itself if it is a Map that stays alike. */
  public Object inRow(Object row, @Nullable Schema schema, Event event) {
    if (row instanceof Struct struct) {
      return inStruct(struct, requireNonNull(schema), event, false);
    }
    Object result = row;
    for (String name : IMAGES) {
      if (member(row, name) instanceof Map<?, ?> image) {
        result = replace(result, name, applyOrNull(image, event));
      }
    }
    Object facts = member(row, ICEBERG);
    return facts != null && member(facts, KEY) instanceof Map<?, ?> key
        ? replace(result, ICEBERG, replace(facts, KEY, applyOrNull(key, event)))
        : result;
  }

  private static Object replace(Object map, String name, @Nullable Object value) {
    return Objects.equals(member(map, name), value) ? map : Containers.with(map, null, name, value);
  }

  private Struct inStruct(Struct from, Schema schema, Event event, boolean isFacts) {
    Struct to = new Struct(schema);
    for (Field field : schema.fields()) {
      Object part = from.get(Schemas.withoutDefault(from.schema().field(field.name())));
      if (part instanceof Struct facts && !isFacts && field.name().equals(ICEBERG)) {
        part = inStruct(facts, field.schema(), event, true);
      } else if (part != null && isFacts && field.name().equals(KEY)) {
        part = applyToKey(from.schema().field(KEY).schema(), part, event);
      } else if (part instanceof Struct && !isFacts && IMAGES.contains(field.name())) {
        part = applyOrNull(part, event);
      }
      if (part != null) {
        to.put(field, part);
      }
    }
    return to;
  }

  private Schema ofStruct(Schema struct) {
    return requireNonNull(plans.schema(narrow(new Columns(struct, null)).columns()));
  }

  private Schema ofKey(Schema key) {
    if (key.type() == Schema.Type.STRUCT) {
      return ofStruct(key);
    }
    List<Field> fields = keyColumn == null ? null : ofStruct(wrap(keyColumn, key)).fields();
    return fields != null && fields.size() == 1
        ? fields.get(0).schema()
        : Schemas.copy(key, fields != null || key.type() == Schema.Type.MAP, name -> true);
  }

  /** A key that is one value is the column that {@code key.column} names. A Map's are unknown. */
  private @Nullable Object applyToKey(Schema schema, Object key, Event event) {
    if (key instanceof Struct) {
      return apply(key, event);
    }
    if (keyColumn == null) {
      return key instanceof Map ? null : key;
    }
    Struct result = (Struct) apply(new Struct(wrap(keyColumn, schema)).put(keyColumn, key), event);
    List<Field> fields = result.schema().fields();
    return fields.size() == 1 ? result.get(fields.get(0)) : null;
  }

  private static Schema wrap(String name, Schema column) {
    return SchemaBuilder.struct().field(name, column).build();
  }

  /** What becomes of one header of a record that has this plan. */
  List<Header> inHeader(Header header, Plan.Summary plan, Event event) {
    for (String image : IMAGES) {
      if (header.key().startsWith(image + "_")) {
        return ofColumn(header, image + "_", plan, event);
      }
      if (header.key().equals(image) && header.value() instanceof Struct row) {
        return List.of(
            applyOrNull(row, event) instanceof Struct result
                ? header.with(result.schema(), result)
                : emptied(header));
      }
      if (header.key().equals(image) && plan.hidesAnything()) {
        return List.of(emptied(header));
      }
    }
    return List.of(header);
  }

  private List<Header> ofColumn(Header header, String prefix, Plan.Summary plan, Event event) {
    String column = header.key().substring(prefix.length());
    Object value = header.value();
    Schema schema = header.schema();
    // A sink's header converter leaves a mixed list or map with no schema for its items.
    boolean typed =
        schema != null
            && (!(value instanceof List || value instanceof Map) || schema.valueSchema() != null)
            && (value != null || schema.isOptional());
    Object result =
        applyOrNull(
            typed
                ? new Struct(wrap(column, schema)).put(column, value)
                : Collections.singletonMap(column, value),
            event);
    if (result == null) {
      return List.of(emptied(header));
    }
    Map<String, SchemaAndValue> parts = new LinkedHashMap<>();
    if (result instanceof Struct struct) {
      for (Field field : struct.schema().fields()) {
        parts.put(
            field.name(),
            new SchemaAndValue(field.schema(), struct.getWithoutDefault(field.name())));
      }
    } else {
      ((Map<?, ?>) result)
          .forEach((name, part) -> parts.put(String.valueOf(name), new SchemaAndValue(null, part)));
    }
    List<Header> headers = new ArrayList<>();
    parts.forEach(
        (name, part) -> {
          Header named = header.rename(prefix + name);
          // A header that has lost its column's type can slip past a rule that selects by type.
          boolean same = Objects.deepEquals(part.value(), value);
          headers.add(
              same && value != null && plan.hides(column)
                  ? emptied(named)
                  : same && Objects.equals(part.schema(), schema)
                      ? named
                      : named.with(part.schema(), part.value()));
        });
    return headers;
  }

  private static Header emptied(Header header) {
    return header.with(Schema.OPTIONAL_STRING_SCHEMA, null);
  }

  /** As in a {@code before} image, a bad value fails no record and does not stay either. */
  private @Nullable Object applyOrNull(Object columns, Event event) {
    try {
      return apply(columns, event);
    } catch (RuleFailure unusable) {
      return null;
    }
  }

  /** For a Struct or a Map. */
  private Object apply(Object value, Event event) {
    Narrowed fitting =
        narrow(
            value instanceof Struct struct
                ? new Columns(struct.schema(), null)
                : new Columns(
                    null, ((Map<?, ?>) value).keySet().stream().map(String::valueOf).toList()));
    Object rest = fitting.copy().apply(value);
    SchemaAndValue result = plans.apply(fitting.columns(), rest, event);
    return result == null ? rest : result.value();
  }

  private Narrowed narrow(Columns all) {
    return narrowed.get(all, this::fitting);
  }

  private Narrowed fitting(Columns all) {
    if (plans.fit(all)) {
      return new Narrowed(all, UnaryOperator.identity());
    }
    Columns alone = all.only(name -> plans.fit(all.only(name::equals)));
    Columns kept = plans.fit(alone) ? alone : all.only(name -> false);
    Schema struct = all.struct();
    if (struct != null) {
      return new Narrowed(kept, Reshaping.of(struct, requireNonNull(kept.struct())));
    }
    List<String> names = requireNonNull(kept.names());
    return new Narrowed(
        kept,
        value -> {
          Map<String, @Nullable Object> rest = new LinkedHashMap<>();
          names.forEach(name -> rest.put(name, member(value, name)));
          return rest;
        });
  }
}
