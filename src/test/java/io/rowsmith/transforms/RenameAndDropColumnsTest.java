package io.rowsmith.transforms;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RenameAndDropColumnsTest {
  private static final Table TABLE =
      Table.of("*id int32, a string, b int32, home struct(zip string, city string), __op string");
  private static final String ROW = "{id: 1, a: 'x', b: 2, home: {zip: 'z', city: 'c'}, __op: 'c'}";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      RenameColumns | renames=a:b,b:a | {id: 1, b: 'x', a: 2, home: {zip: 'z', city: 'c'}, __op: 'c'}
      RenameColumns | renames=a:b,b:c | {id: 1, b: 'x', c: 2, home: {zip: 'z', city: 'c'}, __op: 'c'}
      RenameColumns | renames=a:`x, y`,home.zip:code | {id: 1, 'x, y': 'x', b: 2, home: {code: 'z', city: 'c'}, __op: 'c'}
      RenameColumns | renames=home:h,home.zip:h.code,home.city:home.town | {id: 1, a: 'x', b: 2, h: {code: 'z', town: 'c'}, __op: 'c'}
      DropColumns | columns=a,home.zip | {id: 1, b: 2, home: {city: 'c'}, __op: 'c'}
      DropColumns | keep=id,home.zip | {id: 1, home: {zip: 'z'}}
      DropColumns | keep=i*,type(string) | {id: 1, a: 'x', __op: 'c'}
      """)
  void givesTheSameRowWithASchemaAndWithout(String transform, String option, String expected) {
    for (Table table : List.of(TABLE, TABLE.schemas(false))) {
      Chain.of(transform, option).apply(table.update(ROW, ROW)).isChange("u", expected, expected);
    }
  }

  @Test
  void aTopLevelNameWinsAndTheNestedColumnStays() {
    Chain.of("RenameColumns", "renames=home.zip:zip")
        .apply(TABLE.schemas(false).plain("{id: 1, 'home.zip': 'flat', home: {zip: 'nested'}}"))
        .hasRow("{id: 1, zip: 'flat', home: {zip: 'nested'}}");
  }

  @Test
  void aRenamedColumnKeepsItsPlace() {
    Chain.of("RenameColumns", "renames=id:pk,b:n")
        .apply(TABLE.create(ROW))
        .hasColumns("pk", "a", "n", "home", "__op")
        .hasKey("{pk: 1}");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void twoColumnsCannotEndUnderOneName(boolean schemas) {
    Chain.of("RenameColumns", "renames=a:b")
        .fails(TABLE.schemas(schemas).create(ROW), "'a' and 'b'");
  }

  @ParameterizedTest
  @ValueSource(strings = {"columns=id", "columns=i*", "keep=a"})
  void aKeyColumnIsDroppedFromTheValueAloneOrNotAtAll(String option) {
    for (Table table : List.of(TABLE, TABLE.schemas(false))) {
      Chain.of("DropColumns", option).fails(table.create(ROW), "'id'", "apply.to=value");
      assertThat(
              Chain.of("DropColumns", option, "apply.to=value")
                  .apply(table.create(ROW))
                  .hasKey("{id: 1}")
                  .row()
                  .has("id"))
          .isFalse();
    }
  }

  @Test
  void keepDropsWhatAppearsLaterOrHasNoMembers() {
    Chain keep = Chain.of("DropColumns", "keep=id,home.zip");
    keep.apply(TABLE.schemas(false).plain("{id: 1}")).hasRow("{id: 1}");
    keep.apply(TABLE.schemas(false).delete("{id: 1, added: 2, home: 'text'}")).hasBefore("{id: 1}");
  }
}
