package io.rowsmith.workbench.config;

import io.rowsmith.rule.RuleTrait;
import java.util.Locale;

/** The options that hold keys. They are set on a transform, and never stand in a pipeline file. */
public enum Credential {
  SECRET("secret", "hashes", RuleTrait.USES_SECRET, "a stand-in for a secret that is not at hand"),
  /** Its stand-in is an AES-SIV key that anyone can read here. */
  KEYSET(
      "keyset",
      "ciphertexts",
      RuleTrait.USES_KEYSET,
      """
      {"primaryKeyId": 1, "key": [{"keyId": 1, "status": "ENABLED", "outputPrefixType": "TINK", "keyData": {
        "typeUrl": "type.googleapis.com/google.crypto.tink.AesSivKey", "keyMaterialType": "SYMMETRIC",
        "value": "EkBUaGlzIGtleSBpcyBhIHN0YW5kLWluIGZvciBwcmV2aWV3cywgYW5kIGl0IHByb3RlY3RzIG5vdGhpbmcuLi4u"}}]}
      """);

  private final String option;
  private final String results;
  private final RuleTrait trait;
  private final String standIn;

  Credential(String option, String results, RuleTrait trait, String standIn) {
    this.option = option;
    this.results = results;
    this.trait = trait;
    this.standIn = standIn;
  }

  /** The credential of an option that is a password. */
  public static Credential named(String option) {
    return valueOf(option.replace(".secret", "").toUpperCase(Locale.ROOT));
  }

  public String option() {
    return option;
  }

  /** The name of the option under which Debezium keeps it out of its log. */
  public String maskedOption() {
    return option.endsWith("secret") ? option : option + ".secret";
  }

  /** A word for the values that depend on it. */
  public String results() {
    return results;
  }

  /** What marks the rules that use it. */
  public RuleTrait trait() {
    return trait;
  }

  /** What the commands use when the real one is not at hand. */
  public String standIn() {
    return standIn;
  }

  /** The environment variable that holds it for a bare pipeline file. */
  public String variable() {
    return "ROWSMITH_" + name();
  }

  public String placeholder() {
    return "${env:" + variable() + "}";
  }
}
