package io.rowsmith.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.rowsmith.cli.Rowsmith.Run;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The starting file is judged by what it does to the sample that it came from. */
class InitTest {
  @TempDir Path folder;

  private Rowsmith rowsmith;

  @BeforeEach
  void start() {
    rowsmith = new Rowsmith(folder).variable("ROWSMITH_SECRET", "test-secret");
  }

  private String init() {
    return rowsmith.run("init", "in").exits(0).out();
  }

  private List<JsonNode> run(String pipeline) {
    return rowsmith
        .file("p.yaml", pipeline)
        .run("preview", "p.yaml", "in", "-o", "jsonl")
        .exits(0)
        .jsonLines();
  }

  /** Six lines, each with its number for {@code #}. */
  private static String lines(String template) {
    return IntStream.rangeClosed(1, 6)
        .mapToObj(i -> template.replace("#", "" + i))
        .collect(Collectors.joining("\n"));
  }

  @Test
  void listsEveryTableAndHidesWhatIsPersonal() {
    rowsmith
        .file(
            "in/Customer.csv",
            "CustomerId,Email,PasswordHash,City\n" + lines("#,zq#@x.example,zq$2b$10$#,Zqville"))
        .file("in/Invoice.csv", "InvoiceId,Buyer,Total\n" + lines("#,zq#@x.example,7#.50"));

    String file = init();

    assertThat(file)
        .contains(
            "unlisted.tables: fail\nunlisted.columns: drop\n",
            "  Customer:\n    keep: [CustomerId, City]\n")
        .containsPattern("\\{source: Buyer, hash: true}  # .*an email address")
        .containsPattern("\\{source: PasswordHash, drop: true}  # .*password or token")
        .doesNotContainIgnoringCase("zq");
    List<JsonNode> rows = run(file);
    assertThat(rows.get(0).fieldNames())
        .toIterable()
        .containsExactly("CustomerId", "Email", "City");
    assertThat(rows.get(0).get("Email").asText())
        .hasSize(64)
        .isEqualTo(rows.get(6).get("Buyer").asText());
    rowsmith.run("check", "p.yaml", "--sample", "in", "--strict").exits(0);
  }

  @Test
  void showsNestedColumnsAndItsSuggestionsRunWhenTheyAreUncommented() {
    rowsmith.file(
        "in/accounts.jsonl",
        lines(
            """
            {"id": #, "opened": "1#/0#/2024", "closed": "0#/07/2024 10:00", "code": "1234010#", \
            "meta": {"plan": "zq#", "seats": #, "email": "zq#@x.example", "limits": {"rate": #.5}}, \
            "contacts": [{"kind": "zq#", "phone": "+1 202 555 010#"}], "owners": {"zq#user": "zq#@x.example"}}"""));

    String file = init();

    assertThat(file)
        .contains(
            "#   meta.seats: int64", "#     meta.limits.rate: ", "#   \"contacts[*].kind\": string")
        .contains(
            "{source: meta.email, hash: true}",
            "{source: \"contacts[*].phone\", hash: true}",
            "{source: owners, drop: true}")
        .contains("columns: opened, from: D/M/YYYY, to: date}\n", "# or \"D/M/YYYY HH:mm\"")
        .doesNotContain("zq", "2024", "columns: code");
    assertThat(run(file).toString()).doesNotContain("@", "555 01", "user");
    JsonNode row = run(file.replaceAll("# (- \\{|steps:|columns:)", "$1")).get(2);
    assertThat(row.get("opened").asText()).isEqualTo("2024-03-13");
    assertThat(row.get("meta_email").asText()).hasSize(64);
    assertThat(row.get("meta_limits_rate").asDouble()).isEqualTo(3.5);
  }

