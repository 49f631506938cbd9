package io.rowsmith.workbench.scan;

/** The kinds of personal data that a scan recognises. */
public enum PersonalData {
  NAME("person's name"),
  EMAIL("email address"),
  PHONE("phone number"),
  ADDRESS("street address"),
  POSTCODE("postcode"),
  BIRTH_DATE("birth date"),
  NATIONAL_ID("national or tax number"),
  PASSPORT("passport number"),
  CARD("payment card number"),
  BANK_ACCOUNT("IBAN or bank account"),
  IP_ADDRESS("IP address"),
  LOCATION("precise location"),
  SECRET("password or token"),
  FREE_TEXT("free text");

  private final String label;

  PersonalData(String label) {
    this.label = label;
  }

  /** The name that users see, such as "email address". */
  public String label() {
    return label;
  }

  /** The label as it stands in a sentence, such as "an email address". */
  String withArticle() {
    return this == FREE_TEXT ? label : (label.matches("[eI].*") ? "an " : "a ") + label;
  }
}
