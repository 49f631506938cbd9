package io.rowsmith.editor;

import static io.rowsmith.editor.RunningEditor.object;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.rowsmith.option.StepType;
import io.rowsmith.step.StepTypes;
import io.rowsmith.type.Json;
import io.rowsmith.type.TypeNames;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the page is told of rules and rows. */
class EditorCallsTest {
  private static final String ROWS =
      """
      {"id": 9223372036854775807, "email": "one@example.com", "status": "A", "price": 1.50, "day": "31/12/2026", "meta": "{\\"plan\\": \\"basic\\", \\"email\\": \\"two@example.com\\"}", "contacts": [{"phone": "+1 202 555 0101"}, {"phone": "+1 202 555 0102"}]}
      {"id": 2, "email": "two@example.com", "status": "X", "price": 2, "day": "01/02/2026", "meta": null, "contacts": []}
      {"id": 3, "email": "three@example.com", "status": "P", "price": 3, "day": "02/02/2026", "meta": "{}", "contacts": []}
      """;
  private static final String RULES =
      """
      tables:
        "*":
          columns:
            - {source: "con*", drop: true}
        t:
          filters: status != 'X'
          columns:
            - {source: email, hash: true, dest: mail}
            - {source: day, dest: since}
          computed:
            twice: price * 2
          steps:
            - {type: MapValues, columns: status, mapping: {A: Active}}
            - {type: ConvertDate, columns: since, from: "%d/%m/%Y"}
        unseen:
          columns: [{source: a, dest: b}]
      """;

  @TempDir Path folder;
  private RunningEditor editor;

  @BeforeEach
  void start() throws IOException {
    editor =
        new RunningEditor(
            folder.resolve("p.yaml"), Files.writeString(folder.resolve("t.jsonl"), ROWS));
  }

  @AfterEach
  void stop() {
    editor.close();
  }

  private JsonNode call(String name, String text, Object... more) {
    return editor.call(
        name, Stream.concat(Stream.of("text", text, "table", "t"), Stream.of(more)).toArray());
  }

  private static JsonNode column(JsonNode view, String name) {
    return view.get("columns")
        .valueStream()
        .filter(column -> column.get("name").asText().equals(name))
        .findFirst()
        .orElseThrow();
  }

  private static List<String> each(JsonNode list, String pointer) {
    return list.valueStream().map(item -> item.at(pointer).asText()).toList();
  }

  @Test
  void theGridHasEveryColumnAndPartWithItsRulesAndExactValues() {
    JsonNode view = call("view", RULES);
    assertThat(each(view.get("columns"), "/name"))
        .containsExactly(
            "id",
            "email",
            "status",
            "price",
            "day",
            "meta",
            "meta.plan",
            "meta.email",
            "contacts",
            "contacts[*]",
            "contacts[*].phone");
    assertThat(column(view, "id").get("key").asBoolean()).isTrue();
    assertThat(column(view, "id").get("sample").textValue()).isEqualTo("9223372036854775807");
    assertThat(each(column(view, "price").get("targets"), "/result"))
        .containsExactly("1.50", "3.0");
    assertThat(each(column(view, "day").get("rules"), ""))
        .containsExactly("tables.t.columns[1].dest", "tables.t.steps[1]");
    assertThat(column(view, "day").at("/targets/0/result").asText()).isEqualTo("2026-12-31");
    assertThat(column(view, "contacts[*].phone").get("dropped").asBoolean()).isTrue();
    assertThat(each(column(view, "contacts").get("rules"), ""))
        .containsExactly("tables[\"*\"].columns[0].drop");
    assertThat(each(view.get("rules"), "/key"))
        .containsExactly("filters", "drop", "hash", "dest", "dest", "computed", "steps", "steps");
  }

