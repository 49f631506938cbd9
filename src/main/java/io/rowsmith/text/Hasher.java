package io.rowsmith.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.rowsmith.error.ConfigFault;
import io.rowsmith.type.Epochs;
import io.rowsmith.type.Infinity;
import io.rowsmith.type.Numbers;
import io.rowsmith.type.Order;
import io.rowsmith.type.Text;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;

/**
 * Hashes values so that equal ones join across tables and types. Users keep these hashes in their
 * warehouses: the bytes that are hashed must never change.
 */
public final class Hasher {
  public static final List<String> ALGORITHMS =
      List.of("SHA-256", "SHA-512", "SHA-384", "SHA-224", "SHA3-256", "SHA3-512", "SHA-1", "MD5");

  private static final HexFormat HEX = HexFormat.of();

  private final String algorithm;
  private final boolean isKeyed;

  /** It has state, so it serves one thread at a time. */
  private final UnaryOperator<byte[]> digest;

  /** With a secret, the hash is an HMAC. The algorithm is one of {@link #ALGORITHMS}. */
  public Hasher(String algorithm, @Nullable String secret) {
    if (secret != null && secret.isEmpty()) {
      throw new ConfigFault("the secret is empty. Give one, or remove the option for a plain hash");
    }
    this.algorithm = algorithm;
    this.isKeyed = secret != null;
    try {
      MessageDigest plain = MessageDigest.getInstance(algorithm);
      if (secret == null) {
        digest = plain::digest;
      } else {
        String name = "Hmac" + algorithm.replace("SHA-", "SHA");
        Mac mac = Mac.getInstance(name);
        mac.init(new SecretKeySpec(secret.getBytes(UTF_8), name));
        digest = mac::doFinal;
      }
    } catch (GeneralSecurityException unavailable) {
      throw new ConfigFault(
          "this JVM's security settings do not offer " + algorithm + ". Choose another algorithm");
    }
  }

  public boolean isKeyed() {
    return isKeyed;
  }

  /** Such as {@code HMAC-SHA-256}. */
  public String name() {
    return (isKeyed() ? "HMAC-" : "") + algorithm;
  }

  /** The hash of {@link #bytes}, in lower-case hex. */
  public String hex(Object value) {
    return HEX.formatHex(hash(bytes(value)));
  }

  public byte[] hash(byte[] input) {
    synchronized (digest) {
      return digest.apply(input);
    }
  }

  /**
   * What is hashed: bytes as they are, and anything else as UTF-8 canonical text, with numbers in
   * plain digits without trailing zeros, timestamps in UTC and the keys of maps sorted.
   */
  public static byte[] bytes(Object value) {
    return value instanceof byte[] bytes ? bytes : Text.of(normalize(value)).getBytes(UTF_8);
  }

  private static Object normalize(Object value) {
    if (value instanceof Number number && !(value instanceof Long) && Numbers.isFinite(number)) {
      return Numbers.decimal(number).stripTrailingZeros();
    }
    if ((value instanceof LocalDateTime || value instanceof OffsetDateTime)
        && Infinity.sign(value) == 0) {
      return Epochs.zoned(value).withOffsetSameInstant(ZoneOffset.UTC);
    }
    if (Infinity.MISSIGNED.equals(value)) {
      return LocalDate.MIN;
    }
    if (value instanceof List<?> items) {
      List<@Nullable Object> normalized = new ArrayList<>();
      items.forEach(item -> normalized.add(item == null ? null : normalize(item)));
      return normalized;
    }
    if (value instanceof Map<?, ?> map) {
      Map<String, @Nullable Object> sorted = new TreeMap<>(Order::compare);
      map.forEach(
          (key, item) -> sorted.put(Text.ofKey(key), item == null ? null : normalize(item)));
      return sorted;
    }
    return value;
  }
}
