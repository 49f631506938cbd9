package io.rowsmith.function.builtin;

import static io.rowsmith.function.ArgumentKind.INTEGER;
import static io.rowsmith.function.ArgumentKind.VALUE;
import static io.rowsmith.function.Definition.Trait.VOLATILE;
import static io.rowsmith.function.Definition.function;
import static io.rowsmith.function.Parameter.compiled;
import static io.rowsmith.function.Parameter.of;

import io.rowsmith.error.BindFault;
import io.rowsmith.error.ConfigFault;
import io.rowsmith.error.DataFault;
import io.rowsmith.function.BoundExpression;
import io.rowsmith.function.Call;
import io.rowsmith.function.Definition;
import io.rowsmith.function.Parameter;
import io.rowsmith.text.Hasher;
import io.rowsmith.type.Type;
import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/** Hashes and identifiers. Users store these results, so no method here may ever change. */
final class HashFunctions {
  private static final Parameter INPUT = of("value", VALUE);
  private static final Pattern UUID_TEXT =
      Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");
  private static final Map<String, String> NAMESPACES =
      Map.of(
          "dns", "6ba7b810-9dad-11d1-80b4-00c04fd430c8",
          "url", "6ba7b811-9dad-11d1-80b4-00c04fd430c8",
          "oid", "6ba7b812-9dad-11d1-80b4-00c04fd430c8",
          "x500", "6ba7b814-9dad-11d1-80b4-00c04fd430c8");

  static final List<Definition> ALL =
      List.of(
          hash("sha256")
              .describe(
                  "The SHA-256 hash in lower-case hex, as HashColumns gives it: of bytes as they are, and of other values as UTF-8 canonical text, with numbers free of trailing zeros and timestamps in UTC.")
              .example(
                  "sha256('abc')",
                  "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad")
              .example("sha256(42.0) = sha256('42')", "true")
              .code(call -> hash(call, "SHA-256", null)),
          hash("sha512")
              .describe("The SHA-512 hash in lower-case hex, of the same bytes as sha256.")
              .example("left(sha512('abc'), 32)", "ddaf35a193617abacc417349ae204131")
              .code(call -> hash(call, "SHA-512", null)),
          hash("sha1")
              .describe("The SHA-1 hash in lower-case hex, of the same bytes as sha256.")
              .example("sha1('abc')", "a9993e364706816aba3e25717850c26c9cd0d89d")
              .code(call -> hash(call, "SHA-1", null)),
          hash("md5")
              .describe("The MD5 hash in lower-case hex, of the same bytes as sha256.")
              .example("md5('abc')", "900150983cd24fb0d6963f7d28e17f72")
              .code(call -> hash(call, "MD5", null)),
          hash("hmac_sha256")
              .traits(Definition.Trait.USES_SECRET)
              .describe(
                  "The HMAC-SHA-256 in lower-case hex, of the same bytes as sha256. Its key is the secret option, which is 'pepper' in the example.")
              .example(
                  "hmac_sha256('abc')",
                  "95ac8d48c4886bae06029b433c46c419019bf03a65a842069d84b7755b1d08c4")
              .code(call -> hash(call, "SHA-256", secret(call))),
          function("crc32", INPUT)
              .returns(Type.INT64)
              .describe(
                  "The CRC-32 checksum that zlib gives, from 0 to 4294967295, of the same bytes as sha256.")
              .example("crc32('123456789')", "3421780262")
              .map(HashFunctions::crc32),
          function("bucket", INPUT, of("count", INTEGER))
              .returns(Type.INT32)
              .describe(
                  "A stable bucket from 0 to count - 1: the first 15 hex digits of sha256(value), read as an integer, modulo count.")
              .example("bucket('abc', 100)", "54")
              .code(HashFunctions::bucket),
          function("uuid")
              .returns(Type.STRING)
              .traits(VOLATILE)
              .describe(
                  "A random UUID of version 4. It differs for each row image, and when a record is replayed; uuid5 does not.")
              .example("length(uuid())", "36")
              .mapAll((values, context) -> UUID.randomUUID().toString()),
          function("uuid5", INPUT, compiled("namespace", HashFunctions::namespace))
              .returns(Type.STRING)
              .describe(
                  "The name-based UUID of RFC 9562, version 5: SHA-1 of the namespace's 16 bytes and then the same bytes as sha256. The namespace is a UUID, or 'dns', 'url', 'oid' or 'x500'.")
              .example("uuid5('www.example.com', 'dns')", "2ed6657d-e927-568b-95e1-2665a8aea6a2")
              .code(HashFunctions::uuid5));

