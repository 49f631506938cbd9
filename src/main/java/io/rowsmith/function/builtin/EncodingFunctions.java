package io.rowsmith.function.builtin;

import static io.rowsmith.function.ArgumentKind.TEXT;
import static io.rowsmith.function.Definition.function;
import static io.rowsmith.function.Parameter.of;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.rowsmith.error.BindFault;
import io.rowsmith.error.DataFault;
import io.rowsmith.function.BoundExpression;
import io.rowsmith.function.Call;
import io.rowsmith.function.Definition;
import io.rowsmith.function.Parameter;
import io.rowsmith.text.CodePoints;
import io.rowsmith.type.Limits;
import io.rowsmith.type.Type;
import io.rowsmith.type.WhiteSpace;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Function;

/** Base64, hex and percent-encoding. */
final class EncodingFunctions {
  private static final HexFormat UPPER_HEX = HexFormat.of().withUpperCase();
  private static final Parameter INPUT = of("text", TEXT);
  private static final Parameter CHARSET = of("charset", TEXT).optional().literal();
  private static final String DECODED = "bytes, or string with 'utf8'";

  static final List<Definition> ALL =
      List.of(
          function("to_base64", TextOrBytes.PARAMETER)
              .returns(Type.STRING)
              .describe("Bytes, or text in UTF-8, as padded Base64 on one line.")
              .example("to_base64('hello')", "aGVsbG8=")
              .code(encode(EncodingFunctions::toBase64)),
          function("from_base64", INPUT, CHARSET)
              .returns(DECODED)
              .describe(
                  "The bytes that standard or URL-safe Base64 stands for or, with the charset 'utf8', the text that they spell. White space is skipped and padding is optional.")
              .example("from_base64('aGVsbG8=', 'utf8')", "hello")
              .example("to_hex(from_base64('3q2-7w'))", "deadbeef")
              .code(call -> decode(call, EncodingFunctions::fromBase64)),
          function("to_hex", TextOrBytes.PARAMETER)
              .returns(Type.STRING)
              .describe("Bytes, or text in UTF-8, as lower-case hex.")
              .example("to_hex('Hi!')", "486921")
              .code(encode(EncodingFunctions::toHex)),
          function("from_hex", INPUT, CHARSET)
              .returns(DECODED)
              .describe(
                  "The bytes that pairs of hex digits stand for or, with the charset 'utf8', the text that they spell. A leading 0x or \\x, and white space, are skipped.")
              .example("from_hex('486921', 'utf8')", "Hi!")
              .example("length(from_hex('0xDEADBEEF'))", "4")
              .code(call -> decode(call, EncodingFunctions::fromHex)),
          function("url_encode", TextOrBytes.PARAMETER)
              .returns(Type.STRING)
              .describe(
                  "Percent-encodes every byte but ASCII letters, digits and -._~, so the result is safe in any part of a URL.")
              .example("url_encode('a b&c=é')", "a%20b%26c%3D%C3%A9")
              .code(encode(EncodingFunctions::toPercent)),
          function("url_decode", INPUT)
              .returns(Type.STRING)
              .describe("Decodes percent-encoded UTF-8. A plus is a space, as in a query string.")
              .example("url_decode('caf%C3%A9+au%20lait')", "café au lait")
              .map(EncodingFunctions::fromPercent));

  private EncodingFunctions() {}

  private static Definition.Code encode(Call.Unary<byte[]> encoding) {
    return TextOrBytes.map(Type.STRING, text -> encoding.apply(text.getBytes(UTF_8)), encoding);
  }

  private static BoundExpression decode(Call call, Function<String, byte[]> decoding) {
    Function<String, byte[]> lenient =
        text ->
            decoding.apply(
                CodePoints.map(
                    text, unit -> unit <= ' ' && WhiteSpace.is((char) unit) ? -1 : unit));
    if (call.size() == 1) {
      return call.map(Type.BYTES, (String text) -> lenient.apply(text));
    }
    String charset = String.valueOf(call.argument(1).constantValue());
    if (!charset.replace("-", "").equalsIgnoreCase("utf8")) {
      throw new BindFault(
          call.name() + " knows only the charset 'utf8'. Give that, or none for bytes");
    }
    return call.map(Type.STRING, (String text) -> utf8(ByteBuffer.wrap(lenient.apply(text))));
  }

  private static String toBase64(byte[] bytes) {
    Limits.checkSize((bytes.length + 2L) / 3 * 4);
    return Base64.getEncoder().encodeToString(bytes);
  }

  private static byte[] fromBase64(String text) {
    try {
      return Base64.getDecoder().decode(text.replace('-', '+').replace('_', '/'));
    } catch (IllegalArgumentException malformed) {
      throw new DataFault("the text is not Base64. Correct it at the source");
    }
  }

  private static String toHex(byte[] bytes) {
    Limits.checkSize(2L * bytes.length);
    return HexFormat.of().formatHex(bytes);
  }

  private static byte[] fromHex(String text) {
    boolean prefixed = text.startsWith("0x") || text.startsWith("0X") || text.startsWith("\\x");
    try {
      return HexFormat.of().parseHex(prefixed ? text.substring(2) : text);
    } catch (IllegalArgumentException malformed) {
      throw new DataFault("the text is not pairs of hex digits. Correct it at the source");
    }
  }

  private static String toPercent(byte[] bytes) {
    StringBuilder encoded = new StringBuilder();
    for (byte octet : bytes) {
      if (octet > 0 && (Character.isLetterOrDigit(octet) || "-._~".indexOf(octet) >= 0)) {
        encoded.append((char) octet);
      } else {
        UPPER_HEX.toHexDigits(encoded.append('%'), octet);
      }
      Limits.checkSize(encoded.length());
    }
    return encoded.toString();
  }

  /** The JDK's decoder is of no use here: it turns bad UTF-8 into replacement characters. */
  private static String fromPercent(String text) {
    byte[] bytes = text.getBytes(UTF_8);
    int length = 0;
    int at = 0;
    while (at < bytes.length) {
      int octet = bytes[at++];
      if (octet == '%') {
        if (at + 1 >= bytes.length
            || !HexFormat.isHexDigit(bytes[at])
            || !HexFormat.isHexDigit(bytes[at + 1])) {
          throw new DataFault(
              "a % is not followed by two hex digits, so the text is not URL-encoded. Correct it at the source");
        }
        octet = HexFormat.fromHexDigit(bytes[at]) * 16 + HexFormat.fromHexDigit(bytes[at + 1]);
        at += 2;
      } else if (octet == '+') {
        octet = ' ';
      }
      bytes[length++] = (byte) octet;
    }
    return utf8(ByteBuffer.wrap(bytes, 0, length));
  }

  private static String utf8(ByteBuffer bytes) {
    try {
      return UTF_8.newDecoder().decode(bytes).toString();
    } catch (CharacterCodingException malformed) {
      throw new DataFault("the decoded bytes are not UTF-8 text. Correct the value at the source");
    }
  }
}
