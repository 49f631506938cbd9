package io.rowsmith.dev.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.JsonNode;
import com.google.crypto.tink.Aead;
import com.google.crypto.tink.Configuration;
import com.google.crypto.tink.DeterministicAead;
import com.google.crypto.tink.InsecureSecretKeyAccess;
import com.google.crypto.tink.TinkJsonProtoKeysetFormat;
import com.google.crypto.tink.aead.AeadConfig2026;
import com.google.crypto.tink.daead.DeterministicAeadConfig2026;
import io.rowsmith.step.encryption.Keyset;
import io.rowsmith.type.Json;
import java.io.IOException;
import java.io.StringWriter;
import java.math.BigDecimal;
import java.security.GeneralSecurityException;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Base64;
import java.util.Date;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.apache.kafka.connect.data.Field;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.source.SourceRecord;

/** Every transform but RunPython, beside plain Java for one schema or Kafka's nearest transform. */
final class TransformJobs {
  private static final String SECRET = "only for the benchmark";
  private static final Map<String, String> LABELS = Map.of("y", "Yes", "n", "No");
  private static final byte[] NO_DATA = {};

  private TransformJobs() {}

  static List<Job> all() throws GeneralSecurityException {
    Mac mac = Mac.getInstance("HmacSHA256");
    mac.init(new SecretKeySpec(SECRET.getBytes(UTF_8), "HmacSHA256"));
    String siv = Keyset.create(true).reveal();
    String gcm = Keyset.create(false).reveal();
    DeterministicAead sealing =
        primitive(siv, DeterministicAeadConfig2026.get(), DeterministicAead.class);
    Aead random = primitive(gcm, AeadConfig2026.get(), Aead.class);
    Job encrypt =
        Job.of(
            "EncryptColumns, AES-SIV",
            Input.TEXT,
            Job.changing(
                (String v) ->
                    Base64.getEncoder()
                        .encodeToString(
                            sealing.encryptDeterministically(v.getBytes(UTF_8), NO_DATA))),
            "EncryptColumns",
            "columns",
            "v",
            "keyset",
            siv);
    return List.of(
        alone(
            "CastColumns",
            Input.DECIMAL,
            Job.changing(BigDecimal::toPlainString),
            "casts",
            "v:string"),
        alone("CleanseText", Input.TEXT, Job.changing(String::strip), "columns", "v"),
        alone(
            "ConvertDate",
            Input.TIMESTAMP,
            Job.changing((Date v) -> LocalDate.ofInstant(v.toInstant(), ZoneOffset.UTC).toString()),
            "columns",
            "v",
            "to",
            "%Y-%m-%d"),
        alone(
            "ToBoolean",
            Input.CODE,
            Job.changing("y"::equalsIgnoreCase),
            "columns",
            "v",
            "truthy",
            "[\"y\"]",
            "falsy",
            "[\"n\"]"),
        alone(
            "MapValues",
            Input.CODE,
            Job.changing(LABELS::get),
            "columns",
            "v",
            "mapping",
            Json.write(LABELS)),
        alone(
            "HashColumns",
            Input.TEXT,
            Job.changing((String v) -> HexFormat.of().formatHex(mac.doFinal(v.getBytes(UTF_8)))),
            "columns",
            "v",
            "secret",
            SECRET),
        encrypt,
        Job.of(
                "EncryptColumns, AES-GCM",
                Input.TEXT,
                Job.changing(
                    (String v) ->
                        Base64.getEncoder()
                            .encodeToString(random.encrypt(v.getBytes(UTF_8), NO_DATA))),
                "EncryptColumns",
                "columns",
                "v",
                "keyset",
                gcm)
            .unrepeatable(),
        alone(
            "DecryptColumns",
            resultsOf(encrypt),
            Job.changing(
                (String v) ->
                    new String(
                        sealing.decryptDeterministically(Base64.getDecoder().decode(v), NO_DATA),
                        UTF_8)),
            "columns",
            "v",
            "keyset",
            siv),
        alone(
            "FilterRows",
            Input.CODE,
            (input, output) -> record -> v(record).equals("y") ? record : null,
            "where",
            "v = 'y'"),
        alone(
            "ValidateRows",
            Input.DECIMAL,
            (input, output) -> record -> ((BigDecimal) v(record)).signum() >= 0 ? record : null,
            "check",
            "v >= 0"),
        alone("DropColumns", Input.ROWS, TransformJobs::byName, "columns", "c1*"),
        alone(
            "MapColumns",
            Input.TEXT,
            Job.changing(v -> v),
            "mappings",
            "[{\"source\": \"id\", \"target\": \"n\"}, {\"source\": \"v\", \"target\": \"note\"}]"),
        alone(
            "SetSchema",
            Input.DAY,
            Job.changing((String v) -> new Date(LocalDate.parse(v).toEpochDay() * 86_400_000L)),
            "schema",
            "id:int32,v:date",
            "unlisted.columns",
            "drop"),
        Job.of(
            "FlattenJson, inferred",
            Input.DOCUMENT,
            TransformJobs::flatten,
            "FlattenJson",
            "columns",
            "v"),
        Job.of(
            "FlattenJson, with `keys`",
            Input.DOCUMENT,
            TransformJobs::flatten,
            "FlattenJson",
            "columns",
            "v",
            "keys",
            "k0:string,k1:int64,k2:float64"),
        Job.of(
            "DropColumns in an array",
            Input.LINES,
            TransformJobs::withoutNotes,
            "DropColumns",
            "columns",
            "v[*].note"),
        Job.of(
                "HashColumns in JSON text (a copy by Jackson)",
                Input.DOCUMENT,
                Job.changing(TransformJobs::copyJson),
                "HashColumns",
                "columns",
                "v.k4",
                "secret",
                SECRET)
            .unrepeatable());
  }

