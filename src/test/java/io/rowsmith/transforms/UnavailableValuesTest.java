package io.rowsmith.transforms;

import static io.rowsmith.transforms.Digest.hashed;
import static io.rowsmith.transforms.Table.MARKER;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import org.apache.kafka.connect.source.SourceRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Debezium's marker for a large value that did not change is never data. */
class UnavailableValuesTest {
  private static final String CURE = "REPLICA IDENTITY FULL";

  private static final String KEEP = "unavailable.values=keep";

  private static SourceRecord update(boolean schemas) {
    return Wire.captured("attachments", schemas).get(0);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aTextResultOfMarkersAloneIsTheMarker(boolean schemas) {
    Chain.of("HashColumns", "columns=body,doc,blob,ints,tags", "algorithm=SHA-256", KEEP)
        .apply(update(schemas))
        .has("{body: 'M', doc: 'M', blob: 'M', ints: 'M', tags: 'M'}".replace("M", MARKER));
    Chain.of("ComputeColumns", "expressions=both = upper(body) || doc", KEEP)
        .apply(update(schemas))
        .has("{both: '" + MARKER + "'}");
  }

  @Test
  void aBytesResultIsTheMarkerAsBytes() {
    Output output =
        Chain.of("ComputeColumns", "expressions=raw = from_hex(body)", KEEP).apply(update(true));
    output.has("{raw: " + output.row().get("blob") + "}");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      ComputeColumns | expressions=size = length(body)
      ComputeColumns | expressions=mixed = concat(body, line)
      ComputeColumns | expressions=size = array_length(ints)
      ComputeColumns | expressions=size = try(array_length(tags))
      FilterRows | where=body = 'x'
      FilterRows | event.where=blob is null
      ValidateRows | check=length(doc) > 0
      """)
  void anyOtherUseIsAnErrorThatIsNeverNulled(String transform, String option) {
    Chain.of(transform, option, "on.error=null", KEEP).fails(update(true), CURE);
    Chain.of(transform, option, "on.error=null", KEEP).fails(update(false), CURE);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void flattenedTextIsTheMarkerAndOtherTypesAnError(boolean schemas) {
    Chain.of("FlattenJson", "columns=doc", "keys=plan:string", KEEP)
        .apply(update(schemas))
        .has("{'doc.plan': '" + MARKER + "'}");
    Chain.of("FlattenJson", "columns=doc", "keys=seats:int32", KEEP).fails(update(schemas), CURE);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void anEntryOfAnUnavailableMapIsUnavailable(boolean schemas) {
    String map = "{M: 'M'}".replace("M", MARKER);
    SourceRecord record =
        Table.of("*id int32, attrs map(string?)")
            .schemas(schemas)
            .update(null, "{id: 1, attrs: " + map + "}");
    String ignore = "missing.column=ignore";
    Chain.of("FilterRows", "where=attrs.color = 'red'", ignore).fails(record, CURE);
    Chain.of("ComputeColumns", "expressions=color = upper(attrs.color)", ignore, KEEP)
        .apply(record)
        .has("{color: '" + MARKER + "'}");
    Chain.of("DropColumns", "keep=id,attrs.color", ignore)
        .then("HashColumns", "columns=attrs.*", "algorithm=SHA-256")
        .apply(record)
        .has("{attrs: " + map + "}");
    Chain.of("HashColumns", "columns=attrs.color", "algorithm=SHA-256")
        .apply(record)
        .has("{attrs: " + map + "}");
  }

  @Test
  void theMarkerCountsAsAValueThatIsThere() {
    Chain.of("ValidateRows", "required=body,blob,ints").apply(update(true)).isUntouched();
  }

  @ParameterizedTest
  @ValueSource(strings = {"same", "hex:73616d65"})
  void thePlaceholderIsAnOption(String placeholder) {
    Chain.of(
            "HashColumns",
            "columns=a,b",
            "algorithm=SHA-256",
            "unavailable.value.placeholder=" + placeholder,
            KEEP)
        .apply(Table.of("a string, b string").plain("{a: 'same', b: '" + MARKER + "'}"))
        .hasRow(hashed("{a: 'same', b: #" + MARKER + "#}"));
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void byDefaultAResultThatWouldBeTheMarkerIsAnError(boolean schemas) {
    for (Chain chain :
        List.of(
            Chain.of("ComputeColumns", "expressions=up = upper(body)", "on.error=null"),
            Chain.of("CleanseText", "columns=body", "rules=trim"),
            Chain.of("FlattenJson", "columns=doc"))) {
      chain.fails(update(schemas), CURE, "unavailable.values=omit", KEEP);
    }
    Chain.of("ComputeColumns", "expressions=size = length(body)")
        .fails(update(schemas), CURE, "unavailable.values=omit")
        .hasMessageNotContaining(KEEP);
  }

  @Test
  void theMarkerInABeforeImageFailsNothing() {
    Chain.of("ComputeColumns", "expressions=up = upper(body)")
        .apply(
            Table.of("*id int32, body string")
                .update("{id: 1, body: '" + MARKER + "'}", "{id: 1, body: 'a'}"))
        .has("{up: 'A'}");
  }

  @Test
  void theMarkerIsKnownInEveryBinaryHandlingMode() {
    byte[] bytes = "??>unchanged>".getBytes(UTF_8);
    Chain chain =
        Chain.of("CastColumns", "casts=*:string", "unavailable.value.placeholder=??>unchanged>");
    for (String text :
        List.of(
            Base64.getEncoder().encodeToString(bytes),
            Base64.getUrlEncoder().encodeToString(bytes),
            HexFormat.of().formatHex(bytes))) {
      chain.fails(Table.of("a string").plain("{a: '" + text + "'}"), CURE);
      chain.fails(Table.of("a array(string)").plain("{a: ['" + text + "']}"), CURE);
    }
    chain.fails(
        Table.of("a array(bytes)")
            .plain("{a: ['" + Base64.getEncoder().encodeToString(bytes) + "']}"),
        CURE);
  }

  @Test
  void aFieldOfAStructCannotBeOmitted() {
    Chain.of("ComputeColumns", "expressions=home.note = upper(body)", "unavailable.values=omit")
        .fails(
            Table.of("body string, home struct(note string)")
                .plain("{body: '" + MARKER + "', home: {note: 'a'}}"),
            CURE)
        .hasMessageNotContaining("=omit");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void omitLeavesOutAResultOfAnyType(boolean schemas) {
    String omit = "unavailable.values=omit";
    Table table = Table.of("*id int32, body string, doc Json").schemas(schemas);
    SourceRecord update = table.update(null, "{id: 1, body: 'M', doc: 'M'}".replace("M", MARKER));
    Chain chain =
        Chain.of(
            "ComputeColumns",
            "expressions=size = length(body); long = size > 9; body = cast(body as date)",
            omit);
    chain.apply(update).hasRow("{id: 1}");
    chain
        .apply(table.update(null, "{id: 1, body: '2026-01-15', doc: '{}'}"))
        .has("{size: 10, long: true}");
    Chain.of("FlattenJson", "columns=doc", "keys=plan:string,seats:int32", omit)
        .apply(update)
        .hasRow("{id: 1}");
    Chain.of("FlattenJson", "columns=doc", omit).apply(update).hasRow("{id: 1}");
    Chain.of("ToBoolean", "columns=body", "truthy=[\"y\"]", "null.value=false", omit)
        .apply(update)
        .hasRow("{id: 1}");
    Chain.of("ComputeColumns", "expressions=size = length(body); sum = size + id", omit)
        .fails(update, CURE);
  }
}