  @Test
  void aPersonalColumnIsMarkedUntilTheOfferedRuleHidesIt() {
    String text = "tables: {}\n";
    for (String name : List.of("email", "meta.email", "contacts[*].phone")) {
      JsonNode mark = column(call("view", text), name).get("personal");
      assertThat(mark.get("hidden").asBoolean()).as(name).isFalse();
      text =
          editor.edited(
              text,
              "op",
              "addRule",
              "table",
              "t",
              "key",
              mark.get("hiding").asText(),
              "column",
              name,
              "value",
              true);
      JsonNode view = call("view", text);
      assertThat(column(view, name).at("/personal/hidden").asBoolean()).as("%s", view).isTrue();
      assertThat(column(view, name).at("/targets/0/result").asText())
          .containsPattern("[0-9a-f]{64}");
      assertThat(column(view, "meta.plan").at("/targets/0/result").asText()).isEqualTo("basic");
    }
    assertThat(call("tables", text).at("/tables/0/personal").asInt()).isZero();
    assertThat(
            call("trace", text, "row", 0, "column", "contacts[*].phone")
                .at("/steps/0/value")
                .asText())
        .matches(".(,?\"[0-9a-f]{64}\"){2}.");
    assertThat(each(call("trace", text, "row", 0, "column", "meta").get("steps"), "/column"))
        .containsExactly("meta.email");
    assertThat(call("mappings", text).get("text").asText()).doesNotContain("meta", "contacts");
    String copied =
        "tables: {t: {computed: {copy: upper(meta)}, steps: [{type: DropColumns, columns: meta}]}}";
    assertThat(column(call("view", copied), "meta.email").at("/personal/hidden").asBoolean())
        .isFalse();
  }

  @Test
  void rowsArePagedWithTheirFatesAndTheRulesBehindThem() {
    JsonNode rows = call("view", RULES).at("/rows/items");
    assertThat(each(rows, "/fate")).containsExactly("kept", "dropped", "failed");
    assertThat(each(rows, "/rule"))
        .containsExactly("null", "tables.t.filters", "tables.t.steps[0]");
    assertThat(
            call("view", RULES)
                .get("problems")
                .valueStream()
                .filter(one -> one.get("id").asText().equals("fails")))
        .singleElement()
        .asString()
        .contains("1 sample record fails. MapValues, column 'status'", "tables.t.steps[0]");
    assertThat(rows.at("/1/reason").asText()).contains("status != 'X'");
    JsonNode page =
        call("view", RULES, "fate", "failed", "columnOffset", 1, "columnLimit", 2).get("rows");
    assertThat(each(page.get("columns"), "")).containsExactly("email", "mail");
    assertThat(each(page.get("items"), "/index")).containsExactly("2");
  }

  @Test
  void tablesHaveTheirStatesAndFindingsStandAtTheirRules() {
    JsonNode list = call("tables", RULES);
    assertThat(each(list.get("tables"), "/state")).containsExactly("errors", "unsampled");
    assertThat(
            list.get("problems")
                .valueStream()
                .filter(one -> one.get("id").asText().equals("never-matched")))
        .extracting(one -> one.get("rule").asText())
        .containsExactly("tables.unseen.columns[0].dest");
    assertThat(
            column(editor.call("view", "text", RULES, "table", "unseen"), "a")
                .at("/targets/0/name")
                .asText())
        .isEqualTo("b");
    assertThat(
            call("view", RULES.replace("{A: Active}", "{A: Active}, error.values: true"))
                .at("/problems/0/rule")
                .asText())
        .isEqualTo("tables.t.steps[0]");
    assertThat(call("tables", "tables: {}").at("/tables/0/state").asText()).isEqualTo("unlisted");
  }

  @Test
  void everyProblemStandsAtItsRuleWhileTheRulesAreStillListed() {
    JsonNode view =
        call("view", RULES.replace("price * 2", "price * * 2").replace("from:", "form:"));
    assertThat(view.get("valid").asBoolean()).isFalse();
    assertThat(view.get("rules")).hasSize(8);
    assertThat(each(view.get("problems"), "/rule"))
        .containsExactly("tables.t.computed.twice", "tables.t.steps[1]");
    assertThat(each(view.get("problems"), "/line")).containsExactly("11", "14");
    assertThat(view.at("/problems/0/offset").asInt()).isEqualTo(8);
  }

