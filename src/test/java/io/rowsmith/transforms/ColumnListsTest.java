package io.rowsmith.transforms;

import static io.rowsmith.transforms.Digest.hashed;
import static io.rowsmith.transforms.Digest.sha256;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import org.apache.kafka.connect.source.SourceRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Names, paths, globs and types pick the same columns with a schema and without. */
class ColumnListsTest {
  private static final Table TABLE =
      Table.of(
          "n int32, a_at string, b_at string, home struct(zip string, geo struct(lat int32))?, tags map(string), home.geo string, __table string");
  private static final String ROW =
      "{n: 1, a_at: 'a', b_at: 'b', home: {zip: 'z', geo: {lat: 2}}, tags: {x: 'c', y: 'd'}, 'home.geo': 'e', __table: 'f'}";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      n, n , a_at | /n /a_at
      ["n", "a_at"] | /n /a_at
      *_at | /a_at /b_at
      a_at, ?_at | /a_at /b_at
      type(string) | /a_at /b_at /home.geo
      home.zip | /home/zip
      home.geo | /home.geo
      `home.geo` | /home.geo
      tags.x | /tags/x
      tags.* | /tags/x /tags/y
      *.zip | /home/zip
      __table | /__table
      *table, type(bytes) | ''
      """)
  void selects(String columns, String changed) {
    List<String> leaves =
        List.of(
            "/n",
            "/a_at",
            "/b_at",
            "/home/zip",
            "/home/geo/lat",
            "/tags/x",
            "/tags/y",
            "/home.geo",
            "/__table");
    for (Table table : List.of(TABLE, TABLE.schemas(false))) {
      JsonNode masked =
          Chain.of("HashColumns", "columns=" + columns, "algorithm=SHA-256")
              .apply(table.plain(ROW))
              .row();
      JsonNode dropped =
          Chain.of("DropColumns", "columns=" + columns).apply(table.plain(ROW)).row();
      for (String leaf : leaves) {
        String given = Wire.json(ROW).at(leaf).asText();
        boolean selected = List.of(changed.split(" ")).contains(leaf);
        assertThat(masked.at(leaf).asText()).as(leaf).isEqualTo(selected ? sha256(given) : given);
        assertThat(dropped.at(leaf).isMissingNode()).as(leaf).isEqualTo(selected);
      }
    }
  }

  @Test
  void aTimestampIsAnyPrecisionZonedOrNot() {
    Table table =
        Table.of("a timestamp?, b MicroTimestamp?, c ZonedTimestamp?, d Date?, e date?, f int64?");
    Chain.of("DropColumns", "keep=type(timestamp)")
        .apply(table.plain("{}"))
        .hasColumns("a", "b", "c");
    Chain.of("DropColumns", "keep=type(date)").apply(table.plain("{}")).hasColumns("d", "e");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aNullParentStaysNull(boolean schemas) {
    Table table = Table.of("home struct(zip string)?").schemas(schemas);
    Chain.of("HashColumns", "columns=home.zip", "algorithm=SHA-256")
        .then("ComputeColumns", "expressions=zip = home.zip")
        .apply(table.create("{home: null}"))
        .hasRow("{home: null, zip: null}");
    Chain.of("FilterRows", "where=home.zip = 'z'", "missing.column=ignore")
        .apply(table.create("{home: null}"))
        .isDropped();
    Chain.of("HashColumns", "columns=home.zip", "algorithm=SHA-256", "target=digest")
        .apply(table.create("{home: null}"))
        .hasRow("{home: null, digest: null}");
    Chain.of("ToBoolean", "columns=home.zip", "target=flag", "truthy=[]", "null.value=false")
        .apply(table.create("{home: null}"))
        .has("{flag: false}");
  }

  @ParameterizedTest
  @ValueSource(strings = {"home.geo.lat", "home.geo.l*", "h*.geo.lat"})
  void aPathReachesIntoAColumnThatWasFlattened(String columns) {
    Table table = Table.of("home struct(geo struct(lat int32))");
    Chain chain =
        Chain.of("FlattenJson", "columns=home")
            .then("HashColumns", "columns=" + columns, "algorithm=SHA-256");
    for (boolean schemas : new boolean[] {true, false}) {
      chain
          .apply(table.schemas(schemas).plain("{home: {geo: {lat: 2}}}"))
          .hasRow(hashed("{'home.geo': {lat: #2#}}"));
    }
  }

  @ParameterizedTest
  @CsvSource({"b_att, b_at", "home.zap, home.zip"})
  void aMissingColumnIsAnErrorThatNamesTheNearest(String typo, String nearest) {
    for (Table table : List.of(TABLE, TABLE.schemas(false))) {
      SourceRecord record = table.create(ROW);
      Chain.of("DropColumns", "columns=" + typo, "on.error=null")
          .fails(record, "DropColumns", table.topic(), "'" + typo + "'", "'" + nearest + "'");
      Chain.of("HashColumns", "columns=" + typo, "algorithm=SHA-256", "missing.column=ignore")
          .apply(record)
          .hasRow(ROW);
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aRuleWhoseColumnsAreAllMissingIsSkippedOnRequest(boolean schemas) {
    SourceRecord record =
        Table.of("n int32, kept string").schemas(schemas).create("{n: 1, kept: 'k'}");
    String ignore = "missing.column=ignore";
    Chain.of("FilterRows", "where=n = 1 and gone = 2", ignore)
        .then("ComputeColumns", "expressions=kept = upper(gone); other = gone", ignore)
        .then("HashColumns", "columns=gone", "algorithm=SHA-256", "target=kept", ignore)
        .then("ValidateRows", "required=gone", "check=gone > 0", ignore)
        .apply(record)
        .hasRow("{n: 1, kept: 'k'}");
  }
}
