package io.rowsmith.connect;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowsmith.connect.metrics.TableMXBean;
import io.rowsmith.dev.stack.Connector;
import io.rowsmith.dev.stack.Database;
import io.rowsmith.dev.stack.JmxAgent;
import io.rowsmith.dev.stack.KafkaVersion;
import io.rowsmith.dev.stack.Stack;
import io.rowsmith.dev.stack.Wait;
import io.rowsmith.dev.stack.Worker;
import io.rowsmith.dev.stack.WorkerOptions;
import java.io.IOException;
import java.util.Map;
import java.util.Set;
import javax.management.JMException;
import javax.management.JMX;
import javax.management.MBeanServerConnection;
import javax.management.ObjectName;
import javax.management.remote.JMXConnector;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Rejects a row on a source, replays it through a sink, and watches both over JMX. */
class OperationsIT {
  private static final String RULES =
      """
      tables:
        public.orders:
          columns: [{source: ssn, drop: true}]
          steps: [{type: MapValues, columns: status, mapping: %s}]
      """;

  private final Stack stack = Stack.shared();

  @ParameterizedTest
  @EnumSource(names = {"OLDEST", "NEWEST"})
  void beansNameTheirConnectorAndTaskAndGoWithThem(KafkaVersion kafka)
      throws IOException, JMException {
    Database shop = stack.postgres().createDatabase("shop");
    Database warehouse = stack.postgres().createDatabase("warehouse");
    shop.execute(
        """
        create table orders (id int primary key, status text, ssn text);
        insert into orders values (1, 'A', '000-00-0001'), (2, 'A', null), (3, 'L', '000-00-0003')
        """);
    String topic = shop.name() + ".public.orders";
    String rejects = shop.name() + ".rejects";
    Connector source =
        Connector.source(shop)
            .withTransform(
                "rules",
                "Pipeline",
                "pipeline",
                RULES.formatted("{A: Active}"),
                "on.error",
                "reject",
                "reject.data",
                "raw",
                "reject.topic",
                rejects);

    Connector replay =
        Connector.sink(rejects, warehouse, "orders")
            .with("collection.name.format", "${source.table}")
            .withTransform(
                "rules", "Pipeline", "pipeline", RULES.formatted("{A: Active, L: Lapsed}"));
    JmxAgent agent = new JmxAgent(stack.newFolder("jmx"));
    try (Worker worker =
            stack.startWorker(
                WorkerOptions.defaults().withKafka(kafka).withJvmOptions(agent.jvmOptions()));
        JMXConnector jmx = agent.connect()) {
      MBeanServerConnection server = jmx.getMBeanServerConnection();
      worker.client().start(source);
      stack.topics().await(topic, 2);
      stack.topics().await(rejects, 1);
      worker.client().start(replay);
      Wait.until(
          "the replayed row",
          () -> {
            worker.client().requireHealthy(replay);
            return !warehouse.query("select from pg_tables where tablename = 'orders'").isEmpty()
                && !warehouse.query("table orders").isEmpty();
          });

      assertThat(warehouse.query("table orders"))
          .containsExactly(Map.of("id", "3", "status", "Lapsed"));
      assertThat(bean(server, source, topic))
          .returns(3L, TableMXBean::getRecordsSeen)
          .returns(2L, TableMXBean::getRecordsKept)
          .returns(1L, TableMXBean::getRecordsRejected);
      assertThat(bean(server, replay, rejects)).returns(1L, TableMXBean::getRecordsKept);
      assertThat(worker.log())
          .containsOnlyOnce(
              "Pipeline on topic '" + topic + "': DropColumns drops ssn; MapValues changes status")
          .contains("sent a record to '" + rejects + "'");

      worker.client().delete(source);
      worker.client().delete(replay);
      Wait.until(
          "the beans to go",
          () -> server.queryNames(new ObjectName("io.rowsmith:*"), null).isEmpty());
    }
  }

  private static TableMXBean bean(MBeanServerConnection server, Connector connector, String topic)
      throws IOException, JMException {
    String name =
        "io.rowsmith:type=Table,connector=\"%s\",task=0,transform=Pipeline,topic=\"%s\",*";
    Set<ObjectName> found =
        server.queryNames(new ObjectName(name.formatted(connector.name(), topic)), null);
    assertThat(found)
        .as("among %s", server.queryNames(new ObjectName("io.rowsmith:*"), null))
        .hasSize(1);
    return JMX.newMXBeanProxy(server, found.iterator().next(), TableMXBean.class);
  }
}
