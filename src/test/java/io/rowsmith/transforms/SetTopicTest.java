package io.rowsmith.transforms;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.apache.kafka.connect.sink.SinkRecord;
import org.apache.kafka.connect.source.SourceRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SetTopicTest {
  private static final Table ORDERS =
      Table.of("*shop string, *id int32, region string?, email string?").on("db.sales.OrderLines");
  private static final String ROW = "{shop: 's1', id: 1, region: 'eu', email: 'private'}";

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void everyRecordOfARowFollowsItsTableAndKey(boolean schemas) {
    Table table = ORDERS.schemas(schemas);
    Chain chain =
        Chain.of("SetTopic", "topic={table_schema()}.{snake_case(table())}-{shop}-{key('id')}");
    for (SourceRecord record :
        List.of(table.create(ROW), table.delete(ROW), table.tombstone(ROW))) {
      chain.apply(record).hasTopic("sales.order_lines-s1-1");
    }
    chain.fails(table.truncate(), "truncate");
    Chain.of("SetTopic", "topic=dw_{regex_replace(table(), '[a-z]{2,}', '')}")
        .apply(table.truncate())
        .hasTopic("dw_OL");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void anotherColumnNeedsWholeRowsAndMustNotChange(boolean schemas) {
    Table table = ORDERS.schemas(schemas);
    Chain partial = Chain.of("SetTopic", "topic=o_{region}");
    partial.fails(table.create(ROW), "before.images");
    partial.fails(table.tombstone(ROW), "before.images");
    Chain full = Chain.of("SetTopic", "topic=o_{region}", "before.images=full");
    full.apply(table.update(ROW, ROW)).hasTopic("o_eu");
    full.apply(table.delete(ROW)).hasTopic("o_eu");
    full.apply(table.tombstone(ROW)).isDropped();
    full.fails(table.update(ROW, ROW.replace("eu", "us")), "move", "region");
    full.fails(table.update(null, ROW), "REPLICA IDENTITY FULL");
    full.fails(table.create(ROW.replace("'eu'", "null")), "region", "NULL");
    full.fails(table.create(ROW.replace("eu", "private one")), "topic")
        .hasMessageNotContaining("private");
  }

  @ParameterizedTest
  @CsvSource({"true,true", "true,false", "false,true", "false,false"})
  void laterRulesKnowBothNamesOfARoutedTable(boolean schemas, boolean onePass) {
    Table table = Table.of("email string").on("db.sales.buyers").schemas(schemas);
    for (String name : List.of("sales.buyers", "everything")) {
      Chain.either(
              onePass,
              List.of("SetTopic", "topic=everything"),
              List.of("DropColumns", "columns=email", "tables=" + name))
          .apply(table.plain("{email: 'private'}"))
          .hasTopic("everything")
          .hasRow("{}");
    }
  }

  @ParameterizedTest
  @CsvSource({"true,true", "true,false", "false,true", "false,false"})
  void tombstonesOfTablesThatShareATopicKeepTheirOwnRules(boolean schemas, boolean onePass) {
    Table buyers = Table.of("*id int32").on("db.sales.buyers").schemas(schemas);
    Chain chain =
        Chain.either(
            onePass,
            List.of("SetTopic", "topic=everything"),
            List.of("RenameColumns", "renames=id:buyer", "tables=buyers"));
    chain.apply(buyers.tombstone("{id: 1}")).hasKey("{buyer: 1}");
    chain.apply(buyers.on("db.sales.shops").tombstone("{id: 1}")).hasKey("{id: 1}");
  }

  @Test
  void aStepCannotBeChosenByATopicThatDependsOnTheRow() {
    Chain.either(
            true,
            List.of("SetTopic", "topic=o_{shop}"),
            List.of("DropColumns", "columns=email", "tables=o_s1"))
        .fails(ORDERS.create(ROW), "tables", "SetTopic");
  }

  @ParameterizedTest
  @CsvSource({"true,true", "true,false", "false,true", "false,false"})
  void aHashedKeyShowsOnlyItsHashAndARejectKeepsItsTopic(boolean schemas, boolean onePass) {
    Table table = Table.of("*email string, n int32").schemas(schemas);
    Chain chain =
        Chain.either(
            onePass,
            List.of("ValidateRows", "check=n > 0", "on.error=reject", "reject.topic=bad"),
            List.of("HashColumns", "columns=email", "algorithm=SHA-256"),
            List.of("ComputeColumns", "expressions=copy = key('email'); whole = key()"),
            List.of("SetTopic", "topic=t_{email}"),
            List.of("SoftDelete"));
    String hash = Digest.sha256("private");
    chain
        .apply(table.create("{email: 'private', n: 1}"))
        .hasTopic("t_" + hash)
        .has("{copy: '" + hash + "', whole: {email: '" + hash + "'}}");
    chain
        .apply(table.create("{email: 'private', n: 0}"))
        .hasTopic("bad")
        .hasKey("{email: '" + hash + "'}")
        .neverShows("private");
  }

  @Test
  void aSinkRecordKeepsItsOriginalPlace() {
    try (SetTopic<SinkRecord> route = new SetTopic<>()) {
      route.configure(Map.of("topic", "b"));
      SinkRecord routed =
          route
              .apply(new SinkRecord("a", 2, null, null, null, Map.of("n", 1), 7))
              .newRecord("c", 0, null, null, null, null, null);
      assertThat(
              List.of(
                  routed.topic(),
                  routed.originalTopic(),
                  routed.originalKafkaPartition(),
                  routed.originalKafkaOffset()))
          .isEqualTo(List.of("c", "a", 2, 7L));
    }
  }

  @Test
  void aTemplateThatCanGiveNoTopicIsRefused() {
    Chain.refuses("SetTopic", List.of("topic=a/{b}"), "not the name of a topic");
    Chain.refuses("SetTopic", List.of("topic=a{b"), "not closed");
    Chain.refuses("SetTopic", List.of("topic=a{tabel()}"), "table");
  }
}
