package io.rowsmith.workbench.database;

import io.rowsmith.type.Iso;
import io.rowsmith.type.Json;
import io.rowsmith.type.TimeOfDay;
import io.rowsmith.type.Type;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.kafka.connect.data.Schema;
import org.jspecify.annotations.Nullable;

/** PostgreSQL, as Debezium's connector presents it under its default settings. */
final class PostgresDialect implements Dialect {
  /** Each column, with the type that is under any domains and inside any array. */
  private static final String COLUMNS =
      """
      with recursive found (place, name, required, fallback, type, modifier, in_array) as (
        select attnum, attname, attnotnull, pg_get_expr(adbin, adrelid), atttypid, atttypmod, false
        from pg_attribute left join pg_attrdef on adrelid = attrelid and adnum = attnum and attgenerated = ''
        where attrelid = format('%I.%I', ?::text, ?::text)::regclass and attnum > 0 and not attisdropped
        union all
        select place, name, required, fallback,
          case typtype when 'd' then typbasetype else typelem end,
          case typtype when 'd' then typtypmod else modifier end, in_array or typtype <> 'd'
        from found join pg_type on oid = type where typtype = 'd' or typcategory = 'A')
      select name, required, fallback, typname, modifier, in_array,
        (select string_agg(enumlabel, ',' order by enumsortorder) from pg_enum where enumtypid = type) as labels
      from found join pg_type on oid = type where typtype <> 'd' and typcategory <> 'A' order by place
      """;

  private static final Pattern CONSTANT =
      Pattern.compile("(?s)(?:'(.*)'|\\(?(-?[\\d.]+|true|false)\\)?)(?:::[^'|]+)?");
  private static final Pattern INTERVAL_PART =
      Pattern.compile("([+-]?)(\\d+)(?: (year|mon|day)|:(\\d+):([\\d.]+))");
  private static final long DAY = 86_400;
  private static final long YEAR = DAY * 1461 / 4;

  @Override
  public String connector() {
    return "postgresql";
  }

  @Override
  public boolean isSystem(TableId table) {
    return table.name().equals("spatial_ref_sys");
  }

  @Override
  public List<String> settings() {
    return List.of("set local time zone 'UTC'", "set local intervalstyle = postgres");
  }

  @Override
  public List<TableColumn> columns(Connection connection, TableId table) throws SQLException {
    return Dialect.rows(connection, COLUMNS, table, PostgresDialect::column);
  }

  private static TableColumn column(ResultSet row) throws SQLException {
    String type = row.getString("typname");
    String labels = row.getString("labels");
    ColumnFormat format =
        labels != null
            ? ColumnFormat.labels("data.Enum", labels)
            : format(type, row.getInt("modifier"));
    String fallback = row.getString("fallback");
    if (row.getBoolean("in_array")) {
      fallback = null;
      format =
          format == null || type.matches("money|name|interval|varbit|xml|point")
              ? null
              : format.inArray(labels == null);
    }
    return new TableColumn(
        row.getString("name"),
        row.getBoolean("required"),
        format,
        fallback == null ? null : defaultText(fallback, type));
  }

  /** A default that is computed for each row, as a serial's is, gives its type's zero. */
  private static @Nullable String defaultText(String expression, String type) {
    Matcher constant = CONSTANT.matcher(expression);
    if (constant.matches()) {
      return constant.group(1) != null ? constant.group(1).replace("''", "'") : constant.group(2);
    }
    if (expression.startsWith("NULL")) {
      return null;
    }
    return switch (type) {
      case "int2", "int4", "int8", "float4", "float8", "numeric", "bool" -> "0";
      case "date", "timestamp", "timestamptz" -> "1970-01-01";
      case "time", "timetz" -> "00:00:00";
      case "uuid" -> "00000000-0000-0000-0000-000000000000";
      default -> null;
    };
  }

