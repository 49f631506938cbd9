package io.rowsmith.transforms;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaBuilder;
import org.apache.kafka.connect.source.SourceRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SetKeyTest {
  private static final Table LINES = Table.of("*shop string, *code string, sku int32?");
  private static final String ROW = "{shop: 'a-b', code: 'c', sku: 7}";

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aKeyOfKeyColumnsReachesTombstonesAndHeaders(boolean schemas) {
    Table table = LINES.schemas(schemas);
    Chain text = Chain.of("SetKey", "columns=shop,code", "format=text");
    assertThat(text.apply(table.tombstone(ROW)).record().key()).isEqualTo("a\\-b-c");
    assertThat(text.apply(table.create("{shop: 'a', code: 'b-c'}")).record().key())
        .isEqualTo("a-b\\-c");
    text.apply(table.withKeyHeader(table.create(ROW), Table.OLD_KEY, "{shop: 'x', code: 'y'}"))
        .hasHeader(Table.OLD_KEY, "'x-y'");
    assertThat(text.apply(table.truncate()).record().key()).isNull();
    Chain.of("SetKey", "columns=code", "format=value", "key.changes=allow")
        .apply(table.tombstone(ROW))
        .hasKey("'c'");
  }

  @Test
  void differentValuesNeverGiveOneText() {
    Chain chain = Chain.of("SetKey", "columns=a,b", "format=text", "separator=::");
    List<String> values = List.of("", ":", "::", "\\", "\\:", ":\\", "x", "x:", ":x");
    Set<Object> keys = new HashSet<>();
    values.forEach(
        a ->
            values.forEach(
                b ->
                    keys.add(
                        chain
                            .apply(new SourceRecord(null, null, "t", null, Map.of("a", a, "b", b)))
                            .record()
                            .key())));
    assertThat(keys).hasSize(values.size() * values.size());
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aKeyThatCouldMergeRowsIsRefused(boolean schemas) {
    Table table = LINES.schemas(schemas);
    Chain.of("SetKey", "columns=code").fails(table.create(ROW), "shop", "key.changes=allow");
    Chain.of("SetKey", "columns=code").fails(table.tombstone(ROW), "shop", "key.changes=allow");
    Chain.of("SetKey", "columns=sku")
        .fails(Table.rekeyed(table.plain(ROW), Schema.STRING_SCHEMA, "k"), "key.changes=allow");
    Chain.of("SetKey", "columns=shop,code,sku", "before.images=full")
        .fails(table.create("{shop: 'a', code: 'c', sku: null}"), "sku", "NULL");
  }

  @ParameterizedTest
  @CsvSource({"true,true", "true,false", "false,true", "false,false"})
  void aKeyOfOtherColumnsNeedsWholeRows(boolean schemas, boolean onePass) {
    Table table = LINES.schemas(schemas);
    Chain.of("SetKey", "columns=sku", "key.changes=allow")
        .fails(table.create(ROW), "before.images");
    Chain chain =
        Chain.either(
            onePass,
            List.of("SetKey", "columns=sku", "key.changes=allow", "before.images=full"),
            List.of("RenameColumns", "renames=sku:item"));
    chain.apply(table.update(ROW, ROW)).hasKey("{item: 7}");
    chain.apply(table.delete(ROW)).hasKey("{item: 7}");
    chain.apply(table.tombstone(ROW)).isDropped();
    chain.apply(table.truncate()).hasKey("null");
    chain.fails(table.update(ROW, ROW.replace("7", "8")), "move");
  }

  @Test
  void aTableWithoutAKeyGetsOneWhoseSchemaNeverVaries() {
    SourceRecord keyed =
        Chain.of("SetKey", "columns=sku", "before.images=full")
            .apply(Table.of("sku int32? = 1, n int32").create("{sku: 4, n: 1}"))
            .hasKey("{sku: 4}")
            .record();
    assertThat(keyed.keySchema())
        .isEqualTo(SchemaBuilder.struct().name("db.Key").field("sku", Schema.INT32_SCHEMA).build());
  }

  @ParameterizedTest
  @CsvSource({"true,true", "true,false", "false,true", "false,false"})
  void aColumnOfATextKeyCannotBeHiddenAfterwards(boolean schemas, boolean onePass) {
    Table table = LINES.schemas(schemas);
    List<String> key = List.of("SetKey", "columns=shop,code", "format=text");
    Chain.either(
            onePass,
            key,
            List.of("RenameColumns", "renames=code:secret"),
            List.of("HashColumns", "columns=sec*", "algorithm=SHA-256"))
        .fails(table.create(ROW), "secret", "SetKey");
    Chain.either(onePass, key, List.of("DropColumns", "columns=code"))
        .fails(table.tombstone(ROW), "code", "SetKey");
    Chain.either(
            onePass,
            List.of("SetKey", "columns=code", "format=value", "key.changes=allow"),
            List.of("HashColumns", "columns=code", "algorithm=SHA-256", "key.column=code"))
        .apply(table.create(ROW))
        .hasKey("'" + Digest.sha256("c") + "'");
  }

  @Test
  void optionsThatCouldMergeKeysAreRefused() {
    Chain.refuses("SetKey", List.of("columns=a,b", "format=value"), "one column");
    Chain.refuses("SetKey", List.of("columns=a,b", "format=text", "separator="), "separator");
    Chain.refuses("SetKey", List.of("columns=a.id,b.id"), "twice");
  }

  @Test
  void aPlainKeyWithoutASchemaIsReplacedToo() {
    Chain.of("SetKey", "columns=sku", "format=value", "key.changes=allow")
        .apply(Table.rekeyed(LINES.schemas(false).plain(ROW), null, "old"))
        .hasKey("7");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void followsAFieldOfATextKeyThroughItsOwnRenameAndItsParents(boolean schemas) {
    Chain.of("SetKey", "columns=id,home.zip", "format=text", "before.images=full")
        .then("RenameColumns", "renames=home.zip:code,home:address")
        .then("HashColumns", "columns=address.code", "algorithm=SHA-256")
        .fails(
            Table.of("*id int32, home struct(zip string)")
                .schemas(schemas)
                .create("{id: 1, home: {zip: '0150'}}"),
            "the key is made from 'address.code'");
  }
}