  @Test
  void aValueIsTracedThroughEachRule() {
    JsonNode trace = call("trace", RULES, "row", 0, "column", "since");
    assertThat(trace.get("sources").toString()).isEqualTo("[[\"day\",\"31/12/2026\"]]");
    assertThat(each(trace.get("steps"), "/value")).containsExactly("31/12/2026", "2026-12-31");
    assertThat(each(trace.get("steps"), "/line")).containsExactly("9", "14");
    assertThat(each(call("trace", RULES, "row", 0, "column", "contacts").get("steps"), "/name"))
        .containsExactly("Drop");
  }

  @Test
  void aRowIsTriedAsEachKindOfChange() {
    JsonNode leaves =
        call("try", RULES, "row", 0, "as", "update", "changes", Map.of("status", "X"));
    assertThat(each(leaves.get("events"), "/output/op")).containsExactly("delete");
    assertThat(leaves.get("sinkBefore")).hasSize(1);
    assertThat(leaves.get("sink")).isEmpty();

    JsonNode moves = call("try", RULES, "row", 0, "as", "update", "changes", Map.of("id", "7"));
    assertThat(each(moves.get("events"), "/output/op"))
        .containsExactly("delete", "tombstone", "create");
    assertThat(each(moves.get("sink"), "/0/1")).containsExactly("7");

    assertThat(each(call("try", RULES, "row", 0, "as", "delete").get("events"), "/input/op"))
        .containsExactly("delete", "tombstone");
    assertThat(editor.ask("try", "text", RULES, "table", "t", "row", 9).status()).isEqualTo(400);
  }

  @Test
  void settingsAreRulesTooAndShowInTheGridAndTheSink() {
    String text =
        "naming: upper_snake\ndeletes: {tombstones: row}\ntables: {t: {keep: [id, status], topic: dim, unwrap: true}}\n";
    JsonNode view = call("view", text);
    assertThat(each(view.get("rules"), "/id"))
        .as("%s", view.get("problems"))
        .containsExactly("tables.t.topic", "tables.t.keep", "naming", "deletes", "tables.t.unwrap");
    assertThat(view.get("destination").asText()).isEqualTo("dim");
    assertThat(column(view, "status").at("/targets/0/name").asText()).isEqualTo("STATUS");
    assertThat(each(column(view, "status").get("rules"), "")).containsExactly("naming");
    assertThat(column(view, "email").get("dropped").asBoolean()).isTrue();
    assertThat(each(call("trace", text, "row", 0, "column", "STATUS").get("steps"), "/value"))
        .containsExactly("A");
    assertThat(call("try", text, "row", 0, "as", "delete").at("/sink/0").toString())
        .contains("\"true\"");
    assertThat(editor.edited(text, "op", "deleteRule", "path", List.of("naming")))
        .startsWith("deletes");
  }

  @Test
  void theDiffSaysWhatASinkWillNotice() {
    call("save", RULES, "revision", "");
    assertThat(call("diff", RULES + "# more\n").get("report").asText())
        .startsWith("Nothing changes");
    JsonNode diff = call("diff", RULES.replace("dest: mail", "dest: post"));
    assertThat(diff.get("report").asText()).contains("post", "rename the column");
    assertThat(diff.get("breaking").asBoolean()).isTrue();
    assertThat(call("diff", "tables: [").get("report").asText()).contains("has errors");
  }

  @Test
  void formsAreToldWhatReachesTheirRule() {
    assertThat(
            each(
                call("column", RULES, "column", "status", "rule", "tables.t.steps[0]")
                    .get("unmapped"),
                ""))
        .containsExactly("P");
    assertThat(
            call("column", RULES, "column", "since", "rule", "tables.t.steps[1]")
                .at("/dateFormats/0/format")
                .asText())
        .isEqualTo("%d/%m/%Y");
    assertThat(each(call("column", "broken: [", "column", "meta").get("keys"), "/path"))
        .containsExactly("plan", "email");
    assertThat(editor.call("pairs", "pasted", "Old\tNew\r\n007\tx, y\r\n").get("pairs").toString())
        .isEqualTo("[[\"007\",\"x, y\"]]");
  }

