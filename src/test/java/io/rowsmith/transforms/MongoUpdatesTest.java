package io.rowsmith.transforms;

import static io.rowsmith.transforms.MongoCollection.at;
import static io.rowsmith.transforms.MongoDocumentsTest.hash;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.apache.kafka.connect.source.SourceRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MongoUpdatesTest {
  private static final String UPDATED = "/updateDescription/updatedFields";
  private static final String REMOVED = "/updateDescription/removedFields";
  private static final String OLD =
      "{'_id': 1,'first': 'Kim','last': 'Lee','home': {'street': 'x','zip': 1},'pets': [{'tag': 'x'},{'tag': 'x'}]}";
  private final MongoCollection members = new MongoCollection(true, "1");

  private static Chain rule(String step) {
    List<String> parts =
        List.of((step.startsWith("Hash") ? step + " & algorithm=SHA-256" : step).split(" & "));
    return Chain.of(List.of(parts));
  }

  /** The {@code after} image is left as it was before, as if the document had been changed back. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "HashColumns & columns=home.street | {'home.street': 'a', 'n': 1.50} | {'home.street': '#', 'n': 1.50}",
        "HashColumns & columns=home.street | {'home': {'street': 'a', 'zip': 2}} | {'home': {'street': '#', 'zip': 2}}",
        "HashColumns & columns=first | {'first': 'raw', 'fir\\u0073t': 'a'} | {'fir\\u0073t': '#'}",
        "HashColumns & columns=pets[*].tag | {'pets.1.tag': 'a'} | {'pets.1.tag': '#'}",
        "HashColumns & columns=pets[*].tag | {'pets.40': {'tag': 'a'}} | {'pets.40': {'tag': '#'}}",
        "HashColumns & columns=pets[0].tag | {'pets.0.tag': 'a', 'pets.1.tag': 'a'} | {'pets.0.tag': '#', 'pets.1.tag': 'a'}",
        "HashColumns & columns=years.2026 | {'years.2026': 'a'} | {'years.2026': '#'}",
        "HashColumns & columns=*_note | {'my_note': 'a'} | {'my_note': '#'}",
        "DropColumns & columns=home | {'home.street': 'a', 'n': 1} | {'n': 1}",
        "DropColumns & columns=pets[*].tag | {'pets.0.tag': 'a'} | {}",
        "DropColumns & keep=_id,home.zip | {'home.street': 'a', 'home.zip': 2, 'n': 1} | {'home.zip': 2}",
        "RenameColumns & renames=home:at,home.zip:code | {'home.zip': {'$numberLong': '2'}} | {'at.code': {'$numberLong': '2'}}",
        "RenameColumns & renames=first:last,last:first | {'first': 'Jo'} | {'last': 'Jo'}",
        "RenameColumns & renames=pets[*].tag:chip | {'pets.1.tag': 'a'} | {'pets.1.chip': 'a'}",
        "CleanseText | {'first': ' a', 'home.zip': 2} | {'first': 'a', 'home.zip': 2}",
        "ComputeColumns & expressions=big = upper(first) | {'first': 'jo'} | {'first': 'jo','big':'JO'}",
        "ComputeColumns & expressions=big = upper(first); last = null | {'n': 1} | {'n': 1}",
        "ComputeColumns & expressions=last = null | {'last': 'a'} | {'last': null}",
        "ComputeColumns & expressions=how = op() | {'n': 1} | {'n': 1,'how':'u'}",
        "FlattenJson & columns=home & keys=zip:int32 | {'home': {'zip': 2}} | {'home.zip':2}",
        "ValidateRows & required=first | {'n': 1} | {'n': 1}",
        "FilterRows & where=_id > 0 | {'n': 1} | {'n': 1}"
      })
  void rulesReachTheUpdatedFieldsInEveryCaptureMode(String step, String given, String expected) {
    for (int mode = 0; mode < 8; mode++) {
      String after = (mode & 2) == 0 ? null : OLD;
      SourceRecord update =
          new MongoCollection(mode < 4, "1").update((mode & 1) == 0 ? null : OLD, after, given);
      Output output = rule(step).apply(update);
      assertThat(at(output, UPDATED))
          .as("mode %s", mode)
          .isEqualTo(expected.replace("#", hash("a")));
      assertThat(at(output, "/after") == null).isEqualTo(after == null);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "ComputeColumns & expressions=full = concat(first, last) | {'first': 'Jo'} | {'first': 'Jo','full':'JoLee'}",
        "ComputeColumns & expressions=last = first | {'last': 'raw'} | {'last': 'Kim'}",
        "CastColumns & casts=home:string | {'home.zip': 2} | {'home':'{\\'street\\':\\'x\\',\\'zip\\':2}'}",
        "FlattenJson & columns=home & delimiter=_ & keys=zip:int32,street:string | {'home.zip': 2} | {'home_zip':2,'home_street':'x'}",
        "ValidateRows & check=first <> last | {'first': 'Jo'} | {'first': 'Jo'}"
      })
  void aRuleThatReadsOtherFieldsNeedsAWholeDocument(String step, String given, String expected) {
    rule(step).fails(members.update(null, null, given), "capture.mode");
    assertThat(at(rule(step).apply(members.update(OLD, null, given)), UPDATED)).isEqualTo(expected);
    assertThat(at(rule(step).apply(members.update(null, OLD, given)), UPDATED)).isEqualTo(expected);
  }

  @Test
  void aFilterNeedsAfterUnlessItReadsOnlyTheKeyOrTheEvent() {
    Chain filter = rule("FilterRows & where=first = 'Kim'");
    filter.fails(members.update(null, null, "{'first': 'Kim'}"), "capture.mode");
    filter.fails(members.update(OLD, null, "{'n': 1}"), "capture.mode");
    rule("FilterRows & event.where=first = 'Kim'")
        .fails(members.update(null, null, "{'n': 1}"), "capture.mode");
    rule("FilterRows & where=_id = 2").apply(members.update(null, null, "{'n': 1}")).isDropped();
    Chain.pipeline(
            List.of(
                List.of("FilterRows", "event.where=op() = 'c'"),
                List.of("FilterRows", "where=first = 'Kim'")))
        .apply(members.update(null, null, "{'n': 1}"))
        .isDropped();
  }

  @Test
  void removedFieldsAndTruncatedArraysFollowTheirColumns() {
    String rest =
        "{removedFields: ['first', 'last', 'home.zip'], truncatedArrays: [{field: 'pets', size: 1}]}";
    for (String after : new String[] {null, "{'_id': 1,'home': {},'pets': [{'tag': 'x'}]}"}) {
      SourceRecord update = members.update(null, after, "{}", rest);
      Output output =
          rule("HashColumns & columns=last,pets[*].tag")
              .then("DropColumns", "columns=first")
              .then("RenameColumns", "renames=home:at,pets:animals")
              .apply(update);
      assertThat(at(output, REMOVED)).isEqualTo("['last','at.zip']");
      assertThat(output.value().at("/updateDescription/truncatedArrays"))
          .isEqualTo(Wire.json("[{field: 'animals', size: 1}]"));
      assertThat(
              at(
                  rule("DropColumns & columns=pets").apply(update),
                  "/updateDescription/truncatedArrays"))
          .isNull();
      assertThat(
              at(
                  rule("ComputeColumns & expressions=last = coalesce(last, '?')").apply(update),
                  UPDATED))
          .isEqualTo("{'last':'?'}");
      rule("ValidateRows & required=first")
          .fails(members.update(null, after, "{}", rest), "required");
    }
    rule("HashColumns & columns=pets")
        .fails(members.update(null, null, "{}", rest), "capture.mode");
  }

  @Test
  void aHidingRuleMissesNothingInTheChanges() {
    rule("DropColumns & columns=ssn").fails(members.update(null, null, "{'SSN': 'a'}"), "'SSN'");
    rule("DropColumns & columns=pets.tag")
        .fails(members.update(null, null, "{'pets.0.tag': 'a'}"), "pets");
    rule("HashColumns & columns=home.street")
        .apply(members.update(null, "{'home.street': 'x'}", "{'home.street': 'CANARY'}"))
        .neverShows("CANARY");
    rule("DropColumns & columns=a")
        .fails(members.update(null, null, "{'" + "b.".repeat(200) + "c': 1}"), "100 levels");
    rule("DropColumns & columns=a")
        .apply(members.update(null, null, "{'b.9999999': 1}"))
        .isUntouched();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "check=pets[0].tag = 'x' | {'pets.1.tag': 'y'} | {'pets.0.tag': 'y'}",
        "required=pets[0] | {'pets.1': {}} | {'pets': []}",
        "required=pets[0].tag | {'pets.1.tag': null} | {'pets.0': {}}",
        "required=pets[*].tag | {'pets.2.tag': 'y', 'pets.0.age': 1} | {'pets.2.tag': null}",
        "required=pets[*].tag | {'pets.2': {'tag': 'y'}} | {'pets.2': {'age': 1}}",
        "required=pets[*].toys[*] | {'pets.1.toys.1': 'y'} | {'pets.1.toys': ['y', null]}",
        "required=home.zip | {'home.street': 'y'} | {'home': {}}",
        "check=_id = 1 and first is not null | {'n': 1} | {'first': null}"
      })
  void withoutAfterACheckJudgesJustWhatChanged(String option, String good, String bad) {
    Chain check = rule("ValidateRows & " + option);

    check.apply(members.update(null, null, good)).isUntouched();
    check.fails(members.update(null, null, bad), "Correct");
  }
}
