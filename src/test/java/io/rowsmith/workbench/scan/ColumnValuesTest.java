package io.rowsmith.workbench.scan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.rowsmith.type.Type;
import io.rowsmith.workbench.scan.ColumnFinding.Confidence;
import io.rowsmith.workbench.scan.ColumnFinding.Proposal;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Every value here is invented, or is one that its issuer publishes for tests. */
class ColumnValuesTest {
  static List<ColumnFinding> scan(String column, Object... values) {
    TableScan scan = new TableScan("t");
    for (Object value : values) {
      scan.add(column, null, false, value);
    }
    return scan.findings();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          EMAIL        | wren.oakhart+shop@example.org
          EMAIL        | zoë@firma.test
          PHONE        | +44 20 7946 0958
          PHONE        | +14155550132
          PHONE        | (415) 555-0132
          PHONE        | 020 7946 0958
          CARD         | 4111111111111111
          CARD         | 5555 5555 5555 4444
          CARD         | 378282246310005
          BANK_ACCOUNT | GB82 WEST 1234 5698 7654 32
          NATIONAL_ID  | 987-65-4321
          NATIONAL_ID  | AB 12 34 56 C
          NATIONAL_ID  | 046 454 286
          IP_ADDRESS   | 203.0.113.54
          IP_ADDRESS   | 2001:db8::7334
          POSTCODE     | ZZ9 4QT
          LOCATION     | 48.20817, 16.37381
          LOCATION     | POINT(16.37381 48.20817)
          ADDRESS      | 14 Quillon Road, Eastmarsh
          ADDRESS      | Quillonstraße 14
          NAME         | Maria Oakhart
          NAME         | OAKHART, PETER
          SECRET       | $2b$12$abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0
          SECRET       | eyJhbGciOiJub25lIn0.eyJzdWIiOiIxIn0.
          SECRET       | postgres://app:not-a-real-one@db.example/shop
          FREE_TEXT    | Please write to wren@example.org.
          FREE_TEXT    | Ring me on +44 20 7946 0958 after six
          FREE_TEXT    | Call (415) 555-0132 2 hours before
          FREE_TEXT    | Paid with 4111 1111 1111 1111, twice
          FREE_TEXT    | Refund to DE89370400440532013000 today
          FREE_TEXT    | Refund to BE68 5390 0754 7034 ASAP
          FREE_TEXT    | Her number is 987-65-4321.
          FREE_TEXT    | Signed in from 203.0.113.54
          FREE_TEXT    | The new password: plum-tree-9
          FREE_TEXT    | Leave the parcel with the neighbour at 14 Quillon Road if nobody is in
          FREE_TEXT    | Spoke to Maria Oakhart about the delay
          FREE_TEXT    | {"broken": "wren@example.org
          """)
  void valuesGiveAwayAColumnWhoseNameSaysNothing(PersonalData kind, String value) {
    assertThat(scan("c7", value))
        .singleElement()
        .satisfies(
            finding -> {
              assertThat(finding.kind()).isEqualTo(kind);
              assertThat(finding.reason()).contains("1 of 1").doesNotContain(value);
            });
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "4111111111111112",
        "GB83 WEST 1234 5698 7654 32",
        "046 454 287",
        "logo@2x.png",
        "2024-03-09",
        "09.03.2024",
        "2024-03-09 10:15:00",
        "10:15:00",
        "+1234567.89",
        "4155550132",
        "127.0.0.1",
        "1.2.3",
        "3f2b8c1e-5a47-4c1d-9e0b-7a6d5c4b3a21",
        "978-3-16-148410-0",
        "https://example.org/a?b=1",
        "Peter Oakhart Ltd",
        "2 boxes of 12",
        "Left at the door",
        "Order 4111111111111111 was sent",
        "Needs version 10.2.0.1 or newer",
        "[]",
        "{}"
      })
  void lookalikesAreLeftAlone(String value) {
    assertThat(scan("c7", value)).isEmpty();
  }

  @Test
  void sixteenDigitsAreNotACardBecauseSomePassTheChecksum() {
    Random random = new Random(7);
    Object[] numbers =
        Stream.generate(() -> "4" + random.nextLong(100_000_000_000_000L, 999_999_999_999_999L))
            .limit(500)
            .toArray();

    assertThat(scan("c7", numbers)).isEmpty();
    assertThat(scan("order_number", "4111111111111111")).isEmpty();
  }

  @Test
  void aNameExplainsValuesThatOnlyLookPersonal() {
    assertThat(scan("product_name", "Alice Armchair", "Oscar Table Lamp")).isEmpty();
    assertThat(scan("app_version", "10.2.0.1", "10.2.1.7")).isEmpty();
    assertThat(scan("email", "Y", "N")).isEmpty();
    assertThat(scan("customer_name", "Quillon Ltd", "Eastmarsh GmbH")).isEmpty();
  }

  @Test
  void valuesThatProveAKindOverruleTheName() {
    assertThat(scan("email_verified", "wren@example.org"))
        .extracting(ColumnFinding::kind)
        .containsExactly(PersonalData.EMAIL);
    assertThat(scan("address", "203.0.113.54"))
        .extracting(ColumnFinding::kind)
        .containsExactly(PersonalData.IP_ADDRESS);
  }

  @Test
  void confidenceRisesWithTheEvidence() {
    assertThat(scan("phone", "4155550132").get(0).confidence()).isEqualTo(Confidence.HIGH);
    assertThat(scan("phone", "", "n/a", null).get(0).confidence()).isEqualTo(Confidence.MEDIUM);
    assertThat(scan("phone", "ask at the desk").get(0).confidence()).isEqualTo(Confidence.LOW);
  }

  @Test
  void oneValueAmongManyIsEnoughEvenAtTheEndOfALongText() {
    Stream<String> ordinary = Stream.generate(() -> "Left at the door").limit(2_000);
    String last = "Nobody was in. ".repeat(10_000) + "Try wren@example.org";

    assertThat(scan("c7", Stream.concat(ordinary, Stream.of(last)).toArray()))
        .extracting(ColumnFinding::kind, ColumnFinding::reason)
        .containsExactly(
            tuple(PersonalData.FREE_TEXT, "the text holds an email address in 1 of 2001 values"));
    assertThat(scan("setting", "dark", "wren@example.org", "metric"))
        .extracting(ColumnFinding::kind, ColumnFinding::confidence)
        .containsExactly(tuple(PersonalData.EMAIL, Confidence.LOW));
  }

  @Test
  void identifiersAreHashedAndSecretsDroppedUnlessTheyAreTheKey() {
    TableScan scan = new TableScan("sessions");
    scan.add("token", Type.STRING, true, "k3j4h5g6f7d8");
    scan.add("refresh_token", Type.STRING, false, "q9w8e7r6t5y4");
    scan.add("email", Type.STRING, false, "wren@example.org");
    scan.add("c7", Type.STRING, false, "Asked for by wren@example.org");

    assertThat(scan.findings())
        .extracting(ColumnFinding::treatment)
        .containsExactly(Proposal.HASH, Proposal.DROP, Proposal.HASH, Proposal.DROP);
  }
}
