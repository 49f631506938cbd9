package io.rowsmith.transforms;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.statistics.Statistics;
import org.apache.kafka.connect.errors.DataException;
import org.apache.kafka.connect.source.SourceRecord;

class PipelineEqualsChainTest {
  private static final String FAILED = "failed";

  @Property(tries = 250, shrinking = ShrinkingMode.OFF)
  void onRecordsWithASchema(@ForAll Random random) {
    RandomSteps maker = new RandomSteps(random);
    // A chain also sees the NULLs that a later step replaces or filters out, and drops more
    // defaults.
    List<List<String>> steps =
        Stream.generate(maker::step)
            .map(step -> Stream.concat(step.stream(), Stream.of("column.defaults=keep")).toList())
            .limit(2 + random.nextInt(4))
            .toList();
    Chain chain = Chain.of(steps);
    Chain pipeline = Chain.pipeline(steps);
    for (int i = 0; i < 6; i++) {
      SourceRecord event = maker.event(RandomSteps.TABLE);
      String expected = result(chain, event);
      assertThat(result(pipeline, event)).as("%s on %s", steps, event).isEqualTo(expected);
      Statistics.collect(expected.startsWith(FAILED));
    }
    Statistics.coverage(failed -> failed.check(false).count(count -> count > 0));
  }

  @Property(tries = 150, shrinking = ShrinkingMode.OFF)
  void aKeyComesOutTheSameWhereverItTravels(@ForAll Random random, @ForAll boolean schemas) {
    RandomSteps maker = new RandomSteps(random);
    List<List<String>> steps = Stream.generate(maker::step).limit(3).toList();
    Chain pipeline = Chain.pipeline(steps);
    Table table = RandomSteps.TABLE.schemas(schemas);
    String row = maker.row(maker.key());
    SourceRecord create = table.withKeyHeader(table.create(row), Table.OLD_KEY, row);
    if (result(pipeline, create).startsWith(table.topic())) {
      Output output = pipeline.apply(create);
      String key = output.key().toString();
      output.hasHeader(Table.OLD_KEY, key);
      Output tombstone = pipeline.apply(table.tombstone(row)).hasKey(key);
      assertThat(tombstone.record().keySchema())
          .as("%s", steps)
          .isEqualTo(output.record().keySchema());
    }
  }

  /** The record with its schemas and headers, or else its fate. */
  private static String result(Chain chain, SourceRecord event) {
    try {
      SourceRecord output = chain.apply(event).record();
      return output == null ? "dropped" : Wire.whole(output);
    } catch (DataException error) {
      assertThat(error).hasMessageNotContaining("unexpected");
      // Only a pipeline knows what became of a column, and its label gives a place in the file.
      return FAILED
          + error
              .getMessage()
              .replaceFirst("^Pipeline's (\\w+) \\(.*?\\)", "$1")
              .replaceFirst("and '[^']*' would both", "")
              .replaceFirst(
                  "(?s)(?:there is no column ('.*?')|column ('[^']*') is gone).*", "no $1$2");
    }
  }
}
