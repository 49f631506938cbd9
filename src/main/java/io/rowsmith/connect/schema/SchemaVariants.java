package io.rowsmith.connect.schema;

import io.rowsmith.rule.CommonOptions.ColumnDefaults;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.apache.kafka.connect.data.Field;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaAndValue;
import org.jspecify.annotations.Nullable;

/**
 * The schemas that the rows or keys of one schema go out under: without some defaults or columns.
 */
public final class SchemaVariants {
  private final Schema schema;
  private final ColumnDefaults defaults;
  private final Set<String> omissible;
  private final Memo<Difference, Variant> variants = new Memo<>();
  private final Variant first;

  private record Difference(Set<String> droppedDefaults, Set<String> omitted) {}

  /**
   * One such schema.
   *
   * @param defaulted the defaults that it still has and that a NULL must take away, if any
   */
  public record Variant(
      Schema schema, UnaryOperator<Object> copy, @Nullable DefaultedColumns defaulted) {
    /** A value of the original schema as one of this. */
    public @Nullable Object of(@Nullable Object value) {
      return value == null ? null : copy.apply(value);
    }
  }

  /**
   * The columns that some records may omit are optional in all of them, unless they have a default:
   * a sink would otherwise make them NOT NULL, and a schema registry would refuse their return.
   */
  public SchemaVariants(Schema schema, ColumnDefaults defaults, Set<String> omissible) {
    this.omissible = omissible;
    this.schema = schema;
    this.defaults = defaults;
    this.first = make(new Difference(Set.of(), Set.of()));
  }

  /** Without the defaults at some {@linkplain DefaultedColumns paths}, and without some columns. */
  public Variant get(Set<String> droppedDefaults, Set<String> omitted) {
    return droppedDefaults.isEmpty() && omitted.isEmpty()
        ? first
        : variants.get(new Difference(droppedDefaults, omitted), this::make);
  }

  private Variant make(Difference difference) {
    Schema whole =
        DefaultedColumns.without(
            schema,
            path -> defaults == ColumnDefaults.DROP || difference.droppedDefaults().contains(path));
    Set<String> omitted = difference.omitted();
    Schema output =
        (omitted.isEmpty() && omissible.isEmpty()) || whole.type() != Schema.Type.STRUCT
            ? whole
            : new SchemaCopy(whole)
                .fields(field -> omitted.contains(field.name()) ? null : relaxed(field))
                .build();
    return new Variant(
        output.equals(schema) ? schema : output,
        Reshaping.of(schema, output),
        defaults == ColumnDefaults.AUTO ? DefaultedColumns.of(whole) : null);
  }

  private Schema relaxed(Field field) {
    Schema column = field.schema();
    return omissible.contains(field.name()) && !column.isOptional() && column.defaultValue() == null
        ? new SchemaCopy(column).optional(true).build()
        : column;
  }

  /** Whether every value goes out as it is. */
  public boolean changesNothing() {
    return first.defaulted() == null && first.schema().equals(schema);
  }

  /**
   * A key, without the defaults of its own NULLs only. Partitions and compaction go by a key's
   * bytes, which may include its schema, so they must not depend on the keys that came before.
   */
  public SchemaAndValue ofKey(@Nullable Object key) {
    DefaultedColumns defaulted = first.defaulted();
    Set<String> nulls = defaulted == null ? Set.of() : defaulted.addNulls(key, Set.of());
    Variant variant = get(nulls, Set.of());
    return new SchemaAndValue(variant.schema(), variant.of(key));
  }
}
