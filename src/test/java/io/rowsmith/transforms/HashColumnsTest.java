package io.rowsmith.transforms;

import static io.rowsmith.transforms.Digest.hashed;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HashColumnsTest {
  @ParameterizedTest
  @CsvSource({
    "SHA-256, , ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad",
    "SHA-1, , a9993e364706816aba3e25717850c26c9cd0d89d",
    "MD5, , 900150983cd24fb0d6963f7d28e17f72",
    "SHA-256, key, 9c196e32dc0175f86f4b1cb89289d6619de6bee699e4c378e68309ed97a1a6ab"
  })
  void matchesPinnedVectors(String algorithm, String secret, String digest) {
    Chain.of(
            "HashColumns",
            "columns=*",
            "algorithm=" + algorithm,
            secret == null ? "tables=*" : "secret=" + secret)
        .apply(Table.of("text string, raw bytes, none string?").plain("{text: 'abc', raw: 'YWJj'}"))
        .hasRow("{text: '%s', raw: '%s', none: null}".formatted(digest, digest));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      int8 | 100 | 100
      decimal(2) | 100.00 | 100
      float64 | 100.0 | 100
      float32 | 1.1 | 1.1
      float64 | 1e21 | 1000000000000000000000
      decimal(3) | -0.500 | -0.5
      boolean | true | true
      string | 'Zoë 🚗' | Zoë 🚗
      date | 20468 | 2026-01-15
      Date | 20468 | 2026-01-15
      timestamp | 1768471872123 | 2026-01-15T10:11:12.123Z
      MicroTimestamp | 1768471872123000 | 2026-01-15T10:11:12.123Z
      ZonedTimestamp | '2026-01-15T12:11:12.123000+02:00' | 2026-01-15T10:11:12.123Z
      """)
  void equalValuesJoinAcrossTypes(String type, String value, String text) {
    Chain.of("HashColumns", "columns=a", "algorithm=SHA-256")
        .apply(Table.of("a " + type).plain("{a: " + value + "}"))
        .hasRow(hashed("{a: #" + text + "#}"))
        .hasHash("a", false);
  }

  @Test
  void aTargetKeepsTheSource() {
    Chain.of("HashColumns", "columns=a", "algorithm=SHA-256", "target=b")
        .apply(Table.of("a string").schemas(false).plain("{a: 'x', b: 1}"))
        .hasRow(hashed("{a: 'x', b: #x#}"));
  }

  @Test
  void needsASecretOrAnAlgorithm() {
    Chain.refuses("HashColumns", List.of("columns=a"), "'secret'", "algorithm=SHA-256");
    Chain.refuses(
        "Pipeline",
        List.of("pipeline=tables: {t: {columns: [{source: a, hash: true}]}}"),
        "'secret'",
        "algorithm");
    assertThat(Chain.validate("HashColumns", List.of("columns=a", "algorithm=SHA-256"))).isEmpty();
    Chain.of("HashColumns", "columns=a", "secret=key")
        .apply(Table.of("a string").plain("{a: 'abc'}"))
        .hasRow("{a: '9c196e32dc0175f86f4b1cb89289d6619de6bee699e4c378e68309ed97a1a6ab'}");
  }

  @Test
  void aPlaceholderIsNoSecret() {
    for (String secret : List.of("${env:KEY}", "x${file:/run/keys:hash}y", "${KEY}")) {
      Chain.refuses("HashColumns", List.of("columns=a", "secret=" + secret), "config.providers");
    }
    assertThat(Chain.validate("HashColumns", List.of("columns=a", "secret=p$a{s}s"))).isEmpty();
  }

  @Test
  void anInfinityWithTheWrongSignKeepsTheHashOfMinusInfinity() {
    for (boolean schemas : new boolean[] {true, false}) {
      Chain.of("HashColumns", "columns=d", "algorithm=SHA-256", "column.types=d:date")
          .apply(Table.of("*id int32, d Date").schemas(schemas).create("{id: 1, d: -2147472692}"))
          .has(Digest.hashed("{d: #-infinity#}"));
    }
  }
}
