package io.rowsmith.transforms;

import static io.rowsmith.transforms.Digest.hashed;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.source.SourceRecord;
import org.apache.kafka.connect.transforms.RegexRouter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What goes to a reject topic. */
class RejectedRecordsTest {
  private static final Table TABLE = Table.of("*id int32, n string, ssn string?, meta string?");
  private static final String ROW =
      "{id: 1, n: 'x', ssn: 'private', meta: '{\"pin\": \"hidden\"}'}";
  private static final List<String> REJECT =
      List.of(
          "CastColumns", "casts=n:int32", "narrowing=exact", "on.error=reject", "reject.topic=bad");
  private static final List<String> DROP = List.of("DropColumns", "columns=ssn");

  private static List<String> with(List<String> step, String option) {
    List<String> more = new ArrayList<>(step);
    more.add(option);
    return more;
  }

  @SafeVarargs
  private static List<Output> everyWay(List<String>... steps) {
    List<Output> outputs = new ArrayList<>();
    for (Chain chain : List.of(Chain.of(List.of(steps)), Chain.pipeline(List.of(steps)))) {
      outputs.add(chain.apply(TABLE.update(ROW, ROW)));
      outputs.add(chain.apply(TABLE.schemas(false).update(ROW, ROW)));
      outputs.add(chain.apply(TABLE.schemas(false).plain(ROW)));
    }
    outputs.forEach(output -> assertThat(output.record().topic()).isEqualTo("bad"));
    return outputs;
  }

  private static SourceRecord throughKafka(SourceRecord record) {
    return new SourceRecord(
        null,
        null,
        "bad",
        null,
        record.keySchema(),
        record.key(),
        record.valueSchema(),
        record.value(),
        null,
        record.headers());
  }

  private static SourceRecord routed(SourceRecord record, String topic) {
    try (RegexRouter<SourceRecord> router = new RegexRouter<>()) {
      router.configure(Map.of("regex", ".*", "replacement", topic));
      return router.apply(record);
    }
  }

  @Test
  void itsHeadersSayWhy() {
    Output output =
        Chain.of(List.of(REJECT))
            .apply(TABLE.create(ROW))
            .hasRow(ROW)
            .hasHeader("rowsmith.error.column", "'n'")
            .hasHeader("rowsmith.error.topic", "'db.public.people'")
            .hasHeader("rowsmith.error.transform", "'CastColumns'")
            .hasHeader("rowsmith.error.data", "'safe'");
    assertThat(output.record().kafkaPartition()).isNull();
    assertThat(output.record().headers().lastWithName("rowsmith.error.message").value())
        .asString()
        .contains("int32");
  }

  @Test
  void itLosesWhatAnyRuleHidesAndKeepsTheRest() {
    for (Output output : everyWay(REJECT, DROP)) {
      output.neverShows("private").has("{id: 1, n: 'x'}").hasKey("{id: 1}");
    }
    everyWay(DROP, REJECT).forEach(output -> output.neverShows("private").has("{n: 'x'}"));
    everyWay(REJECT, List.of("DropColumns", "keep=id,n"))
        .forEach(output -> output.hasRow("{id: 1, n: 'x'}"));
  }

  @Test
  void aColumnIsFollowedThroughRenamesAndFlattening() {
    everyWay(
            REJECT,
            List.of("RenameColumns", "renames=ssn:tax"),
            List.of("DropColumns", "columns=t*"))
        .forEach(output -> output.neverShows("private").has("{n: 'x'}"));
    everyWay(
            REJECT,
            List.of("FlattenJson", "columns=meta", "keys=pin:string", "delimiter=_"),
            List.of("DropColumns", "columns=meta_pin"))
        .forEach(output -> output.neverShows("hidden").has("{ssn: 'private'}"));
  }

  @Test
  void itsKeyAndKeyHeadersComeOutAsATombstonesDo() {
    List<String> hash = List.of("HashColumns", "columns=id", "algorithm=SHA-256");
    everyWay(REJECT, hash).forEach(output -> output.hasKey(hashed("{id: #1#}")));
    Chain.of(List.of(REJECT, hash))
        .apply(TABLE.withKeyHeader(TABLE.create(ROW), Table.OLD_KEY, "{id: 2}"))
        .hasHeader(Table.OLD_KEY, hashed("{id: #2#}"));
  }

  @Test
  void aKeyThatCannotBeHiddenIsLeftOut() {
    Chain.of(List.of(REJECT, DROP))
        .apply(Table.rekeyed(TABLE.create(ROW), Schema.STRING_SCHEMA, "private"))
        .hasKey(null)
        .neverShows("private");
    everyWay(REJECT, List.of("DropColumns", "columns=id")).forEach(output -> output.hasKey(null));
  }

  @Test
  void aSlipInALaterRuleLeaksNothing() {
    for (String slip : List.of("ID", "i_d*")) {
      everyWay(REJECT, List.of("HashColumns", "algorithm=MD5", "columns=" + slip))
          .forEach(output -> assertThat(output.hasKey(null).row().has("id")).isFalse());
    }
    everyWay(REJECT, List.of("DropColumns", "columns=SSN"))
        .forEach(output -> output.neverShows("private"));
  }

  @Test
  void itsMessageQuotesNoValue() {
    everyWay(
            List.of(
                "ValidateRows",
                "check=ssn = ''",
                "error.values=true",
                "on.error=reject",
                "reject.topic=bad"),
            DROP)
        .forEach(output -> output.neverShows("private"));
  }

  @Test
  void aRuleForTheRoutedNameHidesTooButOneForAnotherTableDoesNot() {
    SourceRecord rejected =
        routed(Chain.of(List.of(REJECT)).apply(TABLE.create(ROW)).record(), "all");
    Chain.of(List.of(with(DROP, "tables=all"))).apply(rejected).neverShows("private");
    Chain.of(List.of(with(DROP, "tables=public.orders"))).apply(rejected).isUntouched();
  }

  @ParameterizedTest
  @ValueSource(strings = {"clean", "db.public.people"})
  void noRouterCarriesItOff(String topic) {
    SourceRecord rejected = Chain.of(List.of(REJECT)).apply(TABLE.create(ROW)).record();
    assertThat(routed(rejected, topic).topic()).isEqualTo("bad");
  }

  @Test
  void onlyARawOneCanBeReplayed() {
    Chain drop = Chain.of(List.of(DROP));
    SourceRecord safe = Chain.of(List.of(REJECT, DROP)).apply(TABLE.create(ROW)).record();
    drop.fails(throughKafka(safe), "replayed", "reject.data=raw");
    everyWay(with(REJECT, "reject.data=raw"), DROP)
        .forEach(
            raw -> {
              assertThat(raw.record().value()).isSameAs(raw.input().value());
              drop.apply(throughKafka(raw.record())).neverShows("private").has("{n: 'x'}");
            });
  }

  @Test
  void noDefaultCanReplaceANullOfARejectedRow() {
    SourceRecord record = Table.of("n int32, tier string? = 'basic'").create("{n: 1, tier: null}");
    for (String data : List.of("safe", "raw")) {
      Chain.of(
              "ValidateRows",
              "check=n > 1",
              "on.error=reject",
              "reject.topic=bad",
              "reject.data=" + data)
          .apply(record)
          .hasRow("{n: 1, tier: null}")
          .hasType("tier", "string?");
    }
  }
}
