package io.rowsmith.transforms;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.HexFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What goes out under {@code unavailable.values=omit}. */
class OmittedColumnsTest {
  private static final String OMIT = "unavailable.values=omit";
  private static final String MARKER = "'" + Table.MARKER + "'";
  private static final Table NOTES = Table.of("*id int32, title string, body string");

  private final Chain upper = Chain.of("ComputeColumns", "expressions=title = upper(title)", OMIT);

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void everyColumnThatHoldsTheMarkerIsLeftOutOfBothImages(boolean schemas) {
    byte[] bytes = Table.MARKER.getBytes(StandardCharsets.UTF_8);
    Table table =
        Table.of("*id int32, title string, scan bytes?, hex string, tags array(string), n int32")
            .schemas(schemas);
    String after =
        "{id: 1, title: %s, scan: '%s', hex: '%s', tags: [%1$s], n: 2}"
            .formatted(
                MARKER, Base64.getEncoder().encodeToString(bytes), HexFormat.of().formatHex(bytes));
    upper
        .apply(table.update("{id: 1, title: 't', scan: null, hex: '', tags: [], n: 1}", after))
        .isChange("u", "{id: 1, n: 1}", "{id: 1, n: 2}")
        .neverShows("title", "scan");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void soIsAResultThatCannotHoldIt(boolean schemas) {
    Chain.of("ComputeColumns", "expressions=size = length(body)", OMIT)
        .then("ValidateRows", "required=id")
        .apply(NOTES.schemas(schemas).update(null, "{id: 1, title: 't', body: " + MARKER + "}"))
        .hasRow("{id: 1, title: 't'}");
  }

  @Test
  void schemasAreSharedAndWhatMayBeOmittedIsAlwaysOptional() {
    String partial = "{id: 1, title: 't', body: " + MARKER + "}";
    Output first = upper.apply(NOTES.update(null, partial)).hasColumns("id", "title");
    upper
        .apply(NOTES.create("{id: 2, title: 't', body: 'b'}"))
        .hasType("body", "string?")
        .hasType("id", "int32");
    assertThat(upper.apply(NOTES.update(null, partial)).record().valueSchema())
        .isSameAs(first.record().valueSchema());
  }

  @Test
  void aTruncateHasTheSchemaOfTheOtherRecords() {
    Table table = Table.of("*code string, title string");
    assertThat(upper.apply(table.truncate()).rowSchema())
        .isEqualTo(upper.apply(table.create("{code: 'a', title: 't'}")).rowSchema());
  }

  @Test
  void aMarkerInBeforeDoesNotCostTheNewValue() {
    upper
        .apply(
            NOTES.update(
                "{id: 1, title: 't', body: " + MARKER + "}", "{id: 1, title: 't', body: 'new'}"))
        .has("{body: 'new'}");
  }

  @Test
  void aRowUnderANewKeyHasNoOldValueToKeep() {
    upper.fails(
        NOTES.withKeyHeader(
            NOTES.create("{id: 2, title: 't', body: " + MARKER + "}"), Table.OLD_KEY, "{id: 1}"),
        "'body'",
        "REPLICA IDENTITY FULL");
  }
}