  @Test
  void theCatalogHasEveryStepAndNoSecret() {
    JsonNode catalog = editor.call("catalog");
    assertThat(each(catalog.get("transforms"), "/name"))
        .isEqualTo(StepTypes.STEPS.stream().map(StepType::name).toList());
    assertThat(catalog.findValuesAsText("form")).doesNotContain("password");
    assertThat(catalog.get("operators")).hasSize(12);
    assertThat(each(catalog.get("types"), "")).allMatch(name -> TypeNames.find(name) != null);
  }

  @Test
  void addingAndDeletingARuleLeavesTheTextAsItWas() {
    for (Map<String, Object> rule :
        List.of(
            object("key", "cast", "column", "price", "value", "decimal(9,2)"),
            object("key", "flatten", "column", "day", "value", object("depth", 2)),
            object("key", "computed", "column", "n", "value", "'a: b'"),
            object(
                "key",
                "steps",
                "value",
                object("type", "ValidateRows", "check", "id > 0\nand true")))) {
      for (String table : List.of("t", "unseen")) {
        rule.putAll(object("op", "addRule", "table", table));
        JsonNode added = editor.call("edit", "text", RULES, "edits", List.of(rule));
        String text = added.get("text").asText();
        assertThat(call("view", text).get("valid").asBoolean()).as(text).isTrue();
        assertThat(
                editor.edited(
                    text, "op", "deleteRule", "path", Json.parse(added.get("path").toString())))
            .isEqualTo(RULES);
      }
    }
  }

  @Test
  void exportedMappingsGiveTheSameRowOnceImported() {
    JsonNode exported = call("mappings", RULES);
    assertThat(each(exported.get("notes"), "")).singleElement().asString().contains("line 6");
    String imported =
        editor.edited(
            "tables: {}\n",
            "op",
            "importMappings",
            "table",
            "t",
            "json",
            exported.get("text").asText());
    assertThat(call("view", imported).at("/rows/items/0/out"))
        .isEqualTo(call("view", RULES).at("/rows/items/0/out"));
    assertThat(call("mappings", imported).get("text")).isEqualTo(exported.get("text"));

    JsonNode twice =
        call(
            "mappings",
            "tables: {t: {columns: [{source: email, hash: true}], steps: [{type: CleanseText, columns: email, rules: trim}]}}");
    assertThat(twice.get("text").asText()).doesNotContain("\"email\"");
  }

  @Test
  void pastedRowsJoinATableOrMakeOneAndBadLinesAreNamed() {
    JsonNode pasted =
        call(
            "samples",
            RULES,
            "name",
            "pasted",
            "content",
            "{\"id\": 4, \"status\": \"X\"}\n{oops\n");
    assertThat(pasted.get("added").asInt()).isEqualTo(1);
    assertThat(pasted.at("/notes/0").asText()).startsWith("pasted, line 2");
    assertThat(call("view", RULES).at("/counts/records").asInt()).isEqualTo(4);
    JsonNode file =
        editor.call(
            "samples", "text", RULES, "name", "unseen.csv", "content", "\uFEFFa;c\r\n1;2\r\n");
    assertThat(each(file.get("tables"), "")).containsExactly("unseen");
    assertThat(
            editor
                .call("view", "text", RULES, "table", "unseen")
                .at("/rows/items/0/out")
                .toString())
        .isEqualTo("[[\"b\",\"1\"],[\"c\",\"2\"]]");
  }

  @Test
  void typingAScriptStartsOnePythonProcess() {
    Set<Long> before =
        ProcessHandle.current().children().map(ProcessHandle::pid).collect(Collectors.toSet());
    Set<Long> started = new HashSet<>();
    for (String script : List.of("retvalue = 1", "retvalue = 1 +", "retvalue = 1 + 2")) {
      JsonNode view =
          call(
              "view",
              "tables: {t: {steps: [{type: RunPython, target: id2, script: \"a = 0\\n"
                  + script
                  + "\"}]}}");
      assertThat(view.get("valid").asBoolean()).isEqualTo(!script.endsWith("+"));
      assertThat(view.at("/problems/0/offset").asInt()).isEqualTo(script.endsWith("+") ? 6 : -1);
      ProcessHandle.current()
          .children()
          .map(ProcessHandle::pid)
          .filter(pid -> !before.contains(pid))
          .forEach(started::add);
    }
    assertThat(started).hasSizeLessThanOrEqualTo(1);
    editor.close();
    assertThat(started).noneMatch(pid -> ProcessHandle.of(pid).isPresent());
  }

