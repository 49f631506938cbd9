package io.rowsmith.transforms;

import static io.rowsmith.transforms.Digest.hashed;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MapColumnsTest {
  private static final Table TABLE =
      Table.of("*id int32, a string, b string, home struct(zip string)?, __op string");
  private static final String ROW = "{id: 1, a: 'y', b: '01/15/2026', home: {zip: 'z'}, __op: 'c'}";

  private static Chain map(String entries, String unmapped) {
    return Chain.of(
        "MapColumns", Chain.json("mappings", "[" + entries + "]"), "unmapped=" + unmapped);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void everyEntryReadsTheInputRow(boolean schemas) {
    map(
            """
        {source: 'id', target: 'pk', type: 'cast', args: {type: 'string'}},
        {source: 'id', target: 'digest', type: 'hash', args: {algorithm: 'SHA-256'}},
        {source: 'a', target: 'b', type: 'boolean', args: {truthy: ['y']}},
        {source: 'b', target: 'a', type: 'date', args: {from: 'MM/DD/YYYY'}},
        {source: 'a', target: 'word', type: 'value-mapping', args: {mapping: {y: 'Yes'}}},
        {source: 'home.zip', target: 'zip'},
        {target: 'both', type: 'expression', args: {expression: 'a || id'}}
        """,
            "drop")
        .apply(TABLE.schemas(schemas).create(ROW))
        .hasKey("{pk: '1'}")
        .hasRow(
            hashed(
                "{pk: '1', digest: #1#, b: true, a: '2026-01-15', word: 'Yes', zip: 'z', both: 'y1'}"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"a || id", "both = a || id"})
  void expressionsMayBeBareOrAssignTheTarget(String expressions) {
    map(
            "{source: 'id'}, {target: 'both', type: 'expression', args: {expressions: '"
                + expressions
                + "'}}",
            "drop")
        .apply(TABLE.create(ROW))
        .hasRow("{id: 1, both: 'y1'}");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void unmappedColumnsStayOnRequestButSourcesDoNot(boolean schemas) {
    Table table = TABLE.schemas(schemas);
    map(
            "{source: 'a', target: 'c', type: 'hash', args: {algorithm: 'SHA-256'}}, {source: 'home.zip', target: 'zip', type: 'hash', args: {algorithm: 'SHA-256'}}",
            "keep")
        .apply(table.create(ROW))
        .hasRow(hashed("{id: 1, b: '01/15/2026', home: {}, __op: 'c', c: #y#, zip: #z#}"));
    map("{source: 'a', target: 'b'}", "keep").fails(table.create(ROW), "'a' and 'b'");
  }

  @Test
  void aKeyColumnNeedsAnEntryThatKeepsKeysApart() {
    map("{source: 'a'}", "drop").fails(TABLE.tombstone(ROW), "'id'", "no entry");
    String flag = "{source: 'id', target: 'flag', type: 'boolean', args: {truthy: ['1']}}";
    map(flag, "drop").fails(TABLE.create(ROW), "key.changes=allow");
    map("{source: 'id'}, " + flag, "drop")
        .apply(TABLE.create(ROW))
        .hasKey("{id: 1}")
        .has("{flag: true}");
  }

  @Test
  void aFieldOfAnOptionalStructIsOptional() {
    map("{source: 'id'}, {source: 'home.zip', target: 'zip'}", "drop")
        .apply(TABLE.create(ROW.replace("{zip: 'z'}", "null")))
        .hasType("zip", "string?")
        .has("{zip: null}");
  }

  @Test
  void aFileFindsItsNeighbours(@TempDir Path folder) throws IOException {
    Files.writeString(folder.resolve("codes.csv"), "y,Yes\n");
    Path file =
        Files.writeString(
            folder.resolve("map.yaml"),
            "- {source: a, type: value-mapping, args: {mapping.file: codes.csv}}");
    Chain.of("MapColumns", "mappings.file=" + file, "unmapped=keep")
        .apply(TABLE.create(ROW))
        .has("{a: 'Yes'}");
  }
}
