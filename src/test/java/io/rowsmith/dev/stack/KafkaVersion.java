package io.rowsmith.dev.stack;

/** The versions of Kafka Connect that Rowsmith is tested on. */
public enum KafkaVersion {
  OLDEST("3.7.2"),
  LAST_OF_3("3.9.2"),
  NEWEST("4.4.0");

  private final String number;

  KafkaVersion(String number) {
    this.number = number;
  }

  public String number() {
    return number;
  }

  @Override
  public String toString() {
    return "Kafka " + number;
  }
}
