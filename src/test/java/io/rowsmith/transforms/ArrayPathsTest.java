package io.rowsmith.transforms;

import static io.rowsmith.transforms.Digest.hashed;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.apache.kafka.connect.source.SourceRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ArrayPathsTest {
  private static final Table TABLE =
      Table.of("*id int32, lines array(struct(sku string, n int32?)?)?, tags array(string)?");
  private static final String ROW =
      "{id: 1, lines: [{sku: 'a', n: 2}, null, {sku: 'b', n: null}], tags: ['x', 'y']}";

  private static Chain hash(String columns, String option) {
    return Chain.of("HashColumns", "algorithm=SHA-256", "columns=" + columns, option);
  }

  private static Chain hash(String columns) {
    return hash(columns, "on.error=fail");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void rulesConvertEveryItemOrOne(boolean schemas) {
    SourceRecord record = TABLE.schemas(schemas).create(ROW);
    Chain.of("CastColumns", "casts=lines[*].n:string")
        .apply(record)
        .has("{lines: [{sku: 'a', n: '2'}, null, {sku: 'b', n: null}]}");
    hash("lines[2].sku,tags[0],tags[1],tags[7]")
        .apply(record)
        .has(hashed("{lines: [{sku: 'a', n: 2}, null, {sku: #b#, n: null}], tags: [#x#, #y#]}"));
    hash("lines[*].sku", "target=lines[*].code")
        .apply(record)
        .has(
            hashed("{lines: [{sku: 'a', n: 2, code: #a#}, null, {sku: 'b', n: null, code: #b#}]}"));
    hash("lines[*].sku", "target=code").fails(record, "lines[*].sku", "one value");
    Chain.of("FlattenJson", "columns=lines[*]").fails(record, "lies in an array");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void expressionsReadAndWriteItems(boolean schemas) {
    SourceRecord record = TABLE.schemas(schemas).create(ROW);
    Chain.of(
            "ComputeColumns", "expressions=a = lines[0].n + 1; b = tags[9]; lines[*].sku = tags[1]")
        .apply(record)
        .has("{a: 3, b: null, lines: [{sku: 'y', n: 2}, null, {sku: 'y', n: null}]}");
    Chain.of("FilterRows", "where=lines[2].sku = 'b'").apply(record).isUntouched();
    Chain.of("FilterRows", "where=tags[0] = 'y'").apply(record).isDropped();
    Chain.of("ValidateRows", "required=tags[*]").apply(record).isUntouched();
    Chain.of("ValidateRows", "required=lines[*].n").fails(record, "lines[*].n", "null");
    Chain.of(
            "MapColumns",
            Chain.json(
                "mappings",
                "[{source: 'id', target: 'id'}, {source: 'lines[0].n', target: 'n', type: 'hash', args: {algorithm: 'SHA-256'}}]"))
        .apply(record)
        .hasRow(hashed("{id: 1, n: #2#}"));
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aLaterRuleCountsTheItemsThatAreLeft(boolean schemas) {
    List<List<String>> steps =
        List.of(
            List.of("DropColumns", "columns=tags[0],lines[0],lines[1]"),
            List.of("ComputeColumns", "expressions=first = lines[0].sku"),
            List.of("HashColumns", "algorithm=SHA-256", "columns=tags[0]"),
            List.of("DropColumns", "columns=lines[*]"),
            List.of("DropColumns", "columns=lines[*].n"));
    for (Chain chain : List.of(Chain.of(steps), Chain.pipeline(steps))) {
      chain
          .apply(TABLE.schemas(schemas).create(ROW))
          .hasRow(hashed("{id: 1, lines: [], tags: [#y#], first: 'b'}"));
    }
  }

  @Test
  void theItemsOfAnArrayShareOneSchema() {
    SourceRecord record = TABLE.create(ROW);
    hash("lines[0].n").fails(record, "lines[0].n", "share one schema");
    Chain.of("RenameColumns", "renames=lines[0].n:m").fails(record, "share one schema");
    Chain.of("RenameColumns", "renames=tags[*]:m").fails(record, "has no name");
    Chain.of("DropColumns", "columns=lines[0].sku")
        .apply(record)
        .has("{lines: [{sku: null, n: 2}, null, {sku: 'b', n: null}]}");
    hash("tags[*]").then("HashColumns", "secret=s", "columns=tags[*]").fails(record, "twice");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aHidingPathThatCannotGoOnIsNeverAMiss(boolean schemas) {
    SourceRecord record = TABLE.schemas(schemas).create(ROW);
    for (String missing : List.of("missing.column=fail", "missing.column=ignore")) {
      for (String path :
          List.of("lines.sku", "lines.*.sku", "*.sku", "lines[].sku", "lines[-1].sku")) {
        hash(path, missing).fails(record, "lines[*]");
      }
      hash("id[*]", missing).fails(record, "not an array");
      hash("tags[*].x", missing).fails(record, "not an object");
      hash("Lines[*].sku", missing).fails(record, "lines");
      hash("lines[*].SKU", missing).fails(record, "lines[*].sku");
      hash("lines[*].S*", missing).fails(record, "lines[*].sku");
    }
    hash("*.sku,*[*].sku").apply(record).neverShows("\"a\"").has("{tags: ['x', 'y']}");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aColumnThatHasSuchANameWins(boolean schemas) {
    SourceRecord record =
        Table.of("t[0] string, t[1] string, t array(string)")
            .schemas(schemas)
            .plain("{'t[0]': 'a', 't[1]': 'b', t: ['c']}");
    hash("t[0]").apply(record).hasRow(hashed("{'t[0]': #a#, 't[1]': 'b', t: ['c']}"));
    hash("t[*]").apply(record).hasRow(hashed("{'t[0]': #a#, 't[1]': #b#, t: [#c#]}"));
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void anUnavailableArrayHasNoItems(boolean schemas) {
    String row = "{id: 1, lines: null, tags: ['" + Table.MARKER + "']}";
    SourceRecord record = TABLE.schemas(schemas).update(null, row);
    hash("tags[*]").fails(record, "tags", "unavailable.values");
    hash("tags[*]", "unavailable.values=keep").apply(record).hasRow(row);
    hash("tags[*]", "unavailable.values=omit").apply(record).hasRow("{id: 1, lines: null}");
    Chain.of("FilterRows", "where=tags[1] is null").fails(record, "tags[1]");
  }

  @Test
  void aDeeperColumnIsNamedByItsPath() {
    SourceRecord canal = TABLE.schemas(false).plain("{id: 1, data: [{email: 'a'}]}");
    hash("email").fails(canal, "'data[*].email'");
    hash("data[*].email").apply(canal).has(hashed("{data: [{email: #a#}]}"));
    hash("data[*].email")
        .fails(TABLE.schemas(false).plain("{data: [{u: {email: 'a'}}]}"), "'data[*].u.email'");
  }

  @Test
  void aKeyOfTextMustNotShowAHiddenItem() {
    hash("tags[*]").fails(Table.rekeyed(TABLE.create(ROW), null, "y"), "key.column");
  }

  @Test
  void tooManyItemsAreABadValue() {
    SourceRecord record =
        new SourceRecord(null, null, "t", null, Map.of("tags", Collections.nCopies(1_000_001, 1)));
    assertThat(hash("tags[*]", "on.error=null").transforms().get(0).apply(record).value())
        .isEqualTo(Collections.singletonMap("tags", null));
  }
}
