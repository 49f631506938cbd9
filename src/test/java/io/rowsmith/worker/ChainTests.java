package io.rowsmith.worker;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowsmith.dev.stack.Connector;
import io.rowsmith.dev.stack.Database;
import io.rowsmith.dev.stack.Message;
import io.rowsmith.dev.stack.Stack;
import io.rowsmith.dev.stack.Worker;
import org.junit.jupiter.api.Test;

/** Rowsmith among Kafka's and Debezium's own transforms. */
interface ChainTests {
  String KAFKA = "org.apache.kafka.connect.transforms.";

  Worker worker();

  @Test
  default void rulesHoldBeforeAndAfterAnUnwrapAndObeyPredicates() {
    Stack stack = Stack.shared();
    Database shop = stack.postgres().createDatabase("shop");
    shop.execute(
        """
        create table orders (id int primary key, card text, total int);
        create table notes (id int primary key, card text);
        alter table orders replica identity full;
        insert into orders values (1, 'card-one', 500), (2, 'card-two', 5);
        insert into notes values (1, 'birthday');
        """);
    Connector source =
        Connector.source(shop)
            .with("predicates", "orders")
            .with("predicates.orders.type", KAFKA + "predicates.TopicNameMatches")
            .with("predicates.orders.pattern", ".*\\.orders")
            .withTransform("filter", "FilterRows", "where", "total >= 100", "tables", "orders")
            .withTransform("drop", "DropColumns", "columns", "card", "predicate", "orders")
            .withTransform(
                "shout",
                "RunPython",
                "script",
                "retvalue = record_value['card'].upper()",
                "target",
                "loud",
                "timeout.ms",
                "30000",
                "predicate",
                "orders",
                "negate",
                "true")
            .withTransform(
                "unwrap",
                "io.debezium.transforms.ExtractNewRecordState",
                "delete.tombstone.handling.mode",
                "rewrite-with-tombstone")
            .withTransform(
                "stamp",
                KAFKA + "InsertField$Value",
                "static.field",
                "shop",
                "static.value",
                "north",
                "predicate",
                "orders")
            .withTransform(
                "rename",
                "RenameColumns",
                "renames",
                "id:order_id,shop:branch",
                "missing.column",
                "ignore",
                "predicate",
                "orders")
            .withTransform(
                "route",
                KAFKA + "RegexRouter",
                "regex",
                "(.*)\\.public\\.(.*)",
                "replacement",
                "$1-$2");
    worker().client().start(source);
    String orders = shop.name() + "-orders";
    stack.topics().await(orders, 1);

    shop.execute(
        "update orders set total = 50 where id = 1; update orders set total = 200 where id = 2; delete from orders where id = 2");

    assertThat(stack.topics().await(orders, 5))
        .extracting(ChainTests::keyAndValue)
        .containsExactly(
            "{order_id:1} {order_id:1,total:500,__deleted:false,branch:north}",
            "{order_id:1} {order_id:1,total:500,__deleted:true,branch:north}",
            "{order_id:2} {order_id:2,total:200,__deleted:false,branch:north}",
            "{order_id:2} {order_id:2,total:200,__deleted:true,branch:north}",
            "{order_id:2} null");
    assertThat(stack.topics().await(shop.name() + "-notes", 1))
        .extracting(ChainTests::keyAndValue)
        .containsExactly("{id:1} {id:1,card:birthday,loud:BIRTHDAY,__deleted:false}");
    worker().client().delete(source);
  }

  private static String keyAndValue(Message message) {
    return (message.keyPayload() + " " + message.valuePayload()).replace("\"", "");
  }
}
