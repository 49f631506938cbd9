package io.rowsmith.worker;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.rowsmith.dev.stack.ConnectClient;
import io.rowsmith.dev.stack.Connector;
import io.rowsmith.dev.stack.Stack;
import io.rowsmith.dev.stack.Worker;
import io.rowsmith.step.encryption.Keyset;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** What the REST API says about the transforms and their configs before any task starts. */
interface ConfigTests {
  String PACKAGE = "io.rowsmith.transforms.";

  /** A transform's good options, and one value that must be refused among them. */
  record Sample(String type, List<String> good, String option, String badValue) {
    Connector appendTo(Connector connector, String alias) {
      return connector.withTransform(alias, type, good.toArray(String[]::new));
    }
  }

  String KEYSET = Keyset.create(true).reveal();
  List<Sample> SAMPLES =
      List.of(
          new Sample("RenameColumns", List.of("renames", "a:b"), "renames", "a"),
          new Sample("DropColumns", List.of("columns", "a"), "on.error", "shrug"),
          new Sample("HashColumns", List.of("columns", "a", "secret", "s"), "algorithm", "SHA-257"),
          new Sample("CastColumns", List.of("casts", "a:decimal(18,2)"), "casts", "a:int65"),
          new Sample(
              "ToBoolean", List.of("columns", "a", "truthy", "[\"y\"]"), "truthy", "[\"Y\"]"),
          new Sample("ConvertDate", List.of("columns", "a", "to", "date"), "from", "yyyy-MM-dd"),
          new Sample(
              "MapValues",
              List.of("columns", "a", "mapping", "{\"A\": \"b\"}"),
              "mapping",
              "{\"A\":"),
          new Sample("FlattenJson", List.of("columns", "a", "keys", "b:string"), "depth", "-1"),
          new Sample("FilterRows", List.of("where", "a > 1"), "where", "a >"),
          new Sample(
              "ComputeColumns",
              List.of("expressions", "b = upper(a)"),
              "expressions",
              "b = uper(a)"),
          new Sample("CleanseText", List.of("rules", "trim"), "rules", "polish"),
          new Sample("ValidateRows", List.of("required", "a"), "check", "a = = 1"),
          new Sample(
              "RunPython", List.of("script", "retvalue = 1", "target", "b"), "timeout.ms", "0"),
          new Sample(
              "MapColumns",
              List.of(
                  "mappings", "[{\"source\": \"a\", \"target\": \"b\", \"type\": \"one-to-one\"}]"),
              "mappings",
              "[{\"type\": \"guess\"}]"),
          new Sample("SetTopic", List.of("topic", "dw_{table()}"), "topic", "dw_{tabel()}"),
          new Sample("SetKey", List.of("columns", "a"), "format", "prose"),
          new Sample("SoftDelete", List.of("column", "gone"), "tombstones", "shrug"),
          new Sample("UnwrapRows", List.of("truncates", "drop"), "truncates", "shrug"),
          new Sample("SetSchema", List.of("schema", "a:int64"), "schema", "a:int65"),
          new Sample("EncryptColumns", List.of("columns", "a", "keyset", KEYSET), "keyset", "{}"),
          new Sample("DecryptColumns", List.of("columns", "a", "keyset", KEYSET), "keyset", "{}"),
          new Sample(
              "Pipeline",
              List.of("pipeline", "{\"tables\": {\"t\": {\"computed\": {\"b\": \"a + 1\"}}}}"),
              "pipeline",
              "{\"tabels\": {}}"));

  List<String> NONSENSE = List.of("", "`(", "[{\"a\": null}]", "-99999999999999999999", "\0:,");

  Worker worker();

