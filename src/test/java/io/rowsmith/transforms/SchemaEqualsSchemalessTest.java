package io.rowsmith.transforms;

import static java.util.function.Predicate.not;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.statistics.Statistics;
import org.apache.kafka.connect.errors.DataException;

class SchemaEqualsSchemalessTest {
  /** A record without a schema cannot show logical types, defaults or that a column is required. */
  private static final Table TABLE =
      Table.of(
          "*id int32, *code string, text string?, must string?, count int32?, price float64?, day int32?, at int64?, zoned string?, doc string?, blob string?, tags map(string)?, home struct(zip string?, floor int32?, geo struct(lat float64)?)?");

  /**
   * Steps that differ by design. Without a schema, dates and decimals come out as text and floats,
   * a key that JSON or a map lacks is no null column, and each row decides whether a name with a
   * dot is a path.
   */
  private static final Pattern NEEDS_SCHEMA =
      Pattern.compile(
          "decimal|:timestamp|to=date|to=timestamp|date_add|10 / count|null.value|doc.a|tags.a|keep.source");

  private static final String FAILED = "failed";

  @Property(tries = 400, shrinking = ShrinkingMode.OFF)
  void stepsThatFitTheTableGiveTheSameRows(@ForAll Random random) {
    List<List<String>> steps =
        Stream.generate(new RandomSteps(random)::step)
            .filter(step -> !NEEDS_SCHEMA.matcher(step.toString()).find())
            // Only a schema tells a column that the table lacks from one that is null.
            .map(step -> step.stream().filter(not("missing.column=ignore"::equals)).toList())
            .limit(1 + random.nextInt(3))
            .toList();
    Chain typed = Chain.pipeline(steps);
    Chain untyped = Chain.pipeline(steps);
    for (int i = 0; i < 4; i++) {
      long seed = random.nextLong();
      String expected = result(typed, TABLE, seed);
      String actual = result(untyped, TABLE.schemas(false), seed);
      boolean compared = !expected.equals(FAILED) && !actual.equals(FAILED);
      // A schema shows more faults than one row does, and each side has guards of its own.
      if (compared) {
        assertThat(actual).as("%s on the event of seed %d", steps, seed).isEqualTo(expected);
      }
      Statistics.collect(compared);
    }
    Statistics.coverage(compared -> compared.check(true).percentage(share -> share > 50));
  }

  private static String result(Chain chain, Table table, long seed) {
    try {
      Output output = chain.apply(new RandomSteps(new Random(seed)).event(table));
      if (output.record() == null) {
        return "dropped";
      }
      Map<String, String> values = new TreeMap<>();
      collect("key", output.key(), values);
      collect("value", output.value(), values);
      return values.toString();
    } catch (DataException error) {
      assertThat(error).hasMessageNotContaining("unexpected");
      return FAILED;
    }
  }

  /**
   * A null and a missing entry count as the same, and so do the widths of numbers and any order of
   * keys.
   */
  private static void collect(String path, JsonNode node, Map<String, String> values) {
    if (node == null || node.isNull()) {
      return;
    }
    if (node.asText().startsWith("{")) {
      collect(path + " as text", Wire.json(node.asText()), values);
    } else if (node.isObject()) {
      node.fieldNames()
          .forEachRemaining(name -> collect(path + "/" + name, node.get(name), values));
    } else {
      values.put(
          path,
          node.isNumber()
              ? node.decimalValue().stripTrailingZeros().toPlainString()
              : node.toString());
    }
  }
}
