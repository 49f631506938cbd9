package io.rowsmith.transforms;

import static io.rowsmith.transforms.PlantedTable.HARMLESS;
import static io.rowsmith.transforms.PlantedTable.PLANTED;
import static org.assertj.core.api.Assertions.assertThat;

import io.rowsmith.CapturedLog;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.statistics.Statistics;
import net.jqwik.api.statistics.StatisticsReport;
import org.apache.kafka.connect.errors.DataException;
import org.apache.kafka.connect.source.SourceRecord;
import org.apache.kafka.connect.transforms.Transformation;

/**
 * A hidden value is in no byte of the output, in no message and in no log line, whatever the form
 * of the record and however the rule is written. Only a mistake in the rules may fail a record.
 */
class HiddenValuesPropertyTest {
  enum Outcome {
    PASSED,
    REJECTED,
    FAILED
  }

  @Property(tries = 1500, shrinking = ShrinkingMode.OFF)
  @StatisticsReport(onFailureOnly = true)
  void noCopyOfAHiddenValueSurvives(@ForAll Random random) {
    run(random).forEach(Statistics::collect);
    Statistics.coverage(
        outcomes -> {
          outcomes.check(Outcome.PASSED).percentage(percent -> percent > 60);
          outcomes.check(Outcome.REJECTED).percentage(percent -> percent > 2);
          outcomes.check(Outcome.FAILED).percentage(percent -> percent > 2);
        });
  }

  static List<Outcome> run(Random random) {
    PlantedTable table = PlantedTable.random(random);
    HidingRules rules = new HidingRules(table, random);
    List<Outcome> outcomes = new ArrayList<>();
    try (CapturedLog log = new CapturedLog()) {
      List<Transformation<SourceRecord>> chain = rules.start();
      try {
        for (SourceRecord input : table.records(random)) {
          String given = table + "\n" + rules + "\n" + Wire.whole(input) + "\n";
          outcomes.add(judge(chain, input, rules.flawed(), given));
        }
      } finally {
        chain.forEach(Transformation::close);
      }
      assertThat(log.lines()).noneMatch(line -> line.contains(PLANTED));
    }
    return outcomes;
  }

  private static Outcome judge(
      List<Transformation<SourceRecord>> chain, SourceRecord input, boolean mayFail, String given) {
    SourceRecord output = input;
    try {
      for (Transformation<SourceRecord> transform : chain) {
        output = transform.apply(output);
      }
    } catch (DataException failure) {
      assertThat(failure).as(given).hasNoCause().hasMessageNotContainingAny(PLANTED, "unexpected");
      assertThat(mayFail).as("%sfailed with: %s", given, failure.getMessage()).isTrue();
      return Outcome.FAILED;
    }
    String written = output.topic() + Wire.whole(output);
    assertThat(written).as(given).doesNotContain(PLANTED);
    if (output.headers().lastWithName("rowsmith.error.message") != null) {
      assertThat(output.topic()).as(given).isEqualTo(HidingRules.REJECTS);
      return Outcome.REJECTED;
    }
    if (Wire.whole(input).contains(HARMLESS) && output.value() != null) {
      assertThat(written).as(given).contains(HARMLESS);
    }
    return Outcome.PASSED;
  }
}
