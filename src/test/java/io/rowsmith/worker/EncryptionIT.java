package io.rowsmith.worker;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowsmith.dev.stack.Connector;
import io.rowsmith.dev.stack.Database;
import io.rowsmith.dev.stack.Stack;
import io.rowsmith.dev.stack.Worker;
import io.rowsmith.step.encryption.Keyset;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Values are readable in the source and in the warehouse, and nowhere in between. */
class EncryptionIT {
  private static final String ROWS = "select * from patients";
  private static final String PIPELINE =
      """
      tables:
        public.patients:
          columns:
            - {source: code, encrypt: true}
            - {source: born, encrypt: true}
            - {source: fee, encrypt: true}
            - {source: ward, encrypt: true}
      """;

  private final Worker worker = Stack.shared().sharedWorker();
  private final Database origin = Stack.shared().postgres().createDatabase("sealed");

  @Test
  void theWarehouseEqualsTheSourceAcrossARotation() {
    origin.execute(
        """
        create table patients (code text primary key, born date, fee numeric(12, 2), ward uuid, note text, scan bytea);
        alter table patients replica identity full;
        insert into patients values
          ('pr1vate-1', '1984-02-29', 918273645.50, '0b0e7c0e-0000-4000-8000-00000000abcd', 'pr1vate note', 'pr1vate'),
          ('pr1vate-2', null, null, null, null, null),
          ('pr1vate-3', '2001-01-01', 0, null, 'pr1vate Zoë', '\\x00ff');
        """);
    Keyset deterministic = Keyset.create(true);
    Keyset randomised = Keyset.create(false);
    String topic = origin.name() + ".public.patients";
    Connector source =
        Connector.source(origin)
            .with("slot.retry.delay.ms", "500")
            .withTransform(
                "keys", "Pipeline", "pipeline", PIPELINE, "keyset.secret", deterministic.reveal())
            .withTransform(
                "notes",
                "EncryptColumns",
                "columns",
                "note,scan",
                "keyset.secret",
                randomised.reveal());
    try (Replication replication =
        new Replication(
            worker,
            source,
            topic,
            sink ->
                sink.withTransform(
                        "keys",
                        "DecryptColumns",
                        "columns",
                        "code,born,fee,ward",
                        "keyset.secret",
                        deterministic.reveal())
                    .withTransform(
                        "notes",
                        "DecryptColumns",
                        "columns",
                        "note,scan",
                        "keyset.secret",
                        randomised.reveal()))) {
      replication.awaitRows(origin.query(ROWS));
      worker.client().awaitCommittedSnapshot(source);

      String rotatedKeys = deterministic.rotate().reveal();
      String rotatedNotes = randomised.rotate().reveal();
      for (Connector connector : List.of(replication.sink(), source)) {
        worker
            .client()
            .replace(
                connector
                    .with("transforms.keys.keyset.secret", rotatedKeys)
                    .with("transforms.notes.keyset.secret", rotatedNotes));
      }
      origin.execute(
          """
          update patients set fee = 1.25, note = 'pr1vate again' where code = 'pr1vate-1';
          update patients set code = 'pr1vate-4' where code = 'pr1vate-2';
          delete from patients where code = 'pr1vate-3';
          """);
      replication.awaitRows(origin.query(ROWS));

      assertThat(
              replication
                  .warehouse()
                  .query(
                      "select data_type from information_schema.columns where table_name = 'copy' order by ordinal_position"))
          .extracting(column -> column.get("data_type"))
          .containsExactly("text", "date", "numeric", "uuid", "text", "bytea");
      // The three rows and the changed key, and again the three whose keys were encrypted anew.
      assertThat(
              Stack.shared().topics().read(topic).stream()
                  .map(message -> message.keyPayload().get("code").asText())
                  .distinct())
          .hasSize(7);
      replication.assertNothingLeaked();
      assertThat(replication.messages().toString())
          .doesNotContain("00000000abcd", "cHIxdmF0ZQ", "\"born\":5172", "\"fee\":\"FWFWYsY=");
      assertThat(worker.log().lines()).filteredOn(line -> line.contains("primaryKeyId")).isEmpty();
    }
  }
}
