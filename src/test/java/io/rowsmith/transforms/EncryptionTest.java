package io.rowsmith.transforms;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.crypto.tink.Aead;
import com.google.crypto.tink.DeterministicAead;
import com.google.crypto.tink.InsecureSecretKeyAccess;
import com.google.crypto.tink.KeysetHandle;
import com.google.crypto.tink.RegistryConfiguration;
import com.google.crypto.tink.TinkJsonProtoKeysetFormat;
import com.google.crypto.tink.aead.AeadConfig;
import com.google.crypto.tink.daead.DeterministicAeadConfig;
import io.rowsmith.step.encryption.Keyset;
import java.security.GeneralSecurityException;
import java.util.Base64;
import java.util.List;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.connect.source.SourceRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class EncryptionTest {
  private static final Keyset SIV = Keyset.create(true);
  private static final Keyset GCM = Keyset.create(false);
  private static final Table PEOPLE = Table.of("*id int32, email string?");
  private static final String ROW = "{id: 7, email: 'pr1vate'}";

  private static String option(Keyset keyset) {
    return "keyset=" + keyset.reveal();
  }

  private static String token(String text) {
    return SIV.encrypt(text.getBytes(UTF_8), new byte[0]);
  }

  private static KeysetHandle inTink(Keyset keyset) throws GeneralSecurityException {
    AeadConfig.register();
    DeterministicAeadConfig.register();
    return TinkJsonProtoKeysetFormat.parseKeyset(keyset.reveal(), InsecureSecretKeyAccess.get());
  }

  private static byte[] ciphertext(Keyset keyset) {
    Chain chain =
        Chain.of("EncryptColumns", "columns=price", "associated.data=shop", option(keyset));
    Output output = chain.apply(Table.of("price decimal(2)").plain("{price: 12.50}"));
    return Base64.getDecoder().decode(output.row().get("price").asText());
  }

  @Test
  void tinkItselfReadsTheCanonicalText() throws GeneralSecurityException {
    byte[] data = "shop".getBytes(UTF_8);
    assertThat(
            inTink(SIV)
                .getPrimitive(RegistryConfiguration.get(), DeterministicAead.class)
                .decryptDeterministically(ciphertext(SIV), data))
        .asString(UTF_8)
        .isEqualTo("12.50");
    assertThat(
            inTink(GCM)
                .getPrimitive(RegistryConfiguration.get(), Aead.class)
                .decrypt(ciphertext(GCM), data))
        .asString(UTF_8)
        .isEqualTo("12.50");
    assertThat(ciphertext(SIV)).isEqualTo(ciphertext(SIV));
    assertThat(ciphertext(GCM)).isNotEqualTo(ciphertext(GCM));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          int8           | -128
          int64?         | null
          float32        | 1.1
          float64        | 1e-300
          decimal(3)     | -0.500
          boolean        | false
          string         | 'Zoë 🚗 �'
          string         | ''
          bytes          | 'AP8='
          Bits(9)        | 'AAE='
          array(date?)   | [20468, null]
          map(decimal(2)) | {a: 1.50}
          struct(n int32) | {n: 1}
          Json           | '{ }'
          Uuid           | '0b0e7c0e-0000-4000-8000-000000000001'
          date           | 20468
          Date           | 20468
          Date           | 2146033979
          Time           | 86400000
          MicroTime      | -3020399000000
          timestamp      | 1768471872123
          MicroTimestamp | 9223372036854775807
          MicroTimestamp | 1768471872123456
          ZonedTimestamp | '2026-01-15T10:11:12.123Z'
          ZonedTimestamp | 'infinity'
          """)
  void aValueComesBackWithItsVerySchema(String type, String value) {
    SourceRecord input = Table.of("*a " + type).create("{a: " + value + "}");
    List<List<String>> steps =
        List.of(
            List.of("EncryptColumns", "columns=a", option(SIV)),
            List.of("DecryptColumns", "columns=a", option(SIV)));
    for (Chain chain : List.of(Chain.of(steps), steps(steps))) {
      SourceRecord output = chain.apply(input).record();
      assertThat(Wire.whole(output)).isEqualTo(Wire.whole(input));
    }
  }

  /** The steps in one Pipeline, which holds the keyset for them. */
  private static Chain steps(List<List<String>> steps) {
    List<String> written =
        steps.stream()
            .map(step -> "{type: %s, %s}".formatted(step.get(0), step.get(1).replace("=", ": ")))
            .toList();
    return Chain.of("Pipeline", "pipeline=tables: {'*': {steps: " + written + "}}", option(SIV));
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aDeterministicKeysetEncryptsBothImagesAndTheKey(boolean schemas) {
    Table table = PEOPLE.schemas(schemas);
    Chain chain = Chain.of("EncryptColumns", "columns=id,email", option(SIV));
    String key = "{id: '" + token("7") + "'}";
    chain
        .apply(table.update(ROW, "{id: 7, email: null}"))
        .hasKey(key)
        .has("{email: null}")
        .hasBefore("{id: '%s', email: '%s'}".formatted(token("7"), token("pr1vate")));
    chain.apply(table.tombstone("{id: 7}")).hasKey(key);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aRandomisedKeysetIsNeverUsedOnAKey(boolean schemas) {
    Table table = PEOPLE.schemas(schemas);
    Chain chain = Chain.of("EncryptColumns", "columns=*", "key.changes=allow", option(GCM));
    chain.fails(table.create(ROW), "id", "randomised", "AES-SIV");
    chain.fails(table.tombstone("{id: 7}"), "id", "randomised");
    Chain.of("EncryptColumns", "columns=email", option(GCM))
        .apply(table.create(ROW))
        .hasKey("{id: 7}")
        .neverShows("pr1vate");
  }

  @Test
  void aDefaultIsNeitherEncryptedNorRemembered() {
    Output output =
        Chain.of("EncryptColumns", "columns=tier", option(SIV))
            .apply(Table.of("tier string = 'pr1vate'").plain("{tier: 'gold'}"))
            .neverShows("pr1vate", token("pr1vate"));
    assertThat(output.schemaOf("tier").defaultValue()).isNull();
  }

  @Test
  void withoutASchemaTheResultIsTextOrTheGivenType() {
    SourceRecord input = PEOPLE.schemas(false).plain("{id: '" + token("7") + "'}");
    Chain.of("DecryptColumns", "columns=id", option(SIV)).apply(input).hasRow("{id: '7'}");
    Chain.of("DecryptColumns", "columns=id", "result.type=int32", option(SIV))
        .apply(input)
        .hasRow("{id: 7}")
        .hasKey("{id: 7}");
    Chain.of("EncryptColumns", "columns=a", option(SIV))
        .then("CastColumns", "casts=a:string")
        .then("DecryptColumns", "columns=a", option(SIV))
        .fails(Table.of("a bytes").plain("{a: 'AP8='}"), "UTF-8", "bytes");
  }

  @Test
  void aTargetKeepsTheSourceAndRemembersItsType() {
    Chain.of("EncryptColumns", "columns=id", "target=sealed", option(GCM))
        .then("DecryptColumns", "columns=sealed", "target=open", option(GCM))
        .apply(PEOPLE.create(ROW))
        .has("{id: 7, open: 7}")
        .hasType("open", "int32?");
  }

  @Test
  void everyEnabledKeyDecryptsAndNoOtherDoes() {
    Keyset rotated = SIV.rotate();
    SourceRecord older =
        Chain.of("EncryptColumns", "columns=email", option(SIV)).apply(PEOPLE.create(ROW)).record();
    SourceRecord newer =
        Chain.of("EncryptColumns", "columns=email", option(rotated))
            .apply(PEOPLE.create(ROW))
            .record();
    Chain reader = Chain.of("DecryptColumns", "columns=email", option(rotated));
    reader.apply(older).hasRow(ROW);
    reader.apply(newer).hasRow(ROW);
    Chain.of("DecryptColumns", "columns=email", option(SIV)).fails(newer, "email", "rotation");
    Chain.of("DecryptColumns", "columns=email", "associated.data=x", option(SIV))
        .fails(older, "associated.data");
  }

  @Test
  void aChangeToAnyCharacterIsADataError() {
    String token = token("pr1vate");
    Chain reader = Chain.of("DecryptColumns", "columns=email", "on.error=null", option(SIV));
    for (int i = 0; i < token.length(); i++) {
      String changed =
          token.substring(0, i) + (token.charAt(i) == 'B' ? 'C' : 'B') + token.substring(i + 1);
      reader.apply(PEOPLE.create("{id: 7, email: '" + changed + "'}")).has("{email: null}");
    }
    Chain.of("DecryptColumns", "columns=email", option(SIV))
        .fails(PEOPLE.create("{id: 7, email: 'pr1vate@x'}"), "Base64")
        .hasMessageNotContaining("pr1vate");
  }

  @Test
  void aBadKeysetIsRefusedWithoutBeingQuoted() {
    String json = SIV.reveal();
    String key = json.replaceFirst(".*\"value\":\"([^\"]{20}).*", "$1");
    for (String broken :
        List.of(
            json.substring(0, json.length() - 9),
            json.replace("ENABLED", key),
            json.replace("ENABLED", "DISABLED"),
            key)) {
      assertThatThrownBy(() -> Chain.of("EncryptColumns", "columns=a", "keyset=" + broken))
          .hasMessageContaining("rowsmith keyset create")
          .hasMessageNotContaining(key)
          .hasNoCause();
    }
    Chain.refuses("EncryptColumns", List.of("columns=a"), "keyset");
    Chain.refuses("DecryptColumns", List.of("columns=a", "keyset=${env:K}"), "config.providers");
    for (String transform : List.of("EncryptColumns", "DecryptColumns", "MapColumns", "Pipeline")) {
      assertThat(Chain.create(transform).config().configKeys().get("keyset").type)
          .isEqualTo(ConfigDef.Type.PASSWORD);
    }
  }

  @Test
  void itHidesItsColumnLikeAHash() {
    Chain.of("EncryptColumns", "columns=Email", "missing.column=ignore", option(SIV))
        .fails(PEOPLE.create(ROW), "email");
    Chain.of("EncryptColumns", "columns=email", option(GCM))
        .apply(
            Table.of("email string, __before_email string")
                .plain("{email: 'a', __before_email: 'pr1vate'}"))
        .neverShows("pr1vate");
    Chain.of("EncryptColumns", "columns=email", option(SIV))
        .then("EncryptColumns", "columns=email", option(SIV))
        .fails(PEOPLE.create(ROW), "email", "encrypted already");
  }

  private static Chain columns(String entries) {
    return Chain.of(
        "Pipeline", "pipeline=tables: {people: {columns: [" + entries + "]}}", option(SIV));
  }

  @Test
  void aPipelineEncryptsWithItsHashes() {
    columns(
            "{source: email, hash: {algorithm: SHA-256}, encrypt: {target: sealed}}, {source: id, encrypt: true, dest: pk}")
        .apply(PEOPLE.create(ROW))
        .hasRow(
            Digest.hashed(
                "{pk: '%s', email: #pr1vate#, sealed: '%s'}"
                    .formatted(token("7"), token("pr1vate"))));
    assertThatThrownBy(() -> columns("{source: email, hash: {algorithm: MD5}, encrypt: true}"))
        .hasMessageContaining("both hashed and encrypted");
    assertThatThrownBy(() -> columns("{source: email, encrypt: {keyset: x}}"))
        .hasMessageContaining("must not stand here");
  }

  @Test
  void aPipelinesGlobCoversFlattenedColumnsOnce() {
    columns("{source: '*email', encrypt: true}, {source: home, flatten: {delimiter: _}}")
        .apply(
            Table.of("email string, home struct(email string)")
                .create("{email: 'a', home: {email: 'b'}}"))
        .hasRow("{email: '%s', home_email: '%s'}".formatted(token("a"), token("b")));
  }

  @Test
  void aMappingEncrypts() {
    Chain.of(
            "MapColumns",
            Chain.json(
                "mappings", "[{source: 'id'}, {source: 'email', target: 'e', type: 'encrypt'}]"),
            option(SIV))
        .apply(PEOPLE.create(ROW))
        .hasRow("{id: 7, e: '" + token("pr1vate") + "'}");
  }

  @Test
  void aRuleThatNeedsTheValuesMustComeFirst() {
    Chain encrypting = Chain.of("EncryptColumns", "columns=email", option(SIV));
    for (String where :
        List.of("email = 'a@x.example'", "email not like '%test%'", "md5(email) = ''")) {
      encrypting
          .then("FilterRows", "where=" + where)
          .fails(PEOPLE.create(ROW), "email", "encrypted by now");
    }
    encrypting
        .then("HashColumns", "columns=email", "secret=s")
        .fails(PEOPLE.create(ROW), "encrypted by now");
    encrypting
        .then("FilterRows", "where=email is not null and email = '" + token("pr1vate") + "'")
        .apply(PEOPLE.create(ROW))
        .has("{id: 7}");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void pathsReachIntoArraysAndJsonText(boolean schemas) {
    String row = "{phones: [{n: 'pr1vate'}], meta: '{\"age\": 41.50, \"email\": \"pr1vate\"}'}";
    SourceRecord input =
        Table.of("phones array(struct(n string)), meta Json").schemas(schemas).create(row);
    String columns = "columns=phones[*].n,meta.email";
    Chain encrypting = Chain.of("EncryptColumns", columns, option(GCM));
    encrypting.apply(input).neverShows("pr1vate");
    encrypting.then("DecryptColumns", columns, option(GCM)).apply(input).hasRow(row);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aKeyIsNotBuiltFromARandomisedCiphertext(boolean schemas) {
    String rules =
        "pipeline=tables: {'*': {columns: [{source: email, encrypt: true, dest: e}], key: {columns: [id, e], before.images: full}}}";
    SourceRecord row = PEOPLE.schemas(schemas).create(ROW);
    Chain.of("Pipeline", rules, option(GCM)).fails(row, "'e'", "randomised");
    Chain.of("Pipeline", rules, option(SIV))
        .apply(row)
        .hasKey("{id: 7, e: '" + token("pr1vate") + "'}");
  }

  @Test
  void theSchemaTellsALaterTransformThatACiphertextIsRandomised() {
    Chain.of("EncryptColumns", "columns=email", option(GCM))
        .then("SetKey", "columns=id,email", "before.images=full")
        .fails(PEOPLE.create(ROW), "'email'", "randomised");
    Chain.of("EncryptColumns", "columns=email", option(GCM))
        .then("DecryptColumns", "columns=email", option(GCM))
        .then("SetKey", "columns=id,email", "before.images=full")
        .apply(PEOPLE.create(ROW))
        .hasKey(ROW);
  }
}
