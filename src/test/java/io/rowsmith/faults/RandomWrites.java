package io.rowsmith.faults;

import io.rowsmith.dev.stack.Database;
import io.rowsmith.dev.stack.Wait;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;

/**
 * A seeded stream of inserts, updates, key changes and deletes, some with bad values. Each row that
 * is written gets a new {@code revision}, which tells one change from all others.
 */
final class RandomWrites implements AutoCloseable {
  /** In every value that must stay out of topics and logs. */
  static final String PERSONAL = "pl4nted";

  /** In those of them that are dropped or hashed, and so stay out of the reject topic too. */
  static final String HIDDEN = PERSONAL + "-hidden";

  static final List<String> TABLES = List.of("members_default", "members_full");

  /** Whether a row has a value that the rules cannot convert. */
  static final String BAD =
      """
      (joined !~ '^\\d\\d/\\d\\d/\\d{4}$' or tier not in ('G', 'S') or zip !~ '^\\d+$'
        or installments = 0 or jsonb_typeof(metadata) <> 'object') is true
      """;

  private static final int MOST_WRITES = 30_000;
  private static final long PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(20);

  /** Rows up to this id change all the time. Those above it are written once. */
  private static final int CHANGING_IDS = 80;

  private final Random random = new Random(20_240_229);
  private final Connection connection;
  private final Set<Long> badRevisions = ConcurrentHashMap.newKeySet();
  private final AtomicInteger writes = new AtomicInteger();
  private CompletableFuture<Void> running = CompletableFuture.completedFuture(null);
  private volatile boolean stopping;
  private volatile boolean columnWanted;
  private boolean columnAdded;
  private int lastId = CHANGING_IDS;

  /** Creates the tables, with rows for a snapshot. */
  RandomWrites(Database database) throws SQLException {
    database.execute(
        """
        create sequence revisions;
        create table members_default (
          id int unique, passport text, revision bigint not null default nextval('revisions'),
          status text, note text not null, ssn text not null, email text, tier text default 'S',
          zip text not null, joined text not null, premium numeric(10,2) not null, installments int,
          weight numeric, created_at timestamptz not null, seen_at timestamp, paid_ms bigint,
          metadata jsonb, primary key (id, passport));
        create table members_full (like members_default including all);
        alter table members_full replica identity full;
        """);
    connection = database.connect();
    for (String table : TABLES) {
      for (int id = 1; id <= CHANGING_IDS; id += 2) {
        upsert(table, id, id % 20 == 1 ? spoil(row()) : row());
      }
    }
  }

  void start() {
    running =
        CompletableFuture.runAsync(
            () -> {
              while (!stopping && writes.incrementAndGet() < MOST_WRITES) {
                write(TABLES.get(random.nextInt(TABLES.size())));
                LockSupport.parkNanos(PAUSE_NANOS);
              }
            },
            work -> new Thread(work, "random-writes").start());
  }

  /** Adds {@code backup_email} to both tables between two writes, and fills it from then on. */
  void addColumn() {
    columnWanted = true;
  }

  void awaitMore(int count) {
    int target = writes.get() + count;
    Wait.until(count + " writes", () -> writes.get() >= target || running.isDone());
    if (running.isDone()) {
      running.join();
      throw new IllegalStateException("The writes ran out before the faults did");
    }
  }

  /**
   * Stops, corrects the bad rows that the warehouse may hold an older version of, and ends each
   * table with one new row.
   */
  void finish() {
    stop();
    for (String table : TABLES) {
      update(table, row(), "id <= " + CHANGING_IDS + " and " + BAD);
      upsert(table, ++lastId, withStatus(row(), "'A'"));
    }
  }

  /** The changes that passed the filter with a bad value. */
  Set<Long> badRevisions() {
    return badRevisions;
  }

  @Override
  public void close() throws SQLException {
    try (connection) {
      stop();
    }
  }

  private void stop() {
    stopping = true;
    running.join();
  }

  private void write(String table) {
    if (columnWanted && !columnAdded) {
      TABLES.forEach(each -> execute("alter table " + each + " add column backup_email text"));
      columnAdded = true;
    }
    int id = 1 + random.nextInt(CHANGING_IDS);
    String one = "id = " + id;
    String several = "id between " + id + " and " + Math.min(id + 3, CHANGING_IDS);
    switch (random.nextInt(20)) {
      case 0 -> upsert(table, ++lastId, spoil(row()));
      case 1 -> upsert(table, id, spoil(row()));
      // A row that is never written again shows a lost change, which a later one would hide.
      case 2, 3, 4 -> upsert(table, ++lastId, row());
      case 5, 6 -> execute("delete from " + table + " where " + one);
      case 7, 8 -> update(table, Map.of("passport", hidden()), one);
      case 9, 10 -> update(table, Map.of("premium", "premium + 0.01"), several);
      case 11, 12, 13 -> update(table, withStatus(new LinkedHashMap<>(), status()), several);
      default -> upsert(table, id, row());
    }
  }

