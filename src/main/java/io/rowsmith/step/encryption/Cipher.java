package io.rowsmith.step.encryption;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.rowsmith.error.DataFault;
import io.rowsmith.option.Option;
import io.rowsmith.option.Options;
import io.rowsmith.option.Shared;
import io.rowsmith.type.Casts;
import io.rowsmith.type.Iso;
import io.rowsmith.type.Kind;
import io.rowsmith.type.Text;
import io.rowsmith.type.Type;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;

/**
 * Encrypts and decrypts values. Users keep the ciphertexts and read them with Tink itself, so the
 * plaintext must never change: bytes as they are, and anything else as UTF-8 canonical text.
 */
public final class Cipher {
  public static final String NO_KEYSET =
      "encryption needs keys. Make them with 'rowsmith keyset create', and set 'keyset' on the transform, or on a Debezium connector 'keyset.secret'";
  public static final Option<Keyset> KEYSET =
      Option.of(
              "keyset",
              Option.Form.PASSWORD,
              "The Tink keyset, as JSON, that encryption and decryption need. Take it from a config provider.")
          .readWith(Shared.parsedOnce(Keyset.class, Keyset::parse));

  /** Debezium logs a task's options, resolved, and masks only names with such an ending. */
  public static final Option<Keyset> KEYSET_SECRET =
      Option.of(
              "keyset.secret",
              Option.Form.PASSWORD,
              "Instead of `keyset`: the same under a name that Debezium masks when it logs its configuration. Use this one on a Debezium connector.")
          .readWith(Shared.parsedOnce(Keyset.class, Keyset::parse));

  static final Option<String> ASSOCIATED_DATA =
      Option.of(
          "associated.data",
          Option.Form.TEXT,
          "Text that a ciphertext is tied to, and that must be given again to decrypt it. It is empty by default. Columns join only if they have the same.");

  private final Keyset keyset;
  private final byte[] associatedData;

  public Cipher(Keyset keyset, String associatedData) {
    this.keyset = keyset;
    this.associatedData = associatedData.getBytes(UTF_8);
  }

  static Cipher of(Options options) {
    if (!options.has(KEYSET) && !options.has(KEYSET_SECRET)) {
      throw options.fault(KEYSET, NO_KEYSET);
    }
    return new Cipher(
        options.get(options.oneOf(KEYSET, KEYSET_SECRET)), options.getOr(ASSOCIATED_DATA, ""));
  }

  Keyset keyset() {
    return keyset;
  }

  /** How it encrypts, for people to read. */
  String settings() {
    return (keyset.isDeterministic() ? "deterministic" : "randomised")
        + (associatedData.length == 0
            ? ""
            : "; " + ASSOCIATED_DATA.name() + "=" + new String(associatedData, UTF_8));
  }

  String encrypt(Object value) {
    return keyset.encrypt(
        value instanceof byte[] bytes ? bytes : utf8(Text.of(value)), associatedData);
  }

  /** The value of that type, or a {@link DataFault}. */
  public Object decrypt(String ciphertext, Type type) {
    byte[] plaintext = keyset.decrypt(ciphertext, associatedData);
    if (type.kind() == Kind.BYTES) {
      return plaintext;
    }
    String text = text(plaintext);
    if (type.isFloat() && text.equals("-0.0")) {
      // A cast reads the text as a decimal, whose zero has no sign.
      return type.kind() == Kind.FLOAT32 ? (Object) (-0.0f) : (Object) (-0.0);
    }
    return type.isText()
        ? text
        : type.hasDate() ? Casts.implicit(Iso.parse(text), type) : Casts.exact(text, type);
  }

  /** Java writes a question mark for half of a surrogate pair, which would not come back. */
  private static byte[] utf8(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (Character.isSurrogate(text.charAt(i))) {
        if (!UTF_8.newEncoder().canEncode(text)) {
          throw new DataFault(
              "the text holds half of a surrogate pair, which UTF-8 cannot carry. Correct the value");
        }
        break;
      }
    }
    return text.getBytes(UTF_8);
  }

  private static String text(byte[] plaintext) {
    String text = new String(plaintext, UTF_8);
    try {
      return text.indexOf(0xFFFD) < 0
          ? text
          : UTF_8.newDecoder().decode(ByteBuffer.wrap(plaintext)).toString();
    } catch (CharacterCodingException binary) {
      throw new DataFault("the decrypted value is not UTF-8 text. Ask for bytes as its type");
    }
  }
}
