package io.rowsmith.worker;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowsmith.dev.stack.ConnectClient;
import io.rowsmith.dev.stack.Connector;
import io.rowsmith.dev.stack.Database;
import io.rowsmith.dev.stack.Stack;
import io.rowsmith.dev.stack.Wait;
import io.rowsmith.dev.stack.Worker;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Rowsmith's converter on both sides of a topic, for keys, values and headers. */
interface ConverterTests {
  String CONVERTER = "io.rowsmith.converters.JsonConverter";

  Worker worker();

  @Test
  default void ourConverterCarriesWhatKafkasWouldChange() {
    Stack stack = Stack.shared();
    ConnectClient client = worker().client();
    Database lab = stack.postgres().createDatabase("lab");
    Database copy = stack.postgres().createDatabase("labcopy");
    String table =
        "create table readings (id int primary key, level float8, unit text default 'mm', cost numeric(9,2));";
    copy.execute(table);
    lab.execute(table + "insert into readings values (1, 'NaN', null, 12.50)");
    String topic = lab.name() + ".public.readings";
    Connector source = withOurConverter(Connector.source(lab));
    Connector sink = withOurConverter(Connector.sink(topic, copy, "readings"));

    client.start(source);
    stack.topics().await(topic, 1);
    lab.execute("update readings set id = 2");
    assertThat(stack.topics().await(topic, 4).get(1).headers().get("__debezium.newkey"))
        .startsWith("{\"schema\":")
        .endsWith("\"payload\":{\"id\":2}}");
    client.start(sink);
    String rows = "select id, level, cost from readings";
    Wait.until(
        "the sink to hold the row",
        () -> {
          client.requireHealthy(sink);
          return copy.query(rows).equals(lab.query(rows));
        });
    assertThat(stack.topics().read(topic).get(0).valuePayload().at("/after/unit").isNull())
        .isTrue();
    List.of(source, sink).forEach(client::delete);
  }

  @Test
  default void theWorkerListsOurConverterAndNeedsFullNamesForBoth() {
    ConnectClient client = worker().client();
    assertThat(client.get("/connector-plugins?connectorsOnly=false"))
        .filteredOn(plugin -> plugin.get("class").asText().equals(CONVERTER))
        .extracting(plugin -> plugin.get("type").asText() + " " + plugin.get("version").asText())
        .containsExactlyInAnyOrder(
            "converter " + Archive.VERSION, "header_converter " + Archive.VERSION);

    Connector sink =
        Connector.sink("unused", Stack.shared().postgres().createDatabase("alias"), "t");
    for (String alias : List.of("JsonConverter", "Json")) {
      assertThat(client.validate(sink.with("value.converter", alias)).get("value.converter"))
          .anyMatch(error -> error.contains("Class " + alias + " could not be found"));
    }
    assertThat(
            client.validate(
                sink.with("value.converter", "org.apache.kafka.connect.json.JsonConverter")))
        .isEmpty();
  }

  private static Connector withOurConverter(Connector connector) {
    return connector
        .with("key.converter", CONVERTER)
        .with("value.converter", CONVERTER)
        .with("header.converter", CONVERTER);
  }
}
