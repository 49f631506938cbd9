package io.rowsmith.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowsmith.cli.Rowsmith.Run;
import io.rowsmith.dev.stack.Database;
import io.rowsmith.dev.stack.Postgres;
import io.rowsmith.dev.stack.Wait;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Samples that come straight from PostgreSQL. */
class DatabaseIT {
  private static final Postgres SERVER = Postgres.start();

  private final Database shop = SERVER.createDatabase("shop");

  @TempDir Path folder;

  @AfterAll
  static void stop() {
    SERVER.close();
  }

  private Run preview(Rowsmith rowsmith, String user, String... more) {
    return rowsmith.run(
        Stream.concat(
                Stream.of(
                    "preview",
                    "p.yaml",
                    "-o",
                    "jsonl",
                    "--jdbc-url",
                    shop.url(),
                    "--jdbc-user",
                    user),
                Stream.of(more))
            .toArray(String[]::new));
  }

  private Rowsmith rowsmith() {
    return new Rowsmith(folder).file("p.yaml", "tables: {}");
  }

  @Test
  void readsTheFirstRowsOfEachChosenTableAndTheColumnsOfAnEmptyOne() {
    shop.execute(
        """
        create table big (id int primary key); insert into big select generate_series(1, 500);
        create table empty (id int primary key, note text, area pg_lsn);
        create schema archive; create table archive.old (id int); create view seen as select * from big;
        """);

    Run run =
        preview(
                rowsmith(),
                Database.USER,
                "--limit",
                "2",
                "--tables",
                "!archive.*",
                "--topic-prefix",
                "crm")
            .exits(0);

    assertThat(run.jsonLines())
        .extracting(line -> line.get("topic").asText() + " " + line.at("/value/payload/after"))
        .containsExactly(
            "crm.public.big {\"id\":1}", "crm.public.big {\"id\":2}", "crm.public.empty null");
    assertThat(run.jsonLines().get(2).at("/value/schema/fields/1/fields/1/field").asText())
        .isEqualTo("note");
    assertThat(run.err()).contains("'area' of public.empty is left out");
    assertThat(preview(rowsmith(), Database.USER).exits(0).jsonLines()).hasSize(102);
  }

  @Test
  void namesStayNames() {
    shop.execute(
        """
        create table kept (id int);
        create schema "a.b";
        create table "a.b"."x""; drop table kept; --" ("{fn now()} ?%s"" from kept" money, "select" text);
        insert into "a.b"."x""; drop table kept; --" values (1, 'yes');
        """);

    Run run = preview(rowsmith(), Database.USER).exits(0);

    assertThat(run.jsonLines().get(0).at("/value/payload/after").toString())
        .isEqualTo("{\"{fn now()} ?%s\\\" from kept\":\"ZA==\",\"select\":\"yes\"}");
    assertThat(shop.query("select count(*) from kept")).hasSize(1);
  }

  @Test
  void writesNothingAndGoesOnAfterATableThatItCannotRead() {
    shop.execute(
        """
        create role analyst login; create table log (n int); create table hidden (id int);
        create table watched (id int); insert into watched values (1);
        create table zone (id int, rate numeric(3,1)); insert into zone values (7, 'NaN');
        create function noted() returns boolean language sql as 'insert into log values (1) returning true';
        alter table watched enable row level security; create policy reads on watched using (noted());
        grant all on log, watched, zone to analyst;
        """);

    Run run = preview(rowsmith(), "analyst").exits(1);

    assertThat(run.err())
        .contains(
            "--tables '!public.hidden'",
            "read-only transaction",
            "'rate' of public.zone has a value");
    assertThat(run.out()).contains("{\"id\":7,\"rate\":null}");
    assertThat(shop.query("select * from log")).isEmpty();
  }

  @Test
  void takesThePasswordFromTheEnvironmentAndShowsItNowhere() {
    shop.execute(
        """
        create role guarded login password 's3cret-right'; create table t (id int); grant select on t to guarded;
        do $$ begin
          execute format('copy (values (''host all guarded all scram-sha-256''), (''host all all all trust'')) to %L',
            current_setting('hba_file'));
        end $$;
        select pg_reload_conf();
        """);
    Rowsmith wrong = rowsmith().variable("ROWSMITH_JDBC_PASSWORD", "s3cret-wrong");
    Wait.until("the new rules", () -> preview(wrong, "guarded").status() == 2);

    assertThat(preview(wrong, "guarded").err())
        .contains("authentication failed", "ROWSMITH_JDBC_PASSWORD")
        .doesNotContain("s3cret");
    preview(rowsmith().variable("ROWSMITH_JDBC_PASSWORD", "s3cret-right"), "guarded").exits(0);
    for (String url :
        new String[] {
          shop.url() + "?user=a&password=s3cret", shop.url().replace("//", "//a:s3cret@")
        }) {
      assertThat(rowsmith().run("preview", "p.yaml", "--jdbc-url", url).exits(2).err())
          .contains("holds a password")
          .doesNotContain("s3cret");
    }
    assertThat(
            rowsmith()
                .run("preview", "p.yaml", "--jdbc-url", "jdbc:other:db;token=s3cret")
                .exits(2)
                .err())
        .contains("--plugin-path")
        .doesNotContain("s3cret");
  }

  @Test
  void initFollowsForeignKeysAndItsFileRunsOnTablesWithoutRows() {
    shop.execute(
        """
        create table "Mechanic" (email text primary key); insert into "Mechanic" values ('a@x.example');
        create table "Spare Part" (id int primary key, c7 text references "Mechanic", price int not null);
        """);
    Rowsmith rowsmith = rowsmith();

    String file =
        rowsmith
            .run(
                "init",
                "--jdbc-url",
                shop.url(),
                "--jdbc-user",
                Database.USER,
                "--naming",
                "pascal",
                "--soft-deletes",
                "--to-topic",
                "{table()}")
            .exits(0)
            .out();

    assertThat(file)
        .contains(
            "  public.Spare_Part:\n    keep: [id, price]",
            "{source: c7, hash: true}  # joins to public.Mechanic.email");
    assertThat(
            preview(rowsmith.file("p.yaml", file + "    key: Id\n"), Database.USER)
                .exits(0)
                .jsonLines())
        .extracting(line -> line.get("topic").asText())
        .containsExactly("Mechanic", "Spare_Part");
    assertThat(
            preview(rowsmith.file("p.yaml", file + "unwrap: true\n"), Database.USER).exits(0).err())
        .contains("2 records: 1 kept, 1 dropped");
  }
}
