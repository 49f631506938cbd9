package io.rowsmith.function.builtin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.rowsmith.dev.stack.Database;
import io.rowsmith.dev.stack.Postgres;
import io.rowsmith.error.DataFault;
import io.rowsmith.expression.Expression;
import io.rowsmith.function.BoundExpression;
import io.rowsmith.type.Casts;
import io.rowsmith.type.Iso;
import io.rowsmith.type.Order;
import io.rowsmith.type.Text;
import io.rowsmith.type.Type;
import io.rowsmith.type.Types;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/**
 * Evaluates expressions here and in a real PostgreSQL on the same random rows. Both must give the
 * same value, or both an error. The expressions are in {@code postgres-expressions.txt}.
 */
class PostgresComparisonTest {
  private static final int ROWS = Integer.getInteger("rows", 120);
  private static final String ERROR = "(error)";

  private record Column(String name, Type type, String sqlType, Function<Random, String> draw) {}

  private static final List<Column> COLUMNS = new ArrayList<>();
  private static final List<Map<String, String>> TABLE = new ArrayList<>();
  private static Postgres server;
  private static Database database;

  static {
    columns("n m k", Type.INT32, "int", random -> "" + (random.nextInt(17) - 6));
    columns(
        "big huge",
        Type.INT64,
        "bigint",
        random ->
            random.nextInt(4) == 0
                ? pick(random, "0 1 -1 9223372036854775807 -9223372036854775808")
                : "" + (random.nextLong() >> random.nextInt(64)));
    columns(
        "d e",
        Type.decimal(3),
        "numeric(30,3)",
        random ->
            random.nextBoolean()
                ? pick(random, "0 0.5 -0.5 2.5 -1.005 99.995 15 1")
                : BigDecimal.valueOf(random.nextLong() >> random.nextInt(64), 3).toPlainString());
    columns(
        "x y",
        Type.FLOAT64,
        "float8",
        random ->
            random.nextBoolean()
                ? pick(
                    random, "0 1 -1 0.5 2.5 -3.5 2 3 -8 1e308 -1e308 1e-300 NaN Infinity -Infinity")
                : "" + random.nextGaussian() * (1 << random.nextInt(12)));
    // The server's locale is C, which gives case to ASCII letters only.
    columns("s", Type.STRING, "text", random -> text(random, 8));
    columns("t u", Type.STRING, "text", random -> text(random, 3));
    columns("p q", Type.BOOLEAN, "boolean", random -> "" + random.nextBoolean());
    columns("day", Type.DATE, "date", random -> moment(random).toLocalDate().toString());
    columns("w v", Type.LOCAL_MICROS, "timestamp", random -> Text.of(moment(random)));
    columns("z", Type.TIMESTAMPTZ, "timestamptz", random -> Text.of(moment(random)) + "Z");
  }

  private static void columns(
      String names, Type type, String sqlType, Function<Random, String> draw) {
    Stream.of(names.split(" ")).forEach(name -> COLUMNS.add(new Column(name, type, sqlType, draw)));
  }

  private static String pick(Random random, String words) {
    String[] choices = words.split(" ");
    return choices[random.nextInt(choices.length)];
  }

  private static String text(Random random, int most) {
    return Stream.generate(() -> pick(random, "a a b b A , ~ % _ 中 😀").replace('~', ' '))
        .limit(random.nextInt(most))
        .collect(Collectors.joining());
  }

  private static LocalDateTime moment(Random random) {
    LocalDate month =
        LocalDate.of(
            random.nextInt(5) == 0 ? 1500 + random.nextInt(700) : 2019 + random.nextInt(8),
            1 + random.nextInt(12),
            1);
    return month
        .plusDays(random.nextBoolean() ? random.nextInt(28) : -random.nextInt(3))
        .atStartOfDay()
        .plusNanos(random.nextInt(4) == 0 ? 0 : random.nextLong(86_400_000_000L) * 1000);
  }

