package io.rowsmith.transforms;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NestedTypesInRulesTest {
  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void standWhereverATypeIsWritten(boolean schemas) {
    Table table = Table.of("*id int32, spec Json").schemas(schemas);
    var record = table.plain("{id: 1, spec: '{\"box\": {\"W\": 3}}'}");
    String type = "struct<box:struct<W:int32,note:string>>";
    String box = "{W: 3, note: null}";
    Chain.of("CastColumns", "casts=spec:" + type + ",id:int64", "narrowing=exact")
        .apply(record)
        .has("{spec: {box: " + box + "}}");
    Chain.of(
            "ComputeColumns",
            "expressions=a = cast(spec as " + type + "); b = from_json(spec, '" + type + "')")
        .apply(record)
        .has("{a: {box: " + box + "}, b: {box: " + box + "}}");
    Chain.of("FlattenJson", "columns=spec", "delimiter=_", "keys=box:struct<W:int32,note:string>")
        .apply(record)
        .has("{spec_box: " + box + "}");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void selectColumnsByTheirKind(boolean schemas) {
    var record =
        Table.of("*id int32, home struct(zip string), tags array(string), scores array(int64)")
            .schemas(schemas)
            .plain("{id: 1, home: {zip: '0150'}, tags: ['a'], scores: [1]}");
    Chain.of("DropColumns", "columns=type(struct),type(array)").apply(record).hasRow("{id: 1}");
    Chain.of("DropColumns", "columns=type(array<string>),home")
        .apply(record)
        .hasRow("{id: 1, scores: [1]}");
  }
}
