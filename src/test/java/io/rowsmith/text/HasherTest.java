package io.rowsmith.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.rowsmith.error.ConfigFault;
import io.rowsmith.type.Iso;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Users keep these hashes in their warehouses, so no vector here may ever change. */
class HasherTest {
  private static String hashed(Object value) {
    return new String(Hasher.bytes(value), UTF_8);
  }

  @ParameterizedTest
  @CsvSource({
    "SHA-256, , 1184d1f608158eea09d297565575892231550c403aaa913008d867a97cfd5c76",
    "SHA-256, pépper, 6778f18ffd3a91610347e630ca85b49eb2d92950ea7e3cb0303db653a2afc23a",
    "SHA-512, , 905df5023edc4edc358c113332a55dca6709162a84b6f43b05023118d34393a6ae82e03821d6cdbee1e11e1d1d7625aad31e7717590b43e4166a2272bfaeb22f",
    "SHA-512, pépper, 897fef1a2e269307c9f660e0bf44200b27ba40a2a0dcd446aefba73d1aa615e954b9d6bed53fd82fb60deb27d61cb8fac45a7429216af016db00413a42e47b38",
    "SHA-384, , 77a2c41056578fa40598e5bc7d5ae303f19809968a9d096e8738aa305115c847dd743f048fc158236eb82781b186b8a5",
    "SHA-384, pépper, faa7975caf8f305ab9fb9593a26e64db9ee23469e4e009ba55cabf02a7b23f2f65f7e13be3335319c95e2dad699e8af5",
    "SHA-224, , 3ac307c62841b5aa138b7b5275e5dbac6109204db967ea83030715b1",
    "SHA-224, pépper, f7df79d15bda8d59e0e7d727036ad6fe39d9e0c83ca91058ec8e6579",
    "SHA3-256, , 4b6a931fcfc1c793b8b267e81439825994cdca9c0a5529da909535130ca7132a",
    "SHA3-256, pépper, 255a0b9a9cec695cd95f33fd74648f52ee8b58bfcbcbfcdb16be610b4b91a116",
    "SHA3-512, , d9a8d05ff230ba470966d0cad1a62dd3056c53796ad3105e7e65f2b5655b7b6013b8fba8575d6330b3960a9b52ad8fe06790f3c7ac68ab1449ce5de0186a8130",
    "SHA3-512, pépper, 36f61a8172a16e7c253162a4860454594bc322898cd08c8cdcb0c9a7785123d541a0b4dd27c1e7a0e6fd53182648af00c2fc52fb4bb0b1de094010efe82f299b",
    "SHA-1, , 9c286deb5d7549eafd1dcb2b58e0b573bc1b4a97",
    "SHA-1, pépper, 6c8833d417f91b5d70097db9c0773d79cb20eff2",
    "MD5, , 62b3afe3b01f6f80152b567d9b216cde",
    "MD5, pépper, add7b5aba52270a82ca8a13cd389e1d5"
  })
  void matchesOtherImplementations(String algorithm, String secret, String expected) {
    assertThat(new Hasher(algorithm, secret).hex("é😀")).isEqualTo(expected);
  }

  @Test
  void equalNumbersOfAnyTypeHashAlike() {
    assertThat(
            Stream.of(1200L, 1200.0, 1200f, new BigDecimal("1200.00"), new BigDecimal("1.2E+3"))
                .map(HasherTest::hashed))
        .containsOnly("1200");
    assertThat(Stream.of(0L, -0.0, new BigDecimal("0.000")).map(HasherTest::hashed))
        .containsOnly("0");
    assertThat(Stream.of(1e-7, 1e-7f, new BigDecimal("0.00000010")).map(HasherTest::hashed))
        .containsOnly("0.0000001");
  }

  @Test
  void equalTimestampsOfAnyTypeHashAlike() {
    assertThat(
            Stream.of("2026-01-15T10:00", "2026-01-15T10:00:00.000Z", "2026-01-15T12:00+02:00")
                .map(Iso::parse)
                .map(HasherTest::hashed))
        .containsOnly("2026-01-15T10:00:00Z");
    assertThat(hashed(Iso.parse("2026-01-15"))).isEqualTo("2026-01-15");
    assertThat(hashed(LocalDateTime.MAX)).isEqualTo("infinity");
  }

  @Test
  void bytesAreRawAndMapsAreSorted() {
    assertThat(Hasher.bytes(new byte[] {-1, 0})).containsExactly(-1, 0);
    assertThat(hashed(new TreeMap<>(Map.of("a", List.of(1.50), "b", true)).descendingMap()))
        .isEqualTo("{\"a\":[1.5],\"b\":true}");
  }

  @Test
  void anEmptySecretIsRefused() {
    assertThatThrownBy(() -> new Hasher("SHA-256", ""))
        .isInstanceOf(ConfigFault.class)
        .hasMessageContaining("secret is empty");
  }
}
