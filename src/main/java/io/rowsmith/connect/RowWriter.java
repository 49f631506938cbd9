package io.rowsmith.connect;

import static java.util.Objects.requireNonNull;

import io.rowsmith.connect.envelope.Images;
import io.rowsmith.connect.schema.Containers;
import io.rowsmith.connect.schema.DefaultedColumns;
import io.rowsmith.connect.schema.Latest;
import io.rowsmith.connect.schema.SchemaVariants;
import io.rowsmith.connect.schema.SchemaVariants.Variant;
import io.rowsmith.connect.schema.TableDefaults;
import io.rowsmith.rule.CommonOptions.ColumnDefaults;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.apache.kafka.connect.data.Field;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.Struct;
import org.jspecify.annotations.Nullable;

/**
 * Fits the images that a plan gave to the schema that they go out under, which has no default for a
 * column that has been NULL, and may lack columns that this one record cannot vouch for.
 */
final class RowWriter {
  private final @Nullable Schema schema;
  private final @Nullable SchemaVariants variants;
  private final TableDefaults table;
  private final boolean mayChange;

  /** The variant without the defaults that the table has dropped. */
  private final Latest<Set<String>, Variant> current;

  private volatile boolean rowWentOut;
  private volatile @Nullable Set<String> unknownColumns;

  RowWriter(
      @Nullable Schema schema,
      ColumnDefaults defaults,
      Set<String> omissible,
      TableDefaults table) {
    this.schema = schema;
    this.table = table;
    this.variants = schema == null ? null : new SchemaVariants(schema, defaults, omissible);
    this.current = new Latest<>(dropped -> requireNonNull(variants).get(dropped, Set.of()));
    this.mayChange = variants != null && !variants.changesNothing();
    if (schema != null) {
      table.establish(schema, false);
    }
  }

  /** Whether even a record that omits no column may need another schema. */
  boolean mayChange() {
    return mayChange;
  }

  /** Without the omitted top-level columns. What needs no change is returned as it is. */
  Images write(@Nullable Object before, @Nullable Object after, Set<String> omitted) {
    if (variants == null || schema == null || (!mayChange && omitted.isEmpty())) {
      return new Images(schema, without(before, omitted), without(after, omitted));
    }
    Object old = before;
    if (!rowWentOut && after != null) {
      table.establish(schema, true);
      rowWentOut = true;
    } else if (!rowWentOut && before instanceof Struct deleted) {
      old = withAddedDefaults(deleted, schema);
    }
    Variant whole = current.get(table.dropped());
    DefaultedColumns defaulted = whole.defaulted();
    if (defaulted != null) {
      Set<String> nulls = old == null ? Set.of() : defaulted.addNulls(old, Set.of());
      nulls = after == null ? nulls : defaulted.addNulls(after, nulls);
      if (!nulls.isEmpty()) {
        table.drop(nulls);
        whole = current.get(table.dropped());
      }
    }
    Variant variant = omitted.isEmpty() ? whole : variants.get(table.dropped(), omitted);
    return new Images(
        variant.schema(), variant.of(without(old, omitted)), variant.of(without(after, omitted)));
  }

  /** A row of which only some columns are known. The others' stand-ins say nothing of defaults. */
  Images writeOnly(Object row, Predicate<String> isKnown) {
    if (variants == null || !(row instanceof Struct)) {
      return new Images(schema, null, without(row, unknown(row, isKnown)));
    }
    Set<String> omitted = unknownColumns;
    if (omitted == null) {
      omitted = unknown(row, isKnown);
      unknownColumns = omitted;
    }
    Variant variant = variants.get(table.dropped(), omitted);
    return new Images(variant.schema(), null, variant.of(row));
  }

  private static Set<String> unknown(Object row, Predicate<String> isKnown) {
    return Containers.names(row).stream()
        .filter(isKnown.negate())
        .collect(Collectors.toUnmodifiableSet());
  }

  /**
   * A delete may be the first record after {@code ADD COLUMN ... DEFAULT}. Its NULL there is only a
   * stand-in, since every row still has the default, and must not keep that default from the sink.
   */
  private Object withAddedDefaults(Struct before, Schema row) {
    Object filled = before;
    Variant variant = current.get(table.dropped());
    for (Field field : table.added(row)) {
      if (variant.defaulted() != null && before.getWithoutDefault(field.name()) == null) {
        filled = Containers.with(filled, field.name(), field.schema().defaultValue());
      }
    }
    return filled;
  }

  private static @Nullable Object without(@Nullable Object image, Set<String> omitted) {
    return !omitted.isEmpty() && image instanceof Map<?, ?> map
        ? Containers.only(map, name -> !omitted.contains(name))
        : image;
  }
}
