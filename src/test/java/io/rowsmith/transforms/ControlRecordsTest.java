package io.rowsmith.transforms;

import static org.assertj.core.api.Assertions.assertThat;

import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaAndValue;
import org.apache.kafka.connect.data.SchemaBuilder;
import org.apache.kafka.connect.source.SourceRecord;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Debezium's own records pass every rule, and rows that look like them do not. */
class ControlRecordsTest {
  private static final String WATERMARK = "0b0e7c52-6f0c-4d5e-9d0a-3c1f6f7a8b90-open";
  private static final Schema NOTIFICATION =
      SchemaBuilder.struct()
          .name("io.debezium.connector.common.Notification")
          .field("id", Schema.STRING_SCHEMA)
          .field("type", Schema.STRING_SCHEMA)
          .field("aggregate_type", Schema.STRING_SCHEMA)
          .field("additional_data", Table.schema("map(string)?"))
          .field("timestamp", Schema.INT64_SCHEMA)
          .build();

  private final Chain strict =
      Chain.of("HashColumns", "columns=id,ssn,ts_ms", "algorithm=SHA-256")
          .then("FilterRows", "where=1 = 2")
          .then("Pipeline", "pipeline=unlisted.tables: fail");

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void controlRecordsPassUntouched(boolean schemas) {
    assertThat(Wire.captured("control", schemas))
        .hasSize(5)
        .allSatisfy(record -> strict.apply(record).isUntouched());
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aNotificationLosesTheKeysOfRowsOnlyWhereSomethingIsHidden(boolean schemas) {
    SchemaAndValue value =
        Wire.read(
            schemas ? NOTIFICATION : null,
            Wire.json(
                "{id: '7', type: 'IN_PROGRESS', aggregate_type: 'Incremental Snapshot', timestamp: 5,"
                    + " additional_data: {maximum_key: 'z@x', last_processed_key: 'a@x', total_rows: '2'}}"));
    SourceRecord record = new SourceRecord(null, null, "notices", value.schema(), value.value());
    strict.apply(record).has("{id: '7', additional_data: {total_rows: '2'}}");
    Chain.of("DropColumns", "columns=email", "tables=people").apply(record).neverShows("@x");
    Chain.of("RenameColumns", "renames=id:n").apply(record).isUntouched();
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void signalRowsPassUntouched(boolean schemas) {
    Table signals = Table.of("*id string, type string, data string?").schemas(schemas);
    strict.apply(signals.create("{id: 'a', type: 'execute-snapshot', data: '{}'}")).isUntouched();
    strict.apply(signals.delete("{id: '" + WATERMARK + "', type: '', data: null}")).isUntouched();
    strict.apply(signals.tombstone("{id: '" + WATERMARK + "'}")).isUntouched();
    strict
        .apply(signals.on("db.public.debezium_signal").create("{id: 'a', type: 'log', data: 'x'}"))
        .isUntouched();
    Chain.of("DropColumns", "columns=data")
        .apply(signals.create("{id: 'a', type: 'log', data: 'private'}"))
        .neverShows("private");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aRowWithTheFieldsOfAControlRecordIsARow(boolean schemas) {
    Chain.of("DropColumns", "columns=ddl")
        .apply(
            Table.of("source string, databaseName string, ddl string")
                .schemas(schemas)
                .plain("{source: 'app', databaseName: 'd', ddl: 'private'}"))
        .neverShows("private");
    Chain.of("DropColumns", "columns=id")
        .apply(
            Table.of("status string, id string, event_count int32, data_collections string")
                .schemas(schemas)
                .plain("{status: 'END', id: 'private', event_count: 1, data_collections: ''}"))
        .neverShows("private");
    Chain.of("DropColumns", "columns=message")
        .apply(
            Table.of("op string, source struct(app string), message string")
                .schemas(schemas)
                .plain("{op: 'm', source: {app: 'a'}, message: 'private'}"))
        .neverShows("private");
  }
}