  @Test
  void quotesOddNames() {
    ObjectNode row = JsonNodeFactory.instance.objectNode();
    List.of(
            "a.b",
            "a b",
            " lead",
            "null",
            "NO",
            "1e3",
            "*",
            "x?",
            "a,b",
            "a: b",
            "#c",
            "back`tick",
            "q\"uo'te\\",
            "line\nbreak",
            "type(string)",
            "[0]",
            "x[*]",
            "żółć",
            "no\u00a0break",
            "😀",
            "!not",
            "{x}",
            "${env:X}")
        .forEach(name -> row.put(name, 1));
    ObjectNode record = JsonNodeFactory.instance.objectNode().put("topic", "Sales (EU), #1: *all*");
    record.set("value", row.deepCopy().put("e-mail, work\n#", "a@x.example").put("later", 1));
    rowsmith.file("in/odd.jsonl", record.toString());

    ObjectNode output = (ObjectNode) run(init().replaceAll(",\\s+later]", "]")).get(0).get("value");

    assertThat(output.remove("e-mail, work\n#").asText()).hasSize(64);
    assertThat(output).isEqualTo(row);
  }

  @Test
  void runsOnATableWhoseColumnsChangeAndOnDebeziumsOwnRecords() {
    rowsmith.file(
        "in/people.jsonl",
        """
        {"id": 1, "old": 1}
        {"id": 2, "email": "a@x.example", "password": "b", "extra": {"email": "a@x.example"}}
        {"id": 3, "extra": "c"}
        """);
    assertThat(run(init()).toString())
        .contains("\"old\":1")
        .doesNotContain("@", "password", "extra");

    String real = "src/test/resources/io/rowsmith/transforms/";
    Run run =
        rowsmith
            .run("init", real + "customers.jsonl", real + "control.jsonl", real + "all-types.jsonl")
            .exits(0);
    assertThat(run.out().lines().filter(line -> line.matches("  \\S.*")))
        .containsExactly("  public.all_types:", "  public.customers:");
    rowsmith
        .file("p.yaml", run.out())
        .run("preview", "p.yaml", real + "customers.jsonl", real + "control.jsonl")
        .exits(0);
  }

  @Test
  void hashesAColumnThatHasTheNameOfAHashedKey() {
    rowsmith.file(
        "in/all.jsonl",
        lines(
                "{\"topic\": \"members\", \"key\": {\"login\": \"u#@x.example\"}, \"value\": {\"login\": \"u#@x.example\"}}")
            + "\n{\"topic\": \"visits\", \"key\": {\"id\": 1}, \"value\": {\"id\": 1, \"Login\": null}}");

    assertThat(init())
        .contains("{source: Login, hash: true}  # joins to members.login, which is hashed");
  }

  @Test
  void partitionsShareTheirTablesEntryWithTheRulesOfEach() {
    rowsmith
        .file("in/pay.csv", "id,c7\n1,\n")
        .file("in/pay_2024.csv", "id,c7\n2,\n")
        .file("in/pay_2025.csv", "id,c7\n" + lines("#,u#@x.example"));

    String file = init();

    assertThat(file).contains("  \"pay, pay_*\":").doesNotContain("2025");
    assertThat(run(file).toString()).doesNotContain("@");
  }

  @Test
  void optionsChooseNamesAndTopicsAndAClashIsTold() {
    rowsmith.file("in/a.jsonl", "{\"topic\": \"shop.InvoiceLine\", \"value\": {\"UnitPrice\": 1}}");
    Run run =
        rowsmith
            .run("init", "in", "--naming", "snake", "--to-topic", "dw_{snake_case(table())}")
            .exits(0);

    JsonNode record = run(run.out()).get(0);
    assertThat(record.get("topic").asText() + record.get("value"))
        .isEqualTo("dw_invoice_line{\"unit_price\":1}");
    assertThat(rowsmith.run("init", "in", "--naming", "snek").exits(2).err()).contains("snake");

    Run clash =
        rowsmith
            .file("in/b.csv", "ItemId,item_id\n1,2\n")
            .run("init", "in", "--naming", "snake")
            .exits(1);
    assertThat(clash.out()).contains("keep: [ItemId, item_id]");
    assertThat(clash.err()).contains("a record of b", "item_id");
    assertThat(rowsmith.input("").run("init", "-").exits(2).err()).doesNotContain("unexpected");
  }

  @Test
  void leavesOutAColumnThatOnlySomeSchemasHave() {
    rowsmith
        .file("in/2025/items.csv", "id,size\n1,2\n")
        .file("in/2026/items.csv", "id,size,tier\n2,2,1\n");

    String file = init();

    assertThat(file).contains("keep: [id, size]", "# tier is left out");
    assertThat(run(file)).hasSize(2);
  }
}