  private static Job alone(String type, Input input, Job.Rival rival, String... options) {
    return Job.of(type, input, rival, type, options);
  }

  private static Object v(SourceRecord record) {
    return ((Struct) record.value()).get("v");
  }

  private static Input resultsOf(Job job) {
    UnaryOperator<SourceRecord> transform = job.transform();
    return new Input(
        Stream.of(job.input().small()).map(transform).toArray(SourceRecord[]::new),
        Stream.of(job.input().large()).map(transform).toArray(SourceRecord[]::new));
  }

  private static <P> P primitive(String keyset, Configuration algorithms, Class<P> kind)
      throws GeneralSecurityException {
    return TinkJsonProtoKeysetFormat.parseKeyset(keyset, algorithms, InsecureSecretKeyAccess.get())
        .getPrimitive(algorithms, kind);
  }

  /** Copies the fields that the output has. */
  private static UnaryOperator<SourceRecord> byName(SourceRecord input, SourceRecord output) {
    UnaryOperator<Struct> copy = copier(input.valueSchema(), output.valueSchema());
    return record -> Job.withValue(record, copy.apply((Struct) record.value()));
  }

  static UnaryOperator<Struct> copier(Schema input, Schema output) {
    Field[] to =
        output.fields().stream()
            .filter(field -> input.field(field.name()) != null)
            .toArray(Field[]::new);
    Field[] from = Stream.of(to).map(field -> input.field(field.name())).toArray(Field[]::new);
    return row -> {
      Struct copy = new Struct(output);
      for (int i = 0; i < to.length; i++) {
        copy.put(to[i], row.get(from[i]));
      }
      return copy;
    };
  }

  private static UnaryOperator<SourceRecord> withoutNotes(SourceRecord input, SourceRecord output) {
    UnaryOperator<Struct> copy =
        copier(Input.LINE, output.valueSchema().field("v").schema().valueSchema());
    return Job.changing((List<Struct> lines) -> lines.stream().map(copy).toList())
        .prepare(input, output);
  }

  private static UnaryOperator<SourceRecord> flatten(SourceRecord input, SourceRecord output) {
    List<Field> fields = output.valueSchema().fields();
    List<String> keys = fields.stream().map(field -> field.name().substring(2)).toList();
    return record -> {
      JsonNode object =
          (JsonNode)
              Job.call((String text) -> FunctionJobs.JACKSON.readTree(text), (String) v(record));
      Struct row =
          new Struct(output.valueSchema()).put(fields.get(0), ((Struct) record.value()).get("id"));
      for (int i = 1; i < fields.size(); i++) {
        JsonNode value = object.get(keys.get(i));
        row.put(
            fields.get(i),
            switch (fields.get(i).schema().type()) {
              case INT64 -> (Object) value.asLong();
              case FLOAT64 -> value.asDouble();
              case BOOLEAN -> value.asBoolean();
              default -> value.asText();
            });
      }
      return Job.withValue(record, row);
    };
  }

  private static String copyJson(String json) throws IOException {
    StringWriter text = new StringWriter();
    try (JsonParser parser = FunctionJobs.JACKSON.createParser(json);
        JsonGenerator out = FunctionJobs.JACKSON.createGenerator(text)) {
      parser.nextToken();
      out.copyCurrentStructure(parser);
    }
    return text.toString();
  }
}