  /** The modifier is what the catalog stores for the numbers in brackets, or -1 without any. */
  private static @Nullable ColumnFormat format(String type, int modifier) {
    int digits = modifier < 0 ? 6 : modifier;
    return switch (type) {
      case "bool" -> ColumnFormat.of(Type.BOOLEAN);
      case "int2" -> ColumnFormat.of(Type.INT16);
      case "int4" -> ColumnFormat.of(Type.INT32);
      case "int8", "oid" -> ColumnFormat.of(Type.INT64);
      case "float4" -> ColumnFormat.of(Type.FLOAT32);
      case "float8" -> ColumnFormat.of(Type.FLOAT64);
      case "numeric" ->
          modifier < 0
              ? ColumnFormat.of(Type.NUMERIC)
                  .parsing(text -> new BigDecimal(text).stripTrailingZeros())
              : ColumnFormat.of(Type.decimal((modifier - 4) >> 16, (modifier - 4) << 21 >> 21));
      case "money" -> ColumnFormat.of(Type.decimal(2)).selecting("%s::numeric");
      case "text",
          "varchar",
          "bpchar",
          "char",
          "name",
          "citext",
          "isbn",
          "inet",
          "cidr",
          "macaddr",
          "macaddr8",
          "int4range",
          "int8range",
          "numrange",
          "daterange",
          "tsrange",
          "tstzrange" ->
          ColumnFormat.of(Type.STRING);
      case "bytea" -> ColumnFormat.of(Type.BYTES);
      case "bit", "varbit" -> ColumnFormat.bits(modifier < 0 ? Integer.MAX_VALUE : modifier, 2);
      case "json", "jsonb" -> ColumnFormat.of(Type.JSON);
      case "hstore" ->
          ColumnFormat.of(Type.JSON)
              .selecting("to_json(%s)")
              .parsing(text -> Json.compact(Json.parse(text)));
      case "uuid", "xml", "ltree", "tsvector" ->
          ColumnFormat.logical(
              "data." + type.substring(0, 1).toUpperCase(Locale.ROOT) + type.substring(1),
              Schema.Type.STRING);
      case "date" -> ColumnFormat.date().rewriting(PostgresDialect::withoutEra);
      case "timestamp" -> ColumnFormat.timestamp(digits).rewriting(PostgresDialect::withoutEra);
      case "timestamptz" ->
          ColumnFormat.of(Type.TIMESTAMPTZ).rewriting(PostgresDialect::withoutEra);
      case "time" -> ColumnFormat.time(digits);
      case "timetz" -> ColumnFormat.of(Type.TIMETZ).parsing(PostgresDialect::inUtc);
      case "interval" ->
          ColumnFormat.logical("time.MicroDuration", Schema.Type.INT64)
              .parsing(PostgresDialect::microseconds);
      case "point", "line", "circle", "box", "lseg", "path", "polygon" -> Shapes.ofPostgres(type);
      case "geometry" -> Shapes.ofPostgis("Geometry");
      case "geography" -> Shapes.ofPostgis("Geography");
      case "vector", "halfvec" -> Shapes.vector(type.equals("vector"));
      default -> null;
    };
  }

  /** ISO 8601 has no era: 1 BC is its year 0. */
  private static @Nullable String withoutEra(@Nullable String text) {
    if (text == null || !text.endsWith(" BC")) {
      return text;
    }
    int dash = text.indexOf('-');
    int year = Integer.parseInt(text.substring(0, dash)) - 1;
    return String.format(
        Locale.ROOT,
        "%s%04d%s",
        year == 0 ? "" : "-",
        year,
        text.substring(dash, text.length() - 3));
  }

  private static TimeOfDay inUtc(String text) {
    TimeOfDay time = (TimeOfDay) Iso.parse(text);
    long utc = time.utcNanos();
    return new TimeOfDay(
        utc == time.nanos() ? utc : Math.floorMod(utc, TimeOfDay.NANOS_PER_DAY), ZoneOffset.UTC);
  }

  /** Debezium counts a year as 365.25 days, and a month as a twelfth of that. */
  private static long microseconds(String interval) {
    BigDecimal seconds = BigDecimal.ZERO;
    for (Matcher part = INTERVAL_PART.matcher(interval); part.find(); ) {
      String unit = part.group(3);
      long count = Long.parseLong(part.group(2));
      BigDecimal length =
          unit == null
              ? new BigDecimal(part.group(5))
                  .add(BigDecimal.valueOf(count * 3600 + Long.parseLong(part.group(4)) * 60))
              : BigDecimal.valueOf(
                  count * (unit.equals("day") ? DAY : unit.equals("mon") ? YEAR / 12 : YEAR));
      seconds = seconds.add("-".equals(part.group(1)) ? length.negate() : length);
    }
    return seconds.movePointRight(6).longValueExact();
  }
}
