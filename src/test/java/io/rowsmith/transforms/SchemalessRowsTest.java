package io.rowsmith.transforms;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SchemalessRowsTest {
  private static final Table ANY = Table.of("id int32").schemas(false);

  @Test
  void anAbsentKeyStaysAbsentAndReadsAsNull() {
    Chain.of("HashColumns", "columns=a", "algorithm=SHA-256")
        .then("RenameColumns", "renames=b:c")
        .then("MapValues", "columns=d", "mapping={\"x\": \"y\"}", "null.value=none")
        .then("ComputeColumns", "expressions=lacks = e is null")
        .apply(ANY.plain("{id: 1}"))
        .hasRow("{id: 1, lacks: true}");
  }

  @Test
  void aKeyInAnotherCaseIsAnError() {
    Chain.of("DropColumns", "columns=ssn").fails(ANY.plain("{SSN: 'x'}"), "'ssn'", "'SSN'");
    Chain.of("HashColumns", "columns=home.zip", "algorithm=SHA-256")
        .fails(ANY.plain("{Home: {zip: 'x'}}"), "'Home'");
  }

  @Test
  void aBeforeImageMayLackColumns() {
    Chain.of("HashColumns", "columns=ssn", "algorithm=SHA-256")
        .apply(ANY.delete("{id: 1}"))
        .hasBefore("{id: 1}");
  }

  @ParameterizedTest
  @ValueSource(strings = {"HashColumns", "DropColumns"})
  void aPathIntoProseOrAnArrayNeverLetsItPass(String transform) {
    Chain chain =
        Chain.of(
            transform,
            "columns=home.zip",
            transform.equals("HashColumns") ? "secret=k" : "tables=*");
    for (String home : List.of("'zip: private'", "[{zip: 'private'}]")) {
      chain.fails(ANY.plain("{home: " + home + "}"), "home.zip", "not an object");
      chain
          .apply(ANY.update("{id: 1, home: " + home + "}", "{id: 1, home: {zip: 'private'}}"))
          .hasBefore("{id: 1, home: null}")
          .neverShows("private");
    }
    String flattened = "{home: 'text', 'home.zip': 'private'}";
    assertThat(
            chain
                .apply(ANY.update(flattened, flattened))
                .neverShows("private")
                .value()
                .at("/before/home")
                .asText())
        .isEqualTo("text");
  }

  @Test
  void resultsAreJsonsOwnValues() {
    Object row =
        Chain.of(
                "ComputeColumns",
                "expressions=day = make_date(2026, 1, 15); near = 1.25; far = 1234567890123456.78; raw = from_hex('0102')")
            .apply(ANY.plain("{}"))
            .record()
            .value();
    assertThat(row)
        .isEqualTo(
            Map.of("day", "2026-01-15", "near", 1.25, "far", "1234567890123456.78", "raw", "AQI="));
  }

  @Test
  void columnTypesRestoreWhatJsonLost() {
    Chain.of(
            "CastColumns",
            "casts=*:string",
            "column.types=day:date,premium:base64_decimal(18,2),at:timestamp[s],home.since:date")
        .apply(ANY.plain("{day: 20468, premium: 'AehI', at: 86400}"))
        .hasRow("{day: '2026-01-15', premium: '1250.00', at: '1970-01-02T00:00:00Z'}");
    Chain.of("FilterRows", "where=premium > 1250", "column.types=premium:base64_decimal(18,2)")
        .apply(ANY.plain("{premium: 'AehI'}"))
        .isDropped();
  }

  @Test
  void declaredTypesHashAsTheSchemasDo() {
    String columns = "columns=email,birth_date,balance,created_at";
    Chain declared =
        Chain.of(
            "HashColumns",
            columns,
            "algorithm=SHA-256",
            "column.types=birth_date:date,balance:base64_decimal(18,2),created_at:timestamptz");
    JsonNode typed =
        Chain.of("HashColumns", columns, "algorithm=SHA-256")
            .apply(Wire.captured("customers", true).get(0))
            .row();
    declared.apply(Wire.captured("customers", false).get(0)).hasRow(typed.toString());
  }

  @Test
  void aGlobCatchesKeysThatAppearLater() {
    Chain chain = Chain.of("DropColumns", "columns=secret_*");
    for (int i = 0; i < 300; i++) {
      chain
          .apply(
              ANY.update(
                  "{id: 1, secret_old%d: 1}".formatted(i), "{id: 1, secret_%d: 1}".formatted(i)))
          .isChange("u", "{id: 1}", "{id: 1}");
    }
  }

  @Test
  @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void bindingEndsHoweverManyMapsAndKeysARowHas() {
    String maps =
        IntStream.range(0, 270)
            .mapToObj(i -> "m" + i + ": {ssn: 'private'}")
            .collect(joining(",", "{", "}"));
    Chain.of("DropColumns", "columns=*.ssn").apply(ANY.plain(maps)).neverShows("private");

    String first =
        IntStream.range(0, 300)
            .mapToObj(i -> "p" + i + ": 'private'")
            .collect(joining(",", "{", "}"));
    Chain.pipeline(
            List.of(
                List.of("HashColumns", "columns=a.*", "algorithm=SHA-256"),
                List.of("RenameColumns", "renames=a:b,b:a"),
                List.of("HashColumns", "columns=a.*", "algorithm=SHA-256")))
        .apply(ANY.plain("{a: " + first + ", b: " + first.replaceAll("p(\\d)", "q$1") + "}"))
        .neverShows("private");
  }

  @Test
  void anotherLetterCaseIsJudgedOnTheRowAsEarlierStepsLeftIt() {
    Table table = Table.of("id int32").schemas(false);
    List<String> hash = List.of("HashColumns", "columns=phone,email", "algorithm=SHA-256");
    Chain.pipeline(List.of(hash)).fails(table.plain("{id: 1, EMAIL: 'e'}"), "'email'", "'EMAIL'");
    Chain.pipeline(List.of(List.of("RenameColumns", "renames=mail:Email"), hash))
        .fails(table.plain("{id: 1, mail: 'e'}"), "'email'", "'Email'");
    Chain.pipeline(List.of(List.of("DropColumns", "columns=EMAIL"), hash))
        .apply(table.plain("{id: 1, EMAIL: 'e'}"))
        .hasRow("{id: 1}");
  }
}
