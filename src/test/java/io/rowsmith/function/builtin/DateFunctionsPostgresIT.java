package io.rowsmith.function.builtin;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowsmith.dev.stack.Database;
import io.rowsmith.dev.stack.Postgres;
import io.rowsmith.type.Text;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Compares date functions with a real PostgreSQL on seeded random calls. */
class DateFunctionsPostgresIT {
  private static final int CALLS = 400;
  private static final List<String> UNITS =
      List.of(
          "microseconds",
          "milliseconds",
          "second",
          "minute",
          "hour",
          "day",
          "week",
          "month",
          "quarter",
          "year",
          "decade",
          "century",
          "millennium");

  private static Postgres postgres;
  private static Database database;

  private final Random random = new Random(Long.getLong("seed", 1));

  /** One computation in Rowsmith's words and in PostgreSQL's. */
  private record Pair(String ours, String theirs) {}

  @BeforeAll
  static void start() {
    postgres = Postgres.start();
    database = postgres.createDatabase("dates");
    database.execute(
        """
        create function attempt(expression text) returns text language plpgsql as $$
        declare result text;
        begin
          execute 'select (' || expression || ')::bigint::text' into result;
          return result;
        exception when data_exception then
          return null;
        end $$""");
  }

  @AfterAll
  static void stop() {
    postgres.close();
  }

  @Test
  void truncates() {
    compare(() -> same("date_trunc('" + pick(UNITS) + "', " + timestamp() + ")"));
  }

  @Test
  void truncatesInAZoneAroundItsChanges() {
    compare(
        () -> {
          String zone =
              pick(
                  List.of(
                      "America/New_York",
                      "America/Havana",
                      "America/Sao_Paulo",
                      "Australia/Lord_Howe"));
          Instant year =
              Instant.parse(
                  (2005 + random.nextInt(12)) + "-0" + pick(List.of(1, 7)) + "-01T00:00:00Z");
          Instant time =
              ZoneId.of(zone)
                  .getRules()
                  .nextTransition(year)
                  .getInstant()
                  .plusSeconds(random.nextInt(-7200, 7200));
          return same(
              "date_trunc('"
                  + pick(UNITS.subList(3, 10))
                  + "', timestamptz '"
                  + time
                  + "', '"
                  + zone
                  + "')");
        });
  }

  @Test
  void makesDatesAndTimestamps() {
    Supplier<String> day =
        () ->
            pick(List.of(-44, -1, 0, 1, 1900, 2000, 2024))
                + ", "
                + pick(List.of(0, 1, 2, 4, 12, 13))
                + ", "
                + pick(List.of(0, 1, 28, 29, 31));
    compare(() -> same("make_date(" + day.get() + ")"));
    compare(
        () ->
            same(
                "make_timestamp("
                    + day.get()
                    + ", "
                    + pick(List.of(-1, 0, 23, 24))
                    + ", "
                    + pick(List.of(0, 0, 59, 60))
                    + ", "
                    + pick(List.of("0", "0.0000025", "59.9999999", "60", "60.5", "-1"))
                    + ")"));
  }

  @Test
  void adds() {
    compare(
        () -> {
          String time = timestamp();
          int count = random.nextInt(-40, 40);
          String unit = pick(UNITS.subList(0, 8));
          return new Pair(
              "to_epoch(date_add(" + time + ", " + count + ", '" + unit + "'), 'us')",
              micros(time + " + interval '" + count + " " + unit + "'"));
        });
  }

  @Test
  void extractsParts() {
    compare(
        () -> {
          String time = timestamp();
          String[] part =
              pick(List.of(
                      "year:year",
                      "quarter:quarter",
                      "month:month",
                      "day:day",
                      "hour:hour",
                      "minute:minute",
                      "second:second",
                      "week:week",
                      "day_of_week:isodow",
                      "day_of_year:doy"))
                  .split(":");
          return new Pair(
              part[0] + "(" + time + ")", "floor(extract(" + part[1] + " from " + time + "))");
        });
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private String timestamp() {
    LocalDate day =
        LocalDate.of(
                pick(List.of(1, 100, 1582, 1969, 2000, 2020)) + random.nextInt(8),
                pick(List.of(1, 1, 2, 7, 12)),
                1)
            .plusDays(pick(List.of(0, 2, 28, 30)));
    return "timestamp '"
        + Text.of(day.atStartOfDay().plusNanos(random.nextLong(86_400_000_000L) * 1000))
        + "'";
  }

  private static Pair same(String expression) {
    return new Pair("to_epoch(" + expression + ", 'us')", micros(expression));
  }

  private static String micros(String expression) {
    return "extract(epoch from " + expression + ") * 1000000";
  }

  private static void compare(Supplier<Pair> calls) {
    List<Pair> pairs = Stream.generate(calls).limit(CALLS).toList();
    Map<String, String> results =
        database
            .query(
                IntStream.range(0, CALLS)
                    .mapToObj(i -> "attempt($q$" + pairs.get(i).theirs() + "$q$) as c" + i)
                    .collect(Collectors.joining(", ", "select ", "")))
            .get(0);
    assertThat(results.values()).anyMatch(Objects::nonNull);
    for (int i = 0; i < CALLS; i++) {
      assertThat(Sample.text("try(" + pairs.get(i).ours() + ")"))
          .as(pairs.get(i).ours())
          .isEqualTo(results.get("c" + i));
    }
  }
}
