package io.rowsmith.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowsmith.dev.stack.ConnectClient;
import io.rowsmith.dev.stack.Connector;
import io.rowsmith.dev.stack.Database;
import io.rowsmith.dev.stack.Stack;
import io.rowsmith.dev.stack.Wait;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The example of a whole database, from {@code init} to the warehouse. */
class WholeDatabaseIT {
  private static final Path EXAMPLE = Rowsmith.EXAMPLES.resolve("whole-database");

  private final Stack stack = Stack.shared();
  private final ConnectClient connect = stack.sharedWorker().client();
  private final Database rental = stack.postgres().createDatabase("rental");
  private final Database warehouse = stack.postgres().createDatabase("warehouse");

  @TempDir Path folder;

  private Connector source;
  private Connector sink;

  @Test
  void oneSourceAndOneSinkDeliverEveryTableAndOutlastChanges() throws IOException {
    rental.execute(Files.readString(EXAMPLE.resolve("schema.sql")));
    String pipeline =
        new Rowsmith(folder)
            .launch(
                "init",
                "--jdbc-url",
                rental.url(),
                "--jdbc-user",
                Database.USER,
                "--naming",
                "snake",
                "--to-topic",
                "dw_{snake_case(table())}",
                "--soft-deletes")
            .exits(0)
            .out()
            .replace(
                "{source: LastName, hash: true}",
                "{source: [LastName, Surname], hash: true, dest: last_name}");
    assertThat(withoutComments(pipeline))
        .isEqualTo(withoutComments(Files.readString(EXAMPLE.resolve("pipeline.yaml"))));
    source =
        Connector.read(EXAMPLE.resolve("source.json"))
            .readingFrom(rental)
            .with(
                "transforms.rules.pipeline.file",
                Files.writeString(folder.resolve("pipeline.yaml"), pipeline).toString())
            .with("transforms.rules.secret", "test-secret");
    sink = Connector.read(EXAMPLE.resolve("sink.json")).writingTo(warehouse);

    try {
      connect.start(source);
      connect.start(sink);
      await("the snapshot", () -> rowCounts(warehouse).equals(rowCounts(rental)));
      assertJoinsHold();
      List<Map<String, String>> members =
          warehouse.query("select email, last_name from dw_member order by 1");
      Map<String, String> ride = warehouse.query("select * from dw_ride where ride_id = 4").get(0);

      rental.execute(Files.readString(EXAMPLE.resolve("changes.sql")));

      await(
          "the update",
          () -> !warehouse.query("select from dw_member where city = 'Shelbyville'").isEmpty());
      await("the delete", () -> !warehouse.query("select from dw_ride where _deleted").isEmpty());
      assertThat(warehouse.query("select * from dw_member").get(0))
          .containsOnlyKeys(
              "email", "first_name", "last_name", "phone", "city", "joined_on", "_deleted");
      assertThat(warehouse.query("select email, last_name from dw_member order by 1"))
          .isEqualTo(members);
      assertThat(ride.put("_deleted", "t")).isEqualTo("f");
      assertThat(warehouse.query("select * from dw_ride where _deleted")).containsExactly(ride);
      assertNoTopicHoldsPersonalData();
    } finally {
      connect.delete(source);
      connect.delete(sink);
    }
  }

  private void assertJoinsHold() {
    assertThat(
            warehouse.query(
                "select m.joined_on as day, sum(minutes) as n from dw_ride join dw_member m on rider = email group by 1 order by 1"))
        .hasSize(3)
        .isEqualTo(
            rental.query(
                """
                select "JoinedOn" as day, sum("Minutes") as n from "Ride" join "Member" on "Rider" = "Email" group by 1 order by 1
                """));
    assertThat(warehouse.query("select cost from dw_repair join dw_mechanic on done_by = ssn"))
        .containsExactly(Map.of("cost", "35.00"));
  }

  private void assertNoTopicHoldsPersonalData() {
    assertThat(stack.topics().names()).noneMatch(topic -> topic.startsWith("rental."));
    assertThat(stack.topics().names().stream().filter(topic -> topic.startsWith("dw_")))
        .hasSize(11)
        .allSatisfy(
            topic ->
                assertThat(stack.topics().read(topic).toString())
                    .doesNotContain(
                        "@example.com",
                        "Given",
                        "Family",
                        "202 555",
                        "GB82",
                        "\"000110001",
                        "assword",
                        "irth"));
  }

  /** By each table's name in lower case, without a prefix or underscores. */
  private static List<Map<String, String>> rowCounts(Database database) {
    return database.query(
        """
        select regexp_replace(lower(tablename), '^dw|_', '', 'g') as name,
          xpath('//n/text()', query_to_xml(format('select count(*) as n from %I', tablename), false, false, ''))::text as rows
        from pg_tables where schemaname = 'public' order by 1
        """);
  }

  private void await(String what, Callable<Boolean> condition) {
    Wait.until(
        what,
        () -> {
          connect.requireHealthy(source);
          connect.requireHealthy(sink);
          return condition.call();
        });
  }

  private static String withoutComments(String pipeline) {
    return pipeline.replaceAll("(?m)\\s*# .*$", "").strip();
  }
}
