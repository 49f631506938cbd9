package io.rowsmith.workbench.scan;

import static io.rowsmith.workbench.scan.ColumnValuesTest.scan;
import static org.assertj.core.api.Assertions.assertThat;

import io.rowsmith.type.Type;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class NestedValuesTest {
  private static List<String> paths(List<ColumnFinding> findings) {
    return findings.stream().map(finding -> finding.path() + " " + finding.kind()).toList();
  }

  @Test
  void partsOfJsonMapsAndArraysAreNamedByTheirPaths() {
    assertThat(paths(scan("meta", " {\"email\": \"wren@example.org\", \"plan\": \"gold\"}")))
        .containsExactly("meta.email EMAIL");
    assertThat(paths(scan("contacts", List.of(Map.of("phone", "4155550132", "type", "home")))))
        .containsExactly("contacts[*].phone PHONE");
    assertThat(paths(scan("c7", "[[\"wren@example.org\"]]"))).containsExactly("c7[*][*] EMAIL");
    assertThat(paths(scan("meta", Map.of("raw", "{\"dob\": \"1990-02-03\"}"))))
        .containsExactly("meta.raw.dob BIRTH_DATE");
  }

  @Test
  void aPartTakesItsMeaningFromWhatHoldsIt() {
    String order =
        """
        {"product": {"name": "Lamp"}, "buyer": {"name": "Wren Oakhart"},
         "address": {"line1": "Quillon House", "city": "Eastmarsh"}}""";

    assertThat(paths(scan("data", order)))
        .containsExactly("data.buyer.name NAME", "data.address.line1 ADDRESS");
    assertThat(paths(scan("credentials", "{\"qq\": 1}"))).containsExactly("credentials SECRET");
    assertThat(paths(scan("phones", "[]"))).containsExactly("phones PHONE");
  }

  @Test
  void theMembersOfAStructAreJudgedWithoutValues() {
    Type contact = Type.struct(List.of(new Type.Member("zq_phone", Type.STRING)));
    Type point =
        Type.struct(
            List.of(new Type.Member("x", Type.FLOAT64), new Type.Member("wkb", Type.BYTES)));
    TableScan scan = new TableScan("t");
    scan.add("contacts", Type.array(contact), false, null);
    scan.add("c7", point, false, null);

    assertThat(paths(scan.findings())).containsExactly("contacts[*].zq_phone PHONE", "c7 LOCATION");
    assertThat(scan.findings())
        .extracting(found -> !found.path().equals(found.column()))
        .containsExactly(true, false);
  }

  @Test
  void keysThatAreDataAreReportedAndNeverShown() {
    List<ColumnFinding> byAddress =
        scan("seen", "{\"wren@example.org\": {\"ip\": \"203.0.113.54\"}}");
    assertThat(paths(byAddress)).containsExactly("seen.*.ip IP_ADDRESS", "seen EMAIL");
    assertThat(byAddress.toString()).doesNotContain("wren");

    for (String key : List.of("woakhart", "Wren Oakhart", "Maria", "4155550132", "u48213")) {
      List<ColumnFinding> findings = scan("seen", Map.of(key, Map.of("ip", "203.0.113.54")));
      assertThat(paths(findings)).contains("seen.*.ip IP_ADDRESS");
      assertThat(findings.toString()).doesNotContain(key);
    }
  }

  @Test
  void aKeyThatIsNotShownStillSaysWhatItsValueIs() {
    assertThat(paths(scan("meta", Map.of("db.password", "plum-tree-9"))))
        .containsExactly("meta.* SECRET");
  }

  @Test
  void anUnknownKeyIsShownOnceMostObjectsHaveItWithDifferentValues() {
    Map<String, String> first = Map.of("zq", "a@example.org");

    assertThat(paths(scan("meta", first, first, first))).containsExactly("meta.* EMAIL");
    assertThat(
            paths(
                scan("meta", first, Map.of("zq", "b@example.org"), Map.of("zq", "c@example.org"))))
        .containsExactly("meta.zq EMAIL");
  }

  @Test
  void endlessNewKeysDoNotHideALaterOne() {
    TableScan scan = new TableScan("t");
    for (int row = 0; row < 5_000; row++) {
      String key = "q" + Integer.toString(row, 26).replaceAll("\\d", "$0z");
      scan.add("meta", null, false, Map.of(key, Map.of("size", 3L)));
    }
    scan.add("meta", null, false, Map.of("password", "plum-tree-9"));

    assertThat(paths(scan.findings())).contains("meta.password SECRET");
  }

  @Test
  void jsonThatIsTooDeepIsJudgedAsText() {
    String deep = "[".repeat(5_000) + "\"wren@example.org\"" + "]".repeat(5_000);

    assertThat(paths(scan("meta", deep))).containsExactly("meta FREE_TEXT");
  }
}
