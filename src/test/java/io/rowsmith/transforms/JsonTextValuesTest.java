package io.rowsmith.transforms;

import static io.rowsmith.transforms.MongoCollection.text;
import static io.rowsmith.transforms.MongoDocumentsTest.hash;
import static org.assertj.core.api.Assertions.assertThat;

import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.source.SourceRecord;
import org.junit.jupiter.api.Test;

class JsonTextValuesTest {
  private final Chain hash = Chain.of("HashColumns", "columns=email", "algorithm=SHA-256");

  private static SourceRecord record(String value) {
    return new SourceRecord(null, null, "events", Schema.OPTIONAL_STRING_SCHEMA, text(value));
  }

  @Test
  void anObjectIsARowAndGoesOutAsText() {
    SourceRecord output = hash.apply(record(" {'n': 1e2,\n'email':'a'}\n")).record();
    assertThat(output.value()).isEqualTo(text(" {'n': 1e2,\n'email':'" + hash("a") + "'}\n"));
    assertThat(output.valueSchema()).isEqualTo(Schema.OPTIONAL_STRING_SCHEMA);
    hash.apply(record("{'n': 1}")).isUntouched();
    hash.apply(record(null)).isUntouched();
    Chain.of("FilterRows", "where=n > 1").apply(record("{'n': 1}")).isDropped();
    Chain.of("SetKey", "columns=n").apply(record("{'n': 1.5}")).hasKey("{n: 1.5}");
    Chain.of("SetSchema", "schema=n:decimal(4,2)").apply(record("{'n': 1.5}")).hasRow("{n: 1.50}");
  }

  @Test
  void aChangeEventInTextIsStillOne() {
    String event =
        "{'before': null, 'after': {'email': '%s', 'n': 1.50}, 'source': {'connector': 'mysql', 'query': %s}, 'op': 'c'}";
    String output =
        (String) hash.apply(record(event.formatted("a", "'insert a'"))).record().value();
    assertThat(output)
        .contains(text("'after': {'email': '" + hash("a") + "', 'n': 1.50}"))
        .doesNotContain("insert");
    hash.fails(record("{'schema': {}, 'payload': {'email': 'a'}}"), "schemas.enable=true");
  }

  @Test
  void otherTextNeverPassesARule() {
    hash.fails(record("some words"), "not a row");
    hash.fails(record("[{'email': 'a'}]"), "not a row");
    hash.fails(record("{'email': 'CANARY"), "not valid JSON").hasMessageNotContaining("CANARY");
    Chain.of("DropColumns", "columns=email", "tables=other")
        .apply(record("{'broken"))
        .isUntouched();
    SourceRecord rejected =
        Chain.of("DropColumns", "columns=email", "on.error=reject", "reject.topic=bad")
            .transforms()
            .get(0)
            .apply(record("{'email': 'CANARY"));
    assertThat(Wire.whole(rejected)).startsWith("bad").doesNotContain("CANARY");
  }
}
