package io.rowsmith.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowsmith.cli.Rowsmith.Run;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScanTest {
  private static final String ROW =
      """
      {"id": #, "c7": "pr1vate#@example.com", "product_name": "Lamp", "meta": {"phone": "+44 20 7946 095#", "plan": "gold"}}
      """;
  private static final String HIDE_PHONE = "{source: meta.phone, drop: true}";

  @TempDir Path folder;
  private Rowsmith rowsmith;

  @BeforeEach
  void writeSample() {
    rowsmith =
        new Rowsmith(folder)
            .file(
                "people.jsonl",
                IntStream.range(1, 9)
                    .mapToObj(id -> ROW.replace("#", "" + id))
                    .collect(Collectors.joining()));
  }

  private Run scan(String entry) {
    Run run =
        rowsmith
            .file("p.yaml", "tables: {people: {" + entry + "}}")
            .run("scan", "people.jsonl", "--config", "p.yaml");
    assertThat(run.out() + run.err()).doesNotContain("pr1vate", "7946");
    return run;
  }

  @Test
  void listsKindConfidenceAndReasonButNoValue() {
    assertThat(rowsmith.run("scan", "people.jsonl").exits(0).out())
        .containsPattern(
            "people\n  c7 +email address +(high|medium) +\\w.*\n  meta.phone +phone number +high +\\w")
        .contains("Scanned 4 columns of 1 table: 2 findings.")
        .doesNotContain("product_name", "pr1vate", "7946");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          columns: [{source: c7, hash: true}, {source: meta.phone, drop: true}]
          columns: [{source: c7, encrypt: true, dest: e}, {source: meta.phone, hash: true}, {source: meta, dest: m}]
          columns: [{source: c7, drop: true}, {source: meta.phone, drop: true}, {source: meta, dest: m}]
          columns: [{source: c7, drop: true}, {source: '*phone', hash: true}, {source: meta, flatten: {delimiter: _}}]
          columns: [{source: c7, drop: true}, {source: meta.phone, hash: true}, {source: meta, flatten: {delimiter: _}}]
          keep: [id, product_name]
          computed: {c7: md5(c7)}, columns: [{source: meta, drop: true}]
          filters: id > 99, columns: [{source: c7, drop: true}, {source: meta.phone, drop: true}]
          """)
  void whatTheRulesHideIsNotListed(String entry) {
    assertThat(scan(entry).exits(0).out())
        .isEqualTo(
            "Scanned 4 columns of 1 table: 2 findings, of which 0 readable, 2 hidden and 0 reviewed.\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          columns: [{source: c7, dest: contact}, @]                             | (readable in contact)
          columns: [{source: c7, hash: {target: digest}}, @]                    | c7
          columns: [@], computed: {c7: upper(c7)}                               | c7
          columns: [@], computed: {copy: c7, c7: md5(c7)}                       | (readable in copy)
          keep: [id], filters: id > 99, computed: {copy: c7}                    | (readable in copy)
          columns: [@], filters: id > 99                                        | c7
          columns: [{source: c7, encrypt: true}, @], steps: [{type: DecryptColumns, columns: c7}] | c7
          columns: [{source: c7, drop: true}, {source: meta.plan, hash: true}]  | meta.phone
          columns: [{source: c7, drop: true}, {source: meta, flatten: {delimiter: _}}] | (readable in meta_phone)
          columns: [{source: c7, drop: true}], computed: {m: meta}, steps: [{type: DropColumns, columns: meta.phone}] | (readable in m)
          """)
  void whatStaysReadableUnderAnyNameFailsTheScan(String entry, String line) {
    assertThat(scan(entry.replace("@", HIDE_PHONE)).exits(1).out())
        .contains(line, "1 readable, 1 hidden");
  }

  @Test
  void aKeyThatARuleLeavesAloneIsReadable() {
    rowsmith.file(
        "p.yaml",
        "tables: {people: {columns: [{source: c7, hash: {apply.to: value}}, " + HIDE_PHONE + "]}}");
    assertThat(
            rowsmith
                .run("scan", "people.jsonl", "--key", "c7", "--config", "p.yaml")
                .exits(1)
                .out())
        .contains("(readable in the key)");
  }

  @Test
  void aReviewedColumnMayPass() {
    assertThat(scan("reviewed: [c7, meta]").exits(0).out())
        .contains("0 readable, 0 hidden and 2 reviewed");
    assertThat(scan("reviewed: [meta.phone]").exits(1).out()).contains("c7", "1 reviewed");
    assertThat(scan("reviewed: ['type(string)']").exits(2).err()).contains("reviewed", "name");
    rowsmith
        .file("p.yaml", "tables: {others: {reviewed: [c7, meta]}, people: {}}")
        .run("scan", "people.jsonl", "--config", "p.yaml")
        .exits(1);
  }

  @Test
  void aDroppedTableIsHiddenButABrokenOrEmptyRunProvesNothing() {
    rowsmith
        .file("p.yaml", "unlisted.tables: drop\ntables: {others: {}}")
        .run("scan", "people.jsonl", "--topic", "people", "--config", "p.yaml")
        .exits(0);
    assertThat(
            scan("columns: [{source: c7, drop: true}, {source: meta, drop: true}, {source: product_name, cast: int32}]")
                .exits(1)
                .err())
        .contains("product_name");
    assertThat(rowsmith.file("none.jsonl", "").run("scan", "none.jsonl").exits(1).err())
        .contains("nothing was scanned");
  }

  @Test
  void tellsAnErrorThatEveryRecordHasOnlyAFewTimes() {
    String errors = scan("columns: [{source: c7, cast: int64}]").exits(1).err();

    assertThat(errors.lines().filter(line -> line.startsWith("error:"))).hasSize(3);
    assertThat(errors).containsOnlyOnce("further records with this same error are not listed");
  }
}