  @BeforeAll
  static void fillTable() {
    Random random = new Random(Long.getLong("seed", 1));
    StringJoiner rows = new StringJoiner(", ");
    for (int id = 0; id < ROWS; id++) {
      Map<String, String> row = new LinkedHashMap<>();
      COLUMNS.forEach(
          column ->
              row.put(column.name(), random.nextInt(12) == 0 ? null : column.draw().apply(random)));
      TABLE.add(row);
      rows.add(
          row.values().stream()
              .map(PostgresComparisonTest::quote)
              .collect(Collectors.joining(", ", "(" + id + ", ", ")")));
    }
    server = Postgres.start();
    database = server.createDatabase("expressions");
    database.execute(
        """
        create table sample (id int primary key, %s);
        insert into sample values %s;
        create function attempt(expression text, wanted int) returns text language plpgsql as $$
        declare result text;
        begin
          execute 'select (' || expression || ')::text from sample where id = $1' into result using wanted;
          return result;
        exception when data_exception then
          return '%s';
        end $$
        """
            .formatted(
                COLUMNS.stream()
                    .map(column -> column.name() + " " + column.sqlType())
                    .collect(Collectors.joining(", ")),
                rows,
                ERROR));
  }

  private static String quote(String text) {
    return text == null ? "null" : "'" + text.replace("'", "''") + "'";
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  @TestFactory
  Stream<DynamicTest> agreesWithPostgres() throws IOException {
    try (InputStream file = getClass().getResourceAsStream("postgres-expressions.txt")) {
      return new String(file.readAllBytes(), UTF_8)
          .lines()
          .filter(line -> !line.isBlank() && !line.startsWith("#"))
          .map(line -> line.split(" => "))
          .map(
              sides ->
                  DynamicTest.dynamicTest(
                      sides[0], () -> compare(sides[0], sides[sides.length - 1])));
    }
  }

  private static void compare(String source, String sql) {
    Expression expression = Expression.parse(source);
    List<Map<String, String>> answers =
        database.query("select attempt(" + quote(sql) + ", id) as answer from sample order by id");
    assertThat(answers)
        .as(source)
        .anyMatch(row -> row.get("answer") != null && !row.get("answer").equals(ERROR));
    for (int id = 0; id < ROWS; id++) {
      Map<String, String> row = TABLE.get(id);
      String expected = answers.get(id).get("answer");
      for (boolean schemaless : List.of(false, true)) {
        Object actual = evaluate(expression, row, schemaless);
        assertThat(agree(actual, expected))
            .as(
                () ->
                    "%s of %s gave %s%s, and PostgreSQL %s"
                        .formatted(
                            source,
                            expression.columns().stream()
                                .map(column -> column + "=" + row.get(column.toString()))
                                .toList(),
                            actual,
                            schemaless ? " without a schema" : "",
                            expected))
            .isTrue();
      }
    }
  }

  private static Object evaluate(
      Expression expression, Map<String, String> row, boolean schemaless) {
    Map<String, BoundExpression> columns = new HashMap<>();
    for (Column column : COLUMNS) {
      String text = row.get(column.name());
      columns.put(
          column.name(),
          Sample.column(
              schemaless ? Type.ANY : column.type(),
              text == null ? null : Casts.exact(text, column.type())));
    }
    try {
      return Sample.bind(expression, columns).evaluator().evaluate(new Sample());
    } catch (DataFault fault) {
      return ERROR;
    }
  }

  private static boolean agree(Object actual, String expected) {
    if (actual == null || expected == null || actual.equals(ERROR) || expected.equals(ERROR)) {
      return Objects.equals(actual, expected);
    }
    if (actual instanceof Double number) {
      // The server's C library may round the last digit of a logarithm or sine the other way.
      double other = Double.parseDouble(expected);
      return Order.compare(number, other) == 0
          || Math.abs(number - other) <= Math.abs(number) * 1e-14;
    }
    if (actual instanceof Number) {
      return Order.compare(actual, new BigDecimal(expected)) == 0;
    }
    return Types.of(actual).isTemporal()
        ? Order.compare(actual, Iso.parse(expected)) == 0
        : Text.of(actual).equals(expected);
  }
}