  @Test
  default void everyTransformIsListedWithItsVersionAndOptions() {
    ConnectClient client = worker().client();
    List<JsonNode> ours =
        client
            .get("/connector-plugins?connectorsOnly=false")
            .valueStream()
            .filter(plugin -> plugin.get("class").asText().startsWith(PACKAGE))
            .toList();

    assertThat(ours)
        .extracting(plugin -> plugin.get("class").asText())
        .containsExactlyInAnyOrderElementsOf(
            SAMPLES.stream().map(sample -> PACKAGE + sample.type()).toList());
    assertThat(ours)
        .allSatisfy(
            plugin -> {
              assertThat(plugin.get("type").asText()).isEqualTo("transformation");
              assertThat(plugin.get("version").asText()).isEqualTo(Archive.VERSION);
            });
    for (Sample sample : SAMPLES) {
      JsonNode options = options(sample);
      assertThat(options.findValuesAsText("name"))
          .as(sample.type())
          .contains(sample.option(), "tables", "on.error");
      assertThat(options.findValuesAsText("documentation"))
          .as(sample.type())
          .noneMatch(String::isBlank);
    }
  }

  @Test
  default void goodConfigsAreAccepted() {
    Connector connector = sink();
    for (Sample sample : SAMPLES) {
      connector = sample.appendTo(connector, sample.type());
    }

    assertThat(worker().client().validate(connector)).isEmpty();
  }

  @Test
  default void aBadValueIsAnErrorOfItsOptionAndNoConnectorIsCreated() {
    Connector connector = sink();
    for (Sample sample : SAMPLES) {
      connector =
          sample
              .appendTo(connector, sample.type())
              .with(key(sample.type(), sample.option()), sample.badValue());
    }

    assertThat(worker().client().validate(connector).keySet())
        .containsExactlyInAnyOrderElementsOf(
            SAMPLES.stream().map(sample -> key(sample.type(), sample.option())).toList());
    assertThat(worker().client().create(connector).status()).isEqualTo(400);
    assertThat(worker().client().get("/connectors").toString()).doesNotContain(connector.name());
  }

  @Test
  default void optionsThatContradictOrAreMissingAreErrors() {
    Connector connector =
        sink()
            .withTransform("both", "DropColumns", "columns", "a", "keep", "b")
            .withTransform("neither", "FilterRows")
            .withTransform("targets", "HashColumns", "columns", "a,b", "target", "c", "secret", "s")
            .withTransform("nowhere", "ValidateRows", "required", "a", "on.error", "reject")
            .withTransform("file", "Pipeline", "pipeline.file", "no-such-pipeline.yaml");

    assertThat(
            worker().client().validate(connector).keySet().stream()
                .map(key -> key.split("\\.")[1])
                .distinct())
        .containsExactlyInAnyOrder("both", "neither", "targets", "nowhere", "file");
  }

  @Test
  default void aSecretThatNoProviderResolvedIsRefused() {
    String pipeline = "tables: {t: {columns: [{source: a, hash: true}]}}";
    Connector connector =
        sink()
            .withTransform("unset", "HashColumns", "columns", "a", "secret", "${env:NEVER_SET}")
            .withTransform("unknown", "Pipeline", "pipeline", pipeline, "secret", "${vault:a:b}");

    assertThat(worker().client().validate(connector))
        .containsOnlyKeys(key("unset", "secret"), key("unknown", "secret"))
        .allSatisfy((option, errors) -> assertThat(errors.toString()).contains("config.providers"));
    assertThat(worker().client().create(connector).status()).isEqualTo(400);
  }

  @Test
  default void nonsenseInAnyOptionNeverBreaksTheValidateCall() {
    Connector plain = sink();
    for (Sample sample : SAMPLES) {
      List<String> names = options(sample).findValuesAsText("name");
      for (String nonsense : NONSENSE) {
        Connector connector = plain;
        for (int i = 0; i < names.size(); i++) {
          connector =
              sample.appendTo(connector, "t" + i).with(key("t" + i, names.get(i)), nonsense);
        }

        Map<String, List<String>> errors = worker().client().validate(connector);

        assertThat(errors)
            .as("%s with '%s'", sample.type(), nonsense)
            .containsKey(key("t" + names.indexOf("error.values"), "error.values"));
      }
    }
  }

  private JsonNode options(Sample sample) {
    return worker().client().get("/connector-plugins/" + PACKAGE + sample.type() + "/config");
  }

  private static String key(String alias, String option) {
    return "transforms." + alias + "." + option;
  }

  private static Connector sink() {
    return Connector.sink("unused", Stack.shared().postgres().createDatabase("validate"), "unused");
  }
}
