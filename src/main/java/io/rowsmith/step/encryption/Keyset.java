package io.rowsmith.step.encryption;

import com.google.crypto.tink.Aead;
import com.google.crypto.tink.Configuration;
import com.google.crypto.tink.DeterministicAead;
import com.google.crypto.tink.InsecureSecretKeyAccess;
import com.google.crypto.tink.KeyStatus;
import com.google.crypto.tink.KeysetHandle;
import com.google.crypto.tink.Parameters;
import com.google.crypto.tink.TinkJsonProtoKeysetFormat;
import com.google.crypto.tink.aead.AeadConfig2026;
import com.google.crypto.tink.aead.PredefinedAeadParameters;
import com.google.crypto.tink.daead.DeterministicAeadConfig2026;
import com.google.crypto.tink.daead.PredefinedDeterministicAeadParameters;
import io.rowsmith.error.ConfigFault;
import io.rowsmith.error.DataFault;
import io.rowsmith.rule.Exhibit;
import java.security.GeneralSecurityException;
import java.util.Base64;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A Tink keyset, whose primary key encrypts and whose every enabled key decrypts. Tink's exceptions
 * may quote the keyset, so none of them leaves this class. It is safe for any number of threads.
 */
public final class Keyset {
  private final KeysetHandle keys;
  private final boolean deterministic;
  private final Direction encryption;
  private final Direction decryption;

  private interface Direction {
    byte[] apply(byte[] input, byte[] associatedData) throws GeneralSecurityException;
  }

  private Keyset(KeysetHandle keys, boolean deterministic) throws GeneralSecurityException {
    this.keys = keys;
    this.deterministic = deterministic;
    if (deterministic) {
      DeterministicAead cipher = keys.getPrimitive(algorithms(true), DeterministicAead.class);
      encryption = cipher::encryptDeterministically;
      decryption = cipher::decryptDeterministically;
    } else {
      Aead cipher = keys.getPrimitive(algorithms(false), Aead.class);
      encryption = cipher::encrypt;
      decryption = cipher::decrypt;
    }
  }

  private static Configuration algorithms(boolean deterministic) {
    return deterministic ? DeterministicAeadConfig2026.get() : AeadConfig2026.get();
  }

  /** Reads Tink's JSON form, or throws a {@link ConfigFault}. */
  public static Keyset parse(String json) {
    boolean deterministic = json.contains("AesSivKey");
    try {
      return new Keyset(
          TinkJsonProtoKeysetFormat.parseKeyset(
              json, algorithms(deterministic), InsecureSecretKeyAccess.get()),
          deterministic);
    } catch (GeneralSecurityException | RuntimeException unusable) {
      throw new ConfigFault(
          json.contains("encryptedKeyset")
              ? "this keyset is itself encrypted with a master key. Give it in the clear, through a config provider"
              : "it is not a usable Tink keyset. That is JSON with an enabled primary key, in which the keys are either all AES-SIV or all randomised, such as AES-GCM. 'rowsmith keyset create' makes one");
    }
  }

  /** A keyset of one new key, for AES-SIV or else for AES-GCM. */
  public static Keyset create(boolean deterministic) {
    return withNewPrimary(
        KeysetHandle.newBuilder(),
        deterministic
            ? PredefinedDeterministicAeadParameters.AES256_SIV
            : PredefinedAeadParameters.AES256_GCM,
        deterministic);
  }

  /** These keys, and a new primary key of the same kind as the present one. */
  public Keyset rotate() {
    return withNewPrimary(
        KeysetHandle.newBuilder(keys), keys.getPrimary().getKey().getParameters(), deterministic);
  }

  private static Keyset withNewPrimary(
      KeysetHandle.Builder keys, Parameters kind, boolean deterministic) {
    try {
      return new Keyset(
          keys.setConfiguration(algorithms(deterministic))
              .addEntry(KeysetHandle.generateEntryFromParameters(kind).withRandomId().makePrimary())
              .build(),
          deterministic);
    } catch (GeneralSecurityException unsupported) {
      throw new ConfigFault("Tink cannot make such a key here. Check the JVM's security settings");
    }
  }

  /** Tink's JSON form on one line, which holds the keys themselves. */
  public String reveal() {
    try {
      return TinkJsonProtoKeysetFormat.serializeKeyset(
              keys, algorithms(deterministic), InsecureSecretKeyAccess.get())
          .strip();
    } catch (GeneralSecurityException unsupported) {
      throw new ConfigFault("Tink cannot write one of these keys. Remove it from the keyset");
    }
  }

  /** Whether equal values always give equal ciphertexts. */
  public boolean isDeterministic() {
    return deterministic;
  }

  /** What tells this keyset from another, without any of its keys. */
  Exhibit.EncryptionKeys describe() {
    return new Exhibit.EncryptionKeys(
        deterministic ? encrypt(new byte[0], new byte[0]) : null,
        IntStream.range(0, keys.size())
            .mapToObj(keys::getAt)
            .filter(key -> key.getStatus().equals(KeyStatus.ENABLED))
            .map(KeysetHandle.Entry::getId)
            .collect(Collectors.toUnmodifiableSet()));
  }

  /** Tink's ciphertext, in Base64. */
  public String encrypt(byte[] plaintext, byte[] associatedData) {
    try {
      return Base64.getEncoder().encodeToString(encryption.apply(plaintext, associatedData));
    } catch (GeneralSecurityException refused) {
      throw new DataFault("Tink cannot encrypt the value. Check the JVM's security settings");
    }
  }

  /** The plaintext of what {@link #encrypt} gave, or a {@link DataFault}. */
  public byte[] decrypt(String ciphertext, byte[] associatedData) {
    try {
      byte[] bytes = Base64.getDecoder().decode(ciphertext);
      // The decoder overlooks changes to the padding and to the last character's spare bits.
      if (Base64.getEncoder().encodeToString(bytes).equals(ciphertext)) {
        return decryption.apply(bytes, associatedData);
      }
    } catch (IllegalArgumentException notBase64) {
      throw new DataFault(
          "the value is not Base64, so it is no ciphertext. Check that this column was encrypted");
    } catch (GeneralSecurityException expected) {
      // Tink cannot tell a wrong key from a changed value.
    }
    throw new DataFault(
        "the value cannot be decrypted. Either the keyset lacks the key that encrypted it, or associated.data differs, or the value was changed. After a rotation, use the new keyset");
  }
}
