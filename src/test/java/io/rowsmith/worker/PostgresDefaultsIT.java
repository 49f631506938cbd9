package io.rowsmith.worker;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowsmith.dev.stack.Connector;
import io.rowsmith.dev.stack.Database;
import io.rowsmith.dev.stack.Stack;
import io.rowsmith.dev.stack.Worker;
import org.junit.jupiter.api.Test;

/**
 * Features of PostgreSQL that could leave a warehouse wrong, under the default settings of Rowsmith
 * and of Kafka's converter. The warehouse equals the rules written in SQL, or the task stops with a
 * cure that works.
 */
class PostgresDefaultsIT {
  private static final String MARKER = "__debezium_unavailable_value";

  private final Worker worker = Stack.shared().sharedWorker();
  private final Database origin = Stack.shared().postgres().createDatabase("defaults");
  private final Connector plain = Connector.source(origin).with("slot.retry.delay.ms", "500");

  @Test
  void rowsEnterAndLeaveAFilterUnderAReplicaIdentityIndex() {
    origin.execute(
        """
        create table accounts (
          id int primary key, code text not null, status text, credit int not null, note text);
        create unique index identity on accounts (id, code);
        alter table accounts replica identity using index identity;
        insert into accounts values (1, 'a', 'open', 5, 'leaves'), (2, 'a', 'shut', 5, 'pr1vate'),
          (3, 'a', 'open', 5, 'spends'), (4, 'a', 'open', 5, 'goes'), (5, 'a', 'open', 5, 'stays');
        """);
    String where = "status = 'open' and credit > 0";
    String sql = "select * from accounts where " + where;
    Connector source = plain.withTransform("rules", "FilterRows", "where", where);

    try (Replication replication = new Replication(worker, source, topic("accounts"))) {
      replication.awaitRows(origin.query(sql));
      // Only an update of the index has a before image, with stand-ins in the other columns.
      origin.execute(
          """
          update accounts set code = 'b', status = 'shut', note = 'pr1vate' where id = 1;
          update accounts set code = 'b', status = 'open', note = 'enters' where id = 2;
          update accounts set credit = 0, note = 'pr1vate' where id = 3;
          delete from accounts where id = 4;
          update accounts set code = 'b' where id = 5;
          """);
      replication.awaitRows(origin.query(sql));
      replication.assertNothingLeaked();
    }
  }

  @Test
  void aPartitionStopsTheTaskUntilTheRuleCoversIt() {
    origin.execute(
        """
        create table orders (id int, year int, card text, primary key (id, year))
          partition by list (year);
        create table orders_2025 partition of orders for values in (2025);
        create table orders_2026 partition of orders for values in (2026);
        insert into orders values (1, 2025, 'pr1vate1'), (2, 2025, 'pr1vate2'), (3, 2026, null);
        """);
    String sql = "select id, year from orders";
    Connector source =
        plain.withTransform("rules", "DropColumns", "columns", "card", "tables", "public.orders");
    String topics = topic("orders_2025") + "," + topic("orders_2026");

    try (Replication replication = new Replication(worker, source, topics)) {
      assertThat(replication.awaitStop()).contains("orders_202", "public.orders_*");

      worker
          .client()
          .replace(source.with("transforms.rules.tables", "public.orders, public.orders_*"));
      replication.awaitRows(origin.query(sql));
      origin.execute("update orders set year = 2026 where id = 1; delete from orders where id = 3");
      replication.awaitRows(origin.query(sql));
      replication.assertNothingLeaked();
    }
  }

  @Test
  void anUnchangedToastValueStopsTheTaskUntilItIsOmitted() {
    origin.execute(
        """
        create table letters (id int primary key, state text, body text not null, draft text);
        alter table letters alter body set storage external, alter draft set storage external;
        insert into letters select id, 'new', repeat('pr1vate' || id, 500), repeat('dear ', 900)
          from generate_series(1, 2) id;
        """);
    String sql = "select id, state, encode(sha256(body::bytea), 'hex') as body, draft from letters";
    Connector source =
        plain.withTransform("rules", "HashColumns", "columns", "body", "algorithm", "SHA-256");

    try (Replication replication = new Replication(worker, source, topic("letters"))) {
      replication.awaitRows(origin.query(sql));
      worker.client().awaitCommittedSnapshot(source);
      origin.execute("update letters set state = 'sent' where id = 1");
      assertThat(replication.awaitStop())
          .contains("body", "REPLICA IDENTITY FULL", "unavailable.values=omit", "drop NOT NULL");

      replication.warehouse().execute("alter table copy alter body drop not null");
      worker.client().replace(source.with("transforms.rules.unavailable.values", "omit"));
      replication.awaitRows(origin.query(sql));
      origin.execute(
          """
          update letters set body = 'pr1vate and short' where id = 1;
          update letters set draft = null where id = 2;
          insert into letters values (3, 'new', repeat('pr1vate', 500), repeat('hello ', 900));
          update letters set state = 'sent' where id = 3;
          """);
      replication.awaitRows(origin.query(sql));
      assertThat(replication.messages()).noneMatch(message -> message.toString().contains(MARKER));
      replication.assertNothingLeaked();
    }
  }

  @Test
  void aNewColumnsDefaultFillsOlderRowsAndNeverReplacesANull() {
    origin.execute(
        """
        create table members (id int primary key, email text default 'pr1vate@club.example');
        insert into members values (1, default), (2, null), (3, 'pr1vate3@club.example');
        """);
    String columns = "id, encode(sha256(email::bytea), 'hex') as email";
    Connector source =
        plain.withTransform("rules", "HashColumns", "columns", "email", "algorithm", "SHA-256");

    try (Replication replication = new Replication(worker, source, topic("members"))) {
      replication.awaitRows(origin.query("select " + columns + " from members"));
      for (String change :
          new String[] {
            "alter table members add tier text default 'basic', add seats int not null default 1;"
                + "insert into members values (4, null, 'gold', 2)",
            "update members set tier = null where id = 1",
            "insert into members values (5, null, null, 3), (6, default, default, default)"
          }) {
        origin.execute(change);
        replication.awaitRows(origin.query("select " + columns + ", tier, seats from members"));
      }
      replication.assertNothingLeaked();
    }
  }

  private String topic(String table) {
    return origin.name() + ".public." + table;
  }
}