  @Test
  void aColumnWithSeveralNamesHasOneLineAndOneItem() {
    String text = "tables: {t: {columns: [{source: [mail, email], dest: to}]}}\n";

    assertThat(call("view", text).get("columns").valueStream().map(one -> one.get("name").asText()))
        .contains("email")
        .doesNotContain("mail");
    assertThat(
            editor.edited(
                text, "op", "addRule", "table", "t", "key", "hash", "column", "email", "value",
                true))
        .isEqualTo(text.replace("dest: to", "dest: to, hash: true"));
  }

  @Test
  void aSettingThatACloserEntryReplacesIsNoRuleOfTheTable() {
    String text = "naming: snake\ntables: {'*': {topic: all, naming: camel}, t: {topic: own}}\n";

    assertThat(call("view", text).get("rules").valueStream().map(rule -> rule.get("id").asText()))
        .containsExactly("tables.t.topic", "tables[\"*\"].naming");
  }

  @Test
  void aNewRuleGoesIntoAnEntryThatNoOtherSampledTableShares() {
    String text = "tables: {orders: {columns: [{source: a, dest: b}]}}\n";
    List<String> entries = new ArrayList<>();
    for (String topic :
        List.of("shop.public.orders", "shop.archive.orders", "mall.public.orders")) {
      editor.call("samples", "text", text, "table", topic, "content", "a,c\n1,2\n");
      entries.add(editor.call("view", "text", text, "table", topic).get("entry").asText());
    }
    assertThat(entries).containsExactly("orders", "archive.orders", "mall.public.orders");

    String dropped =
        editor.edited(
            text,
            "op",
            "addRule",
            "table",
            "shop.archive.orders",
            "key",
            "drop",
            "column",
            "c",
            "value",
            true);
    Function<String, List<String>> columns =
        topic ->
            each(
                editor.call("view", "text", dropped, "table", topic).at("/rows/items/0/out"), "/0");
    assertThat(columns.apply("shop.archive.orders")).containsExactly("b");
    assertThat(columns.apply("shop.public.orders")).containsExactly("b", "c");
  }

  @Test
  void anEventInJsonTextOrFromMongoDbIsTriedWithItsChanges() {
    String event =
        "{\"op\": \"c\", \"source\": {\"connector\": \"%s\"}, \"before\": null, \"after\": %s}";
    String row = "{\"_id\": 1, \"status\": \"A\", \"n\": {\"x\": 1}}";
    String mongo = event.formatted("mongodb", Json.compact(row));
    Map<String, String> values =
        Map.of(
            "text", Json.compact(event.formatted("postgresql", row)),
            "mongo", mongo,
            "typed",
                """
            {"schema": {"type": "struct", "name": "typed.Envelope", "fields": [{"field": "op", "type": "string"},
              {"field": "source", "type": "struct", "fields": [{"field": "connector", "type": "string"}]},
              {"field": "before", "type": "string", "optional": true}, {"field": "after", "type": "string", "optional": true}]},
             "payload": %s}"""
                    .formatted(mongo)
                    .replace('\n', ' '));
    String text = "tables: {'*': {computed: {seen: lower(status)}}}\n";
    values.forEach(
        (topic, value) -> {
          editor.call(
              "samples",
              "text",
              text,
              "content",
              "{\"topic\": \"%s\", \"value\": %s}".formatted(topic, value));
          JsonNode tried =
              editor.call(
                  "try",
                  "text",
                  text,
                  "table",
                  topic,
                  "as",
                  "update",
                  "changes",
                  Map.of("status", "X"));
          assertThat(each(tried.get("events"), "/output/op"))
              .as("%s", tried)
              .containsExactly("update");
          assertThat(tried.get("sink").toString()).as(topic).contains("[\"seen\",\"x\"]");
        });
  }
}
