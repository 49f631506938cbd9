package io.rowsmith.transforms;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowsmith.error.Suggestions;
import java.util.List;
import org.apache.kafka.connect.source.SourceRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class NearMissesTest {
  private static final Table ANY = Table.of("id int32").schemas(false);
  private static final String IGNORE = "missing.column=ignore";

  @ParameterizedTest
  @CsvSource({
    "emial, email",
    "emil, email",
    "emaill, email",
    "enail, email",
    "LastName, last_name",
    "ｓｓｎ, ssn",
    "ip, IP"
  })
  void anAbsentColumnWithANearMissIsAnError(String written, String present) {
    SourceRecord record = ANY.plain("{" + present + ": 'private'}");
    Chain drop = Chain.of("DropColumns", "columns=" + written);
    drop.fails(record, "'" + written + "'", "'" + present + "'").hasMessageNotContaining("ignore");
    Chain.of("FilterRows", "where=`" + written + "` is null").fails(record, "'" + present + "'");
    drop.apply(ANY.plain("{other: 1}")).hasRow("{other: 1}");
    Chain.of("DropColumns", "columns=" + written + "," + present).apply(record).hasRow("{}");
  }

  @Test
  void someNamesAreNoNearMiss() {
    Chain.of("DropColumns", "columns=ip,op,phone1,phone2*")
        .apply(ANY.plain("{id: 1, __op: 'c', phone2: 2}"))
        .hasRow("{id: 1, __op: 'c'}");
    Chain.of("RenameColumns", "renames=emial:e")
        .apply(ANY.plain("{email: 1}"))
        .hasRow("{email: 1}");
    Chain.of("DropColumns", "columns=emial", IGNORE)
        .apply(ANY.plain("{email: 1}"))
        .hasRow("{email: 1}");
  }

  @Test
  void aColumnThatIsOnlyDeeperDownIsAnError() {
    SourceRecord record = ANY.plain("{data: {email: 'private'}, type: 'insert'}");
    Chain drop = Chain.of("DropColumns", "columns=email");
    drop.fails(record, "'data.email'");
    drop.fails(ANY.plain("{log: {rows: [{id: 1}, {email: 'private'}]}}"), "'log.rows[*].email'");
    Chain.of("FilterRows", "where=email is null").fails(record, "'data.email'");
    Chain.of("DropColumns", "columns=email,data.email").apply(record).neverShows("private");
    for (String first : List.of("data", "data.email")) {
      Chain.pipeline(
              List.of(
                  List.of("DropColumns", "columns=" + first),
                  List.of("DropColumns", "columns=email")))
          .apply(record)
          .neverShows("private");
    }
    Chain.pipeline(
            List.of(
                List.of("RenameColumns", "renames=data:row"),
                List.of("DropColumns", "columns=email")))
        .fails(record, "'row.email'");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void ignoringMissingColumnsDoesNotIgnoreAnotherSpelling(boolean schemas) {
    SourceRecord record =
        Table.of("last_name string, home struct(zip string)")
            .schemas(schemas)
            .create("{last_name: 'private', home: {zip: 'z'}}");
    Chain.of("DropColumns", "columns=LastName", IGNORE).fails(record, "'LastName'", "'last_name'");
    Chain.of("DropColumns", "columns=home.ZIP", IGNORE).fails(record, "'home.zip'");
    Chain.of("FilterRows", "where=LastName = 'x'", IGNORE).fails(record, "'last_name'");
    Chain.of("DropColumns", "columns=LastName,last_name,gone", IGNORE)
        .apply(record)
        .neverShows("private");
    Chain.of("DropColumns", "columns=gone")
        .fails(record, "'tables'")
        .hasMessageNotContaining("ignore");
    Chain.of("RenameColumns", "renames=gone:went").fails(record, IGNORE);
  }

  @ParameterizedTest
  @CsvSource({
    "*ssn*, SSN, true",
    "*_ssn, spouseSsn, true",
    "*LastName, user_last_name, true",
    "*last_name, lastname, true",
    "*mail, WORKEMAIL, true",
    "*ssn*, class_name, false",
    "*ssn*, className, false",
    "*_id, paid, false",
    "*_id, id, false",
    "is_*, issue, false"
  })
  void aHidingGlobMayNotMissByCaseOrUnderscores(String glob, String column, boolean isMiss) {
    for (boolean schemas : List.of(true, false)) {
      SourceRecord record =
          Table.of(column + " string").schemas(schemas).plain("{" + column + ": 'a'}");
      Chain drop = Chain.of("DropColumns", "columns=" + glob);
      if (isMiss) {
        drop.fails(record, glob, "'" + column + "'");
      } else {
        drop.apply(record).has("{" + column + ": 'a'}");
      }
      Chain.of("DropColumns", "columns=" + glob + "," + column).apply(record).hasRow("{}");
    }
  }

  @Test
  void onlyACloseNameIsSuggested() {
    assertThat(Suggestions.didYouMean("stpes", List.of("steps", "tables"))).contains("'steps'");
    assertThat(Suggestions.didYouMean("topic", List.of("steps", "tables"))).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void anOverwriteIsNotSkippedForANearMissOfItsOwnColumn(boolean schemas) {
    SourceRecord record =
        Table.of("last_name string").schemas(schemas).create("{last_name: 'private'}");
    Chain misspelt = Chain.of("ComputeColumns", "expressions=last_name = sha256(lastname)", IGNORE);
    misspelt.fails(record, "'lastname'", "'last_name'");
    misspelt.apply(Table.of("n int32").schemas(schemas).create("{n: 1}")).hasRow("{n: 1}");
    Chain.of("ComputeColumns", "expressions=last_name = sha256(last_name)", IGNORE)
        .apply(record)
        .neverShows("private");
  }
}
