package io.rowsmith.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExplainTest {
  @TempDir Path folder;

  @Test
  void mapsEachSourceColumnToItsDestination() {
    Path example = Rowsmith.EXAMPLES.resolve("postgres-to-warehouse");
    String text =
        new Rowsmith(folder)
            .run(
                "explain", example.resolve("source.json").toString(), "--tests", example.toString())
            .exits(0)
            .out();

    assertThat(text)
        .contains(
            "| `id` | int32 not null | Cast `to int64`, then Rename | `customer_id` | int64 not null |")
        .contains("| `email` | string | Hash `HMAC-SHA-256` | `email` | string |")
        .contains("| `ssn` | string | Drop | (dropped) |  |")
        .contains("| `premium` | decimal(10,2) | One to one | `premium` | decimal(10,2) |")
        .contains("| Flatten | 1 | 2 |", "| `A` | `Active` |", "s0 --> s1[\"FilterRows (line 8)\"]")
        .contains(
            "| a test account is left out | invalid | `{\"status\":\"X\"}` | `dropped` | Passed |")
        .doesNotContain("test-secret");
  }

  @Test
  void showsARuleOnAPathOnceBelowItsColumn() {
    String text =
        new Rowsmith(folder)
            .file(
                "rules.yaml",
                "tables: {'*': {columns: [{source: 'kin[*].phone', hash: {algorithm: MD5}}]}}")
            .file("in.jsonl", "{\"kin\":[{\"phone\":\"1\"}]}\n")
            .run("explain", "rules.yaml", "--sample", "in.jsonl")
            .exits(0)
            .out();

    assertThat(text).contains("| ↳ `kin[*].phone` |  | Hash `MD5` | `kin[*].phone` |");
  }

  @Test
  void readsTypesFromASampleAndWritesNoneOfItsValues() {
    Path example = Rowsmith.EXAMPLES.resolve("insurance-migration");
    String text =
        new Rowsmith(folder)
            .file(
                "policies.csv",
                "policy_number,first_name,last_name,status,effective_date,expiry_date,premium\nAU-77,Tess,Example,A,1/2/2026,,$5\n")
            .run("explain", example.resolve("pipeline.yaml").toString(), "--sample", "policies.csv")
            .exits(0)
            .out();

    assertThat(text)
        .containsPattern(
            "\\| `first_name`, `last_name` \\| string, string \\| Cleanse [^|]*, then Compute `title_case[^|]*\\| `full_name` \\| string \\|")
        .contains(
            "| `L` | `Lapsed` |",
            "Becomes `Pending`",
            "`normalize_space`, `empty_to_null`",
            "The record goes to `legacy.rejected`")
        .doesNotContain("Tess", "AU-77");
  }

  @Test
  void showsWithoutASampleThatAChangedColumnIsDroppedLater() {
    String text =
        new Rowsmith(folder)
            .file(
                "p.yaml",
                """
      tables:
        people:
          columns: [{source: "*mail", hash: true}, {source: ssn, hash: true}]
          steps: [{type: MapColumns, mappings: [{source: email, target: contact}]}]
      """)
            .run("explain", "p.yaml")
            .exits(0)
            .out();

    assertThat(text)
        .contains(
            "| `ssn` |  | Hash `HMAC-SHA-256`, then Not mapped | (dropped) |  |",
            "| `email` |  | Hash `HMAC-SHA-256`, then One to one | `contact` |  |",
            "Other columns are dropped.");
  }

  @Test
  void neverShowsAHashedColumnAsKept() {
    Rowsmith rowsmith =
        new Rowsmith(folder)
            .file(
                "p.yaml",
                """
                tables:
                  people, staff:
                    steps: [{type: HashColumns, columns: "*mail"}, {type: DropColumns, keep: "id,code,email"}]
                """)
            .input(
                """
                {"topic": "people", "key": {"code": 2}, "value": {"id": 1, "code": 2, "email": "a"}, "headers": {"__debezium.oldkey": {"code": 1}}}
                """);

    assertThat(
            rowsmith
                .run("explain", "p.yaml", "--sample", "-")
                .exits(0)
                .out()
                .lines()
                .filter(line -> line.matches("\\| `(id|email)`.*")))
        .containsExactly(
            "| `id` | int64 | One to one | `id` | int64 |",
            "| `email` | string | Hash `HMAC-SHA-256` | `email` | string |",
            "| `email` |  | Hash `HMAC-SHA-256` | `email` |  |",
            "| `id` |  | Keep | `id` |  |");
  }

  @Test
  void followsSwapsWithoutASampleAndKeepsSecretsAndMarkupOut() {
    String text =
        new Rowsmith(folder)
            .variable("SALT", "pepper*grains")
            .file(
                "c.json",
                """
                {"name": "<b>x</b>", "config": {
                  "database.password": "hush-password",
                  "transforms": "swap,hash,a\\"]b,map,vault",
                  "transforms.swap.type": "RenameColumns", "transforms.swap.renames": "a:b,b:a",
                  "transforms.hash.type": "HashColumns", "transforms.hash.columns": "a,*_id", "transforms.hash.secret": "hush-secret",
                  "transforms.a\\"]b.type": "ComputeColumns", "transforms.a\\"]b.expressions": "c = sha256(d || '${env:SALT}')",
                  "transforms.map.type": "MapValues", "transforms.map.columns": "e",
                  "transforms.map.mapping": "{\\"x|y\\": \\"<script>[a](b)\\\\n# `c`\\"}",
                  "transforms.vault.type": "com.example.Encrypt", "transforms.vault.key": "hush-key"}}
                """)
            .run("explain", "c.json")
            .exits(0)
            .out();

    assertThat(text)
        .contains(
            "| `b` |  | Rename, then Hash `HMAC-SHA-256` | `a` |  |",
            "| `a` |  | Rename | `b` |  |",
            "| `*_id` |  | Hash")
        .contains("| x\\|y | &lt;script&gt;\\[a\\](b)<br>\\# \\`c\\` |")
        .contains("s3[\"a#34;#93;b (ComputeColumns)\"]", "env:SALT", "with values for `key`")
        .doesNotContain("hush", "pepper", "<script>", "<b>");
  }

  @Test
  void spellsOutCharactersThatWouldHideOrReorderARule() {
    String text =
        new Rowsmith(folder)
            .file(
                "p.yaml",
                """
                tables:
                  people:
                    steps: [{type: MapValues, columns: code, mapping: {"a\\u202Eb": "c\\ed"}}]
                """)
            .run("explain", "p.yaml")
            .exits(0)
            .out();

    assertThat(text).contains("| a\\\\u202Eb | c\\\\u001Bd |");
  }

  @Test
  void saysThatARuleByTypeJudgesEachValueOfARowWithoutASchema() {
    String text =
        new Rowsmith(folder)
            .file("p.yaml", "tables: {'*': {steps: [{type: CleanseText, rules: upper}]}}")
            .input("{\"id\": 1}")
            .run("explain", "p.yaml", "--sample", "-", "--topic", "first@example.com")
            .exits(0)
            .out();

    assertThat(text)
        .contains(
            "| `id` | int64 | Cleanse `rules=upper` if it matches `type(string)` |",
            "### first<span>@</span>example.com");
  }

  @Test
  void isTheSameWhateverTheSecretIs() {
    Rowsmith rowsmith =
        new Rowsmith(folder)
            .file("p.yaml", "tables: {people: {columns: [{source: email, hash: true}]}}");

    assertThat(rowsmith.variable("ROWSMITH_SECRET", "people").run("explain", "p.yaml").exits(0))
        .isEqualTo(rowsmith.variable("ROWSMITH_SECRET", "hush").run("explain", "p.yaml"));
  }

  @Test
  void listsEveryNameThatAColumnMayHave() {
    assertThat(
            new Rowsmith(folder)
                .file("rules.yaml", "tables: {t: {columns: [{source: [mail, email], dest: to}]}}")
                .run("explain", "rules.yaml")
                .exits(0)
                .out())
        .contains("| t | `mail` | **Passes** | `to` |", "| t | `email` | **Passes** | `to` |");
  }

  @Test
  void aHashedFieldWithoutASchemaStaysHashedBesideOtherSettings() {
    for (String setting : new String[] {"naming: snake", "keep: [id]"}) {
      String text =
          new Rowsmith(folder)
              .file(
                  "rules.yaml",
                  "tables: {'*': {"
                      + setting
                      + ", columns: [{source: meta.e, hash: {algorithm: MD5}}]}}")
              .file("in.jsonl", "{\"id\":1,\"meta\":{\"e\":\"x\",\"f\":1}}\n")
              .run("explain", "rules.yaml", "--sample", "in.jsonl")
              .exits(0)
              .out();

      assertThat(text).contains("| ↳ `meta.e` |  | Hash `MD5` | `meta.e` |");
    }
  }
}