  /** A good row's columns, as SQL. */
  private Map<String, String> row() {
    Map<String, String> row = withStatus(new LinkedHashMap<>(), status());
    row.put("ssn", hidden());
    row.put("email", orNull(hidden()));
    row.put("tier", orNull(oneOf("'G'", "'S'")));
    row.put("zip", "'" + random.nextInt(100_000) + "'");
    row.put("joined", "to_char(date '1950-01-01' + " + random.nextInt(30_000) + ", 'MM/DD/YYYY')");
    row.put("premium", decimal(2));
    row.put("installments", orNull(oneOf("1", "3", "7", "12")));
    row.put("weight", orNull("trim_scale(" + decimal(random.nextInt(12)) + ")"));
    row.put("created_at", timestamp());
    row.put("seen_at", orNull(timestamp()));
    row.put("paid_ms", orNull(Long.toString(random.nextLong(2_000_000_000_000L))));
    row.put("metadata", orNull(metadata()));
    if (columnAdded) {
      row.put("backup_email", orNull(hidden()));
    }
    return row;
  }

  private Map<String, String> spoil(Map<String, String> row) {
    String column = oneOf("joined", "tier", "zip", "installments", "metadata");
    row.put(
        column,
        switch (column) {
          case "installments" -> "0";
          case "metadata" -> "jsonb_build_array(" + personal() + ")";
          default -> personal();
        });
    return row;
  }

  /** The note of a row that the filter excludes is personal too. */
  private Map<String, String> withStatus(Map<String, String> row, String status) {
    row.put("status", status);
    row.put("note", status.matches("'[AL]'") ? oneOf("'żółć 😀'", "''", "'a \"b\"'") : personal());
    return row;
  }

  private String status() {
    return oneOf("'A'", "'A'", "'L'", "'L'", "'X'", "null");
  }

  private String metadata() {
    String extras = oneOf("'[1, 2.50]'::jsonb", "'{\"roadside\": true}'::jsonb", "null");
    return "jsonb_build_object('phone', %s, '%s', 'pro', 'seats', %s, 'rate', %s, 'extras', %s)"
        .formatted(personal(), oneOf("plan", "other"), random.nextInt(50), decimal(3), extras);
  }

  private String decimal(int scale) {
    return BigDecimal.valueOf(random.nextInt(-99_999, 999_999), scale).toPlainString();
  }

  private String timestamp() {
    long micros = random.nextLong(-500_000_000_000_000L, 2_000_000_000_000_000L);
    return "'" + Instant.EPOCH.plusNanos(micros * 1_000) + "'";
  }

  private String personal() {
    return "'" + PERSONAL + random.nextInt(1_000_000) + "'";
  }

  private String hidden() {
    return personal().replace(PERSONAL, HIDDEN);
  }

  private String orNull(String value) {
    return random.nextInt(6) == 0 ? "null" : value;
  }

  private String oneOf(String... choices) {
    return choices[random.nextInt(choices.length)];
  }

  private void upsert(String table, int id, Map<String, String> row) {
    change(
        "insert into %s (id, passport, %s) values (%s, %s, %s) on conflict (id) do update %s"
            .formatted(
                table,
                String.join(", ", row.keySet()),
                id,
                hidden(),
                String.join(", ", row.values()),
                assignments(row)));
  }

  private void update(String table, Map<String, String> columns, String where) {
    change("update " + table + " " + assignments(columns) + " where " + where);
  }

  private static String assignments(Map<String, String> columns) {
    return columns.entrySet().stream()
        .map(column -> ", " + column.getKey() + " = " + column.getValue())
        .collect(Collectors.joining("", "set revision = default", ""));
  }

  private void change(String sql) {
    execute(
        "with changed as ("
            + sql
            + " returning *) select revision from changed where status <> 'X' and "
            + BAD);
  }

  /** Runs a statement, whose result, if it has one, is the bad revisions that it wrote. */
  private void execute(String sql) {
    try (Statement statement = connection.createStatement()) {
      if (statement.execute(sql)) {
        ResultSet bad = statement.getResultSet();
        while (bad.next()) {
          badRevisions.add(bad.getLong(1));
        }
      }
    } catch (SQLException e) {
      throw new IllegalStateException(sql, e);
    }
  }
}
