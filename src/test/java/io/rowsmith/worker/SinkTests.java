package io.rowsmith.worker;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowsmith.dev.stack.ConnectClient;
import io.rowsmith.dev.stack.Connector;
import io.rowsmith.dev.stack.Database;
import io.rowsmith.dev.stack.Message;
import io.rowsmith.dev.stack.Stack;
import io.rowsmith.dev.stack.Wait;
import io.rowsmith.dev.stack.Worker;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Transforms on a sink, where every record has been through a converter and back. */
interface SinkTests {
  Worker worker();

  @Test
  default void aSinkHashesKeysAndKeyHeadersAndSendsBadValuesToItsDeadLetterQueue() {
    Stack stack = Stack.shared();
    ConnectClient client = worker().client();
    Database club = stack.postgres().createDatabase("club");
    Database copy = stack.postgres().createDatabase("copy");
    club.execute(
        """
        create table members (email text primary key, age text, tier text default 'basic');
        insert into members values ('old@club.example', '30', null), ('bad@club.example', 'thirtyish', 'gold'), ('gone@club.example', '50', 'gold');
        """);
    String topic = club.name() + ".public.members";
    String deadLetters = club.name() + ".dead";
    // The converters meet these records before any rule does.
    Connector source = Connector.source(club).keepingNulls();
    Connector sink =
        Connector.sink(topic, copy, "members")
            .keepingNulls()
            .with("errors.tolerance", "all")
            .with("errors.log.enable", "true")
            .with("errors.deadletterqueue.topic.name", deadLetters)
            .with("errors.deadletterqueue.topic.replication.factor", "1")
            .with("errors.deadletterqueue.context.headers.enable", "true")
            .withTransform("hash", "HashColumns", "columns", "email", "algorithm", "SHA-256")
            .withTransform("cast", "CastColumns", "casts", "age:int32", "narrowing", "exact")
            // The JDBC sink ignores headers, so this brings one into the table.
            .withTransform(
                "show", "ComputeColumns", "expressions", "old_key = header('__debezium.oldkey')");
    client.start(source);
    client.start(sink);
    stack.topics().await(topic, 3);

    club.execute(
        """
        update members set email = 'new@club.example' where email = 'old@club.example';
        delete from members where email = 'gone@club.example';
        """);

    String newHash = sha256(club, "new@club.example");
    List<Map<String, String>> rows =
        Wait.patiently("the copy")
            .until(
                () -> {
                  client.requireHealthy(sink);
                  boolean created =
                      !copy.query("select from pg_tables where tablename = 'members'").isEmpty();
                  return created
                      ? copy.query("select * from members")
                      : List.<Map<String, String>>of();
                },
                found -> found.size() == 1 && found.get(0).get("email").equals(newHash));
    assertThat(rows.get(0)).containsEntry("age", "30").containsEntry("tier", null);
    assertThat(rows.get(0).get("old_key"))
        .contains(sha256(club, "old@club.example"))
        .doesNotContain("club.example");

    List<Message> dead = stack.topics().await(deadLetters, 1);
    assertThat(dead)
        .extracting(message -> message.valuePayload().at("/after/age").asText())
        .containsExactly("thirtyish");
    Map<String, String> context = dead.get(0).headers();
    assertThat(context)
        .containsEntry("__connect.errors.class.name", "io.rowsmith.transforms.CastColumns");
    assertThat(context.get("__connect.errors.exception.message")).contains("age", topic);
    assertThat(context + worker().log()).doesNotContain("thirtyish", "club.example");
    client.delete(source);
    client.delete(sink);
  }

  @Test
  default void setSchemaLetsTheJdbcSinkReadJsonWithoutSchemas() {
    Stack stack = Stack.shared();
    ConnectClient client = worker().client();
    Database shop = stack.postgres().createDatabase("bare");
    Database copy = stack.postgres().createDatabase("typed");
    shop.execute(
        """
        create table items (id int primary key, price numeric(9,2), due date, at timestamp, tags text[], note text);
        insert into items values (1, 125.50, '2026-01-15', '2026-01-15 10:00:00.000001', '{a,b}', 'x'),
          (2, null, null, null, null, null), (3, 1, null, null, null, null);
        """);
    String topic = shop.name() + ".public.items";
    Connector source = withoutSchemas(Connector.source(shop));
    Connector sink =
        withoutSchemas(Connector.sink(topic, copy, "items"))
            .withTransform(
                "schema",
                "SetSchema",
                "schema",
                "id:int32,price:base64_decimal(9,2),due:date,at:timestamp[us],tags:array<string>",
                "unlisted.columns",
                "drop");
    client.start(source);
    client.start(sink);
    stack.topics().await(topic, 3);
    shop.execute(
        "delete from items where id = 3; update items set id = 4, price = 0.01 where id = 2");

    String rows = "select id, price, due, at, tags from items order by id";
    List<Map<String, String>> expected = shop.query(rows);
    Wait.patiently("the copy")
        .until(
            () -> {
              client.requireHealthy(sink);
              return copy.query("select from pg_tables where tablename = 'items'").isEmpty()
                  ? List.<Map<String, String>>of()
                  : copy.query(rows);
            },
            expected::equals);
    assertThat(copy.query("select * from items").get(0)).doesNotContainKey("note");
    client.delete(source);
    client.delete(sink);
  }

  private static Connector withoutSchemas(Connector connector) {
    String json = "org.apache.kafka.connect.json.JsonConverter";
    return connector
        .with("key.converter", json)
        .with("key.converter.schemas.enable", "false")
        .with("value.converter", json)
        .with("value.converter.schemas.enable", "false");
  }

  private static String sha256(Database database, String text) {
    return database
        .query("select encode(sha256('" + text + "'), 'hex') as hash")
        .get(0)
        .get("hash");
  }
}
