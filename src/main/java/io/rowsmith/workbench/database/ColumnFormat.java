package io.rowsmith.workbench.database;

import io.rowsmith.connect.schema.LogicalTypes;
import io.rowsmith.connect.schema.SchemaStorage;
import io.rowsmith.type.Casts;
import io.rowsmith.type.Infinity;
import io.rowsmith.type.Iso;
import io.rowsmith.type.Type;
import java.math.BigInteger;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaBuilder;
import org.jspecify.annotations.Nullable;

/**
 * The schema that Debezium gives a type of column, and how to get its values from the database's
 * text for them.
 *
 * @param selection the SQL that gives that text, with {@code %s} for the column
 * @param parser gives the decoded value of a text or, for an array, of an element's text
 */
record ColumnFormat(
    Supplier<SchemaBuilder> schema, String selection, Function<String, @Nullable Object> parser) {

  static ColumnFormat of(Supplier<SchemaBuilder> schema) {
    Type type = SchemaStorage.of(schema.get().build()).type();
    return new ColumnFormat(
        schema,
        "%s",
        text -> type.hasDate() ? Casts.implicit(Iso.parse(text), type) : Casts.exact(text, type));
  }

  static ColumnFormat of(Type type) {
    ColumnFormat exact = of(() -> LogicalTypes.builder(type));
    return type.isFloat() || type.equals(Type.JSON)
        ? exact.parsing(
            text ->
                switch (type.kind()) {
                  case FLOAT32 -> Float.valueOf(text);
                  case FLOAT64 -> Double.valueOf(text);
                  default -> text;
                })
        : exact;
  }

  /** One of Debezium's logical types, by its name after {@code io.debezium.}. */
  static ColumnFormat logical(String name, Schema.Type stored) {
    return of(() -> named(SchemaBuilder.type(stored), name));
  }

  static SchemaBuilder named(SchemaBuilder builder, String name) {
    return builder.name("io.debezium." + name).version(1);
  }

  static ColumnFormat date() {
    return logical("time.Date", Schema.Type.INT32);
  }

  static ColumnFormat timestamp(int digits) {
    return of(digits <= 3 ? Type.LOCAL_MILLIS : digits <= 6 ? Type.LOCAL_MICROS : Type.LOCAL_NANOS);
  }

  static ColumnFormat time(int digits) {
    return digits <= 3
        ? logical("time.Time", Schema.Type.INT32)
        : of(digits <= 6 ? Type.TIME_MICROS : Type.TIME_NANOS);
  }

  /** An enumeration or a set, whose labels are separated by commas. */
  static ColumnFormat labels(String name, String allowed) {
    return of(() -> named(SchemaBuilder.string(), name).parameter("allowed", allowed));
  }

  /** Bits that are written as a number in this radix. Debezium puts the low byte first. */
  static ColumnFormat bits(int length, int radix) {
    if (length == 1) {
      return of(Type.BOOLEAN);
    }
    return of(() -> LogicalTypes.builder(Type.BITS).parameter("length", Integer.toString(length)))
        .parsing(
            text -> {
              BigInteger number = text.isEmpty() ? BigInteger.ZERO : new BigInteger(text, radix);
              byte[] bytes = new byte[((radix == 2 ? text.length() : length) + 7) / 8];
              for (int bit = 0; bit < number.bitLength(); bit++) {
                bytes[bit / 8] |= (byte) (number.testBit(bit) ? 1 << (bit % 8) : 0);
              }
              return bytes;
            });
  }

  ColumnFormat parsing(Function<String, @Nullable Object> other) {
    return new ColumnFormat(schema, selection, other);
  }

  /** Rewrites a text before it is parsed. Null stands for NULL. */
  ColumnFormat rewriting(UnaryOperator<@Nullable String> rewrite) {
    return parsing(
        text -> {
          String rewritten = rewrite.apply(text);
          return rewritten == null ? null : parser.apply(rewritten);
        });
  }

  ColumnFormat selecting(String sql) {
    return new ColumnFormat(schema, sql, parser);
  }

  ColumnFormat inArray(boolean holdsNulls) {
    return new ColumnFormat(
        () -> SchemaBuilder.array((holdsNulls ? schema.get().optional() : schema.get()).build()),
        selection,
        parser);
  }

  /** A value of the current row, as it is stored under the schema that this format built. */
  @Nullable Object read(ResultSet row, int column, Schema built) throws SQLException {
    if (built.type() == Schema.Type.BYTES && built.name() == null) {
      return row.getBytes(column);
    }
    String text = row.getString(column);
    if (text == null || built.type() != Schema.Type.ARRAY || built.name() != null) {
      return text == null ? null : stored(text, built);
    }
    List<@Nullable Object> items = new ArrayList<>();
    try (ResultSet elements = row.getArray(column).getResultSet()) {
      while (elements.next()) {
        items.add(read(elements, 2, built.valueSchema()));
      }
    }
    return items;
  }

  @Nullable Object stored(String text, Schema built) {
    Object value = parser.apply(text);
    int sign = Infinity.sign(value);
    if (sign == 0 || built.type() == Schema.Type.STRING) {
      return value == null ? null : SchemaStorage.of(built).encode(value);
    }
    // Debezium's counts for PostgreSQL's infinities, which no rule may write.
    if (value instanceof LocalDate) {
      return (int) LocalDate.of(sign * 5_877_611, 6, sign > 0 ? 21 : 22).toEpochDay();
    }
    return sign > 0 ? 9_223_372_036_825_200_000L : -9_223_372_036_832_400_000L;
  }
}
