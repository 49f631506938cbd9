package io.rowsmith.dev.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.crypto.tink.Aead;
import com.google.crypto.tink.Configuration;
import com.google.crypto.tink.DeterministicAead;
import com.google.crypto.tink.InsecureSecretKeyAccess;
import com.google.crypto.tink.KeysetHandle;
import com.google.crypto.tink.TinkJsonProtoKeysetFormat;
import com.google.crypto.tink.aead.AeadConfig2026;
import com.google.crypto.tink.daead.DeterministicAeadConfig2026;
import io.rowsmith.step.encryption.Keyset;
import io.rowsmith.transforms.EncryptColumns;
import java.security.GeneralSecurityException;
import java.util.Base64;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.apache.kafka.connect.data.Field;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaBuilder;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.source.SourceRecord;

/** Rows of ten email addresses that are all encrypted, so that little else is in the time. */
final class EncryptionWorkloads {
  private static final int COLUMNS = 10;
  private static final byte[] NO_DATA = {};

  private interface Encryption {
    byte[] apply(byte[] plaintext, byte[] associatedData) throws GeneralSecurityException;
  }

  private EncryptionWorkloads() {}

  static Workloads.Workload of(boolean deterministic, boolean ours) {
    String keyset = Keyset.create(deterministic).reveal();
    EncryptColumns<SourceRecord> transform = new EncryptColumns<>();
    transform.configure(Map.of("columns", "*", "keyset", keyset));
    return new Workloads.Workload(rows(), ours ? transform::apply : direct(keyset, deterministic));
  }

  private static SourceRecord[] rows() {
    SchemaBuilder builder = SchemaBuilder.struct();
    for (int column = 0; column < COLUMNS; column++) {
      builder.field("c" + column, Schema.STRING_SCHEMA);
    }
    Schema schema = builder.build();
    SourceRecord[] records = new SourceRecord[Rows.COUNT];
    for (int i = 0; i < records.length; i++) {
      Struct row = new Struct(schema);
      for (Field field : schema.fields()) {
        row.put(field, "customer" + i + "." + field.name() + "@example.com");
      }
      records[i] = new SourceRecord(null, null, "people", schema, row);
    }
    return records;
  }

  /** Only what any caller of Tink needs to get from text to text. It builds no record. */
  private static UnaryOperator<SourceRecord> direct(String keyset, boolean deterministic) {
    String[] results = new String[COLUMNS];
    Encryption tink = primitive(keyset, deterministic);
    return record -> {
      try {
        for (Field field : record.valueSchema().fields()) {
          byte[] plaintext = ((String) ((Struct) record.value()).get(field)).getBytes(UTF_8);
          results[field.index()] =
              Base64.getEncoder().encodeToString(tink.apply(plaintext, NO_DATA));
        }
        return record;
      } catch (GeneralSecurityException e) {
        throw new IllegalStateException(e);
      }
    };
  }

  private static Encryption primitive(String keyset, boolean deterministic) {
    Configuration algorithms =
        deterministic ? DeterministicAeadConfig2026.get() : AeadConfig2026.get();
    try {
      KeysetHandle keys =
          TinkJsonProtoKeysetFormat.parseKeyset(keyset, algorithms, InsecureSecretKeyAccess.get());
      return deterministic
          ? keys.getPrimitive(algorithms, DeterministicAead.class)::encryptDeterministically
          : keys.getPrimitive(algorithms, Aead.class)::encrypt;
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException(e);
    }
  }
}