  private HashFunctions() {}

  private static Definition.Builder hash(String name) {
    return function(name, INPUT).returns(Type.STRING).traits(Definition.Trait.HASHES);
  }

  private static BoundExpression hash(Call call, String algorithm, @Nullable String secret) {
    Hasher hasher = new Hasher(algorithm, secret);
    return call.map(Type.STRING, (Object value) -> hasher.hex(value));
  }

  private static String secret(Call call) {
    String secret = call.environment().secret();
    if (secret == null || secret.isEmpty()) {
      throw new ConfigFault("hmac_sha256 takes its key from the option 'secret'. Set that option");
    }
    return secret;
  }

  private static long crc32(Object value) {
    CRC32 checksum = new CRC32();
    checksum.update(Hasher.bytes(value));
    return checksum.getValue();
  }

  private static BoundExpression bucket(Call call) {
    Hasher hasher = new Hasher("SHA-256", null);
    BoundExpression buckets = call.argument(1).convert(Type.INT64, HashFunctions::checkCount);
    return call.with(List.of(call.argument(0), buckets))
        .map(Type.INT32, (Object value, Long count) -> first60Bits(hasher, value) % count);
  }

  private static long first60Bits(Hasher hasher, Object value) {
    return ByteBuffer.wrap(hasher.hash(Hasher.bytes(value))).getLong() >>> 4;
  }

  private static Object checkCount(Object count) {
    if ((Long) count < 1 || (Long) count > Integer.MAX_VALUE) {
      throw new DataFault(
          "bucket needs a count from 1 to " + Integer.MAX_VALUE + ". Give one in that range");
    }
    return count;
  }

  private static byte[] namespace(String text) {
    String uuid = NAMESPACES.getOrDefault(text.toLowerCase(Locale.ROOT), text);
    if (!UUID_TEXT.matcher(uuid).matches()) {
      throw new ConfigFault(
          "the second argument of uuid5 is the namespace. Give a UUID, or 'dns', 'url', 'oid' or 'x500'");
    }
    return HexFormat.of().parseHex(uuid.replace("-", ""));
  }

  private static BoundExpression uuid5(Call call) {
    // Other tools take the namespace first. With a column of UUIDs, that order would seem to work.
    if (call.argument(0).constantValue() instanceof String first
        && (UUID_TEXT.matcher(first).matches() || NAMESPACES.containsKey(first))
        && !call.argument(1).isConstant()) {
      throw new BindFault(
          "uuid5 takes the value first and the namespace second. Swap its arguments");
    }
    Hasher hasher = new Hasher("SHA-1", null);
    return call.map(
        Type.STRING,
        (Object value, byte[] namespace) -> uuid5(hasher, namespace, Hasher.bytes(value)));
  }

  private static String uuid5(Hasher sha1, byte[] namespace, byte[] name) {
    byte[] input =
        ByteBuffer.allocate(namespace.length + name.length).put(namespace).put(name).array();
    ByteBuffer hash = ByteBuffer.wrap(sha1.hash(input));
    long withVersion = (hash.getLong() & ~0xF000L) | 0x5000L;
    long withVariant = (hash.getLong() & ~(3L << 62)) | (1L << 63);
    return new UUID(withVersion, withVariant).toString();
  }
}
