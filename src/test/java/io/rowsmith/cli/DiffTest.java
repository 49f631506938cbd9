package io.rowsmith.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowsmith.cli.Rowsmith.Run;
import io.rowsmith.step.encryption.Keyset;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DiffTest {
  private static final String EVENT =
      """
      {"topic": "db.public.people",
       "key": {"schema": {"type": "struct", "fields": [{"field": "id", "type": "int32"}]}, "payload": {"id": 1}},
       "value": {"schema": {"type": "struct", "name": "db.public.people.Envelope", "fields": [
          {"field": "before", ROW}, {"field": "after", ROW}, {"field": "op", "type": "string"},
          {"field": "source", "type": "struct", "fields": [{"field": "connector", "type": "string"}]}]},
        "payload": {"op": "c", "source": {"connector": "postgresql"},
          "after": {"id": 1, "email": "pr1vate", "age": 40, "home": {"zip": "pr1vate", "city": "Oslo"}}}}}
      """
          .replace(
              "ROW",
              """
              "type": "struct", "optional": true, "name": "db.public.people.Value", "fields": [
                {"field": "id", "type": "int32"}, {"field": "email", "type": "string"}, {"field": "age", "type": "int32"},
                {"field": "home", "type": "struct", "name": "Home", "fields": [{"field": "zip", "type": "string"}, {"field": "city", "type": "string"}]}]
              """)
          .replace("\n", "");

  @TempDir Path folder;
  private Rowsmith rowsmith;

  @BeforeEach
  void writeSample() {
    rowsmith = new Rowsmith(folder).file("people.jsonl", EVENT);
  }

  private Run diff(String older, String newer, String... options) {
    Run run =
        rowsmith
            .file("old.yaml", older)
            .file("new.yaml", newer)
            .run(
                Stream.concat(Stream.of("diff", "old.yaml", "new.yaml"), Stream.of(options))
                    .toArray(String[]::new));
    assertThat(run.out() + run.err()).doesNotContain("pr1vate");
    return run;
  }

  private static String people(String entry) {
    return "tables: {people: {" + (entry == null ? "" : entry) + "}}";
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ConvertDate | from: YYYYMMDD, to: date | to: date, from: [YYYYMMDD] | from: YYYYDDMM, to: date
          ConvertDate | from: epoch_s | from: epoch_s, to: iso | from: epoch_s, target.zone: Asia/Tokyo
          ToBoolean | truthy: [a, b] | truthy: [b, a] | truthy: [a]
          MapValues | mapping: {a: b} | mapping: {a: b}, result.type: string, unmatched: fail | mapping: {a: b}, unmatched: keep
          CleanseText | max.length: 9 | rules: [trim], max.length: 9 | max.length: 8
          """)
  void optionsAreComparedByWhatTheyMean(String type, String older, String same, String other) {
    UnaryOperator<String> file =
        options -> people("steps: [{type: " + type + ", columns: email, " + options + "}]");
    diff(file.apply(older), file.apply(same)).exits(0);
    assertThat(diff(file.apply(older), file.apply(other)).exits(1).out()).contains("'email'");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          | columns: [{source: email, hash: true}] | Older rows still hold raw values | take a new snapshot
          | columns: [{source: 'em*', encrypt: true}] | Older rows still hold raw values | take a new snapshot
          | columns: [{source: home.zip, hash: true}] | 'home' changes | take a new snapshot
          | columns: [{source: email, drop: true}] | 'email' no longer arrives | drop the column in the warehouse
          | columns: [{source: email, dest: mail}] | 'email' is renamed to 'mail' | rename the column in the warehouse
          | computed: {next: age + 1} | 'next' is new | take a new snapshot
          computed: {next: age + 1} | computed: {next: age + 2} | from Compute (age + 1) to Compute (age + 2) | take a new snapshot
          columns: [{source: email, hash: true}] | columns: [{source: email, hash: {algorithm: SHA-512}}, {source: age, hash: false}] | SHA-512 | take a new snapshot
          steps: [{type: MapValues, columns: email, mapping: {pr1v: a}, unmatched: keep}] | steps: [{type: MapValues, columns: email, mapping: {pr1v: b}, unmatched: keep}] | other settings | take a new snapshot
          | filters: age > 17 | no snapshot removes them | delete those rows in the warehouse
          filters: age > 99 | | missing from the warehouse | take a new snapshot
          filters: age > 17 | filters: age > 20 | age > 20 | delete those rows in the warehouse; take a new snapshot
          | topic: dim_people | to 'dim_people' | point the sink at the new topic; take a new snapshot
          | key: {columns: [id, age], before.images: full} | to 'id', 'age' | use a new topic and a new warehouse table; take a new snapshot
          | topic: dim_people, key: {columns: [id, age], before.images: full} | to 'id', 'age' | start with a new warehouse table; point the sink at the new topic; take a new snapshot
          | unwrap: true | plain rows | use a new topic and a new warehouse table; take a new snapshot
          deletes: soft | | would look alive | delete those rows in the warehouse; drop the column in the warehouse
          """)
  void saysWhatMustBeDoneWithOrWithoutASample(
      String older, String newer, String change, String remedy) {
    for (String[] options : List.of(new String[0], new String[] {"--sample", "people.jsonl"})) {
      assertThat(diff(people(older), people(newer), options).exits(1).out())
          .contains(
              "people\n",
              change,
              "To do: " + remedy + ".\n",
              "Something must be done for 1 of 1 table.");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          columns: [{source: id, hash: true}] | The key changes with 'id' | use a new topic and a new warehouse table; take a new snapshot
          columns: [{source: id, dest: pk}] | The key changes from 'id' to 'pk' | use a new topic and a new warehouse table; take a new snapshot
          columns: [{source: age, hash: true}] | from int32 not null to string not null | retype the column in the warehouse; take a new snapshot
          columns: [{source: home.zip, drop: true}] | Drop of 'home.zip' | take a new snapshot
          deletes: soft | must lose NOT NULL | retype the column in the warehouse; take a new snapshot
          columns: [{source: phone, drop: true}] | now fails | fix the new rules
          """)
  void aSampleShowsKeysAndTypes(String newer, String change, String remedy) {
    assertThat(diff(people(""), people(newer), "--sample", "people.jsonl").exits(1).out())
        .contains(change, "To do: " + remedy + ".\n");
  }

  @Test
  void theSameRulesWrittenAnotherWayChangeNothing() {
    String older =
        people("columns: [{source: email, hash: true, dest: mail}], computed: {at: now()}");
    String newer =
        "tables: {'*': {}, people: {steps: [{type: RenameColumns, renames: 'email:mail'}, {type: HashColumns, columns: mail}], computed: {at: now()}}}";
    assertThat(diff(older, newer).exits(0).out()).isEqualTo("Nothing changes for the sink.\n");
    assertThat(diff(older, newer, "--sample", "people.jsonl").exits(0).out())
        .isEqualTo("Nothing changes for the sink.\n");
  }

  @Test
  void tablesAndColumnsThatNoRuleNamesAreCovered() {
    assertThat(diff(people(""), "unlisted.tables: drop\n" + people("")).exits(1).out())
        .contains("Any other table\n", "drop the table in the warehouse");
    assertThat(diff(people(""), people("keep: [id]")).exits(1).out())
        .contains("Any other column no longer arrives");
    assertThat(diff(people(""), people("naming: snake")).exits(1).out())
        .contains("Any other column is named by another convention");
    assertThat(
            diff(people(""), people("columns: [{source: type(date), drop: true}]")).exits(1).out())
        .contains("only a sample");
  }

  @Test
  void anotherSecretChangesEveryHashAndIsNeverShown() {
    String rules = people("columns: [{source: email, hash: true}], computed: {next: age + 1}");
    assertThat(
            diff(rules, rules, "--set", "secret=pr1vate1", "--set-new", "secret=pr1vate2")
                .exits(1)
                .out())
        .contains("'email' is hashed with another secret", "do not join")
        .doesNotContain("next");

    String connector =
        "transforms=h\ntransforms.h.type=HashColumns\ntransforms.h.columns=email\ntransforms.h.secret=${env:%s}";
    rowsmith
        .file("a.properties", connector.formatted("A"))
        .file("b.properties", connector.formatted("B"));
    assertThat(rowsmith.run("diff", "a.properties", "a.properties").exits(0).err())
        .contains("not at hand");
    assertThat(rowsmith.run("diff", "a.properties", "b.properties").exits(1).out())
        .contains("another secret");
    rowsmith
        .variable("A", "same")
        .variable("B", "same")
        .run("diff", "a.properties", "b.properties")
        .exits(0);
  }

  private Run rekey(String column, Keyset older, Keyset newer) {
    String rules = people("columns: [{source: " + column + ", encrypt: true}]");
    return diff(
        rules,
        rules,
        "--set",
        "keyset=" + older.reveal(),
        "--set-new",
        "keyset=" + newer.reveal(),
        "--sample",
        "people.jsonl");
  }

  @Test
  void onlyADeterministicKeysRotationNeedsAnything() {
    Keyset deterministic = Keyset.create(true);
    Keyset randomised = Keyset.create(false);
    assertThat(rekey("email", deterministic, deterministic.rotate()).exits(1).out())
        .contains("Every ciphertext changes", "do not join", "To do: take a new snapshot.");
    assertThat(rekey("id", deterministic, deterministic.rotate()).exits(1).out())
        .contains("use a new topic");
    assertThat(rekey("email", randomised, randomised).exits(0).out()).contains("Nothing changes");
    assertThat(rekey("email", randomised, randomised.rotate()).exits(0).out())
        .contains("needs that keyset first", "Nothing must be done");
    assertThat(rekey("email", randomised, Keyset.create(false)).exits(1).out())
        .contains("cannot read older rows");
  }

  @Test
  void onlyASampleShowsWhatAnotherPluginsTransformDoes() {
    String mask =
        "transforms=m\ntransforms.m.type=MaskField$Value\ntransforms.m.fields=email\ntransforms.m.replacement=";
    rowsmith
        .file("a.properties", mask + "x")
        .file("b.properties", mask + "y")
        .file("rows.csv", "id,email\n1,a\n");
    assertThat(rowsmith.run("diff", "a.properties", "b.properties").exits(1).out())
        .contains("check the effect yourself");
    assertThat(
            rowsmith
                .run("diff", "a.properties", "b.properties", "--sample", "rows.csv")
                .exits(1)
                .out())
        .contains("'email' has other values in the sample");
  }

  @Test
  void explainShowsEveryTableAndColumnForSignOff() {
    String document =
        rowsmith
            .file(
                "p.yaml",
                "tables: {people: {topic: dim_people, columns: [{source: email, encrypt: true}, {source: home.zip, hash: true}, {source: age, drop: true}]}, orders: {keep: [id]}}")
            .run("explain", "p.yaml", "--sample", "people.jsonl")
            .exits(0)
            .out();
    assertThat(document)
        .doesNotContain("pr1vate")
        .containsSubsequence(
            "| db.public.people | `dim_people` | `id` |",
            "| `home` | struct",
            "| ↳ `home.zip` | string not null | Hash",
            "| ↳ `home.city` | string not null | One to one | `home.city` | string not null |",
            "## What is hidden and what passes",
            "| `id` | **Passes** | `id` |  |",
            "| `email` | Hidden |  | `email` |",
            "| `age` | Dropped |",
            "| `home` | **Passes**, but not all of its parts |",
            "| `home.zip` | Hidden |",
            "| orders | `id` | **Passes** |",
            "| orders | Any other column | Dropped |");
  }

  @Test
  void withoutASampleAnAllowListSparesNewColumnsAndAPartStaysInItsColumn() {
    String rules =
        "naming: snake\n"
            + people(
                "keep: [id], computed: {%s}, columns: [{source: home.zip, hash: true}, {source: email, dest: mail}]");
    assertThat(
            diff(rules.formatted("next: age + 1"), rules.formatted("next: age + 2")).exits(1).out())
        .contains("'next' changes")
        .doesNotContain("home", "mail");
    assertThat(rowsmith.run("explain", "new.yaml").exits(0).out())
        .contains(
            "| `home.zip` |  | Hash `HMAC-SHA-256` | `home.zip` |",
            "| `email` |  | Rename | `mail` |",
            "| `age` | **Passes** | `next` |");
  }

  @Test
  void explainDoesNotSayThatAnUnlistedTablePasses() {
    rowsmith.file(
        "p.yaml",
        "unlisted.tables: fail\ntables: {'*': {computed: {one: 1}}, people: {keep: [id]}}");
    assertThat(rowsmith.run("explain", "p.yaml").exits(0).out())
        .contains("Records of any other table fail")
        .doesNotContain("Every table", "pass unchanged");
  }
}
