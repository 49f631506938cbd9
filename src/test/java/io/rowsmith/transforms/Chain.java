package io.rowsmith.transforms;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.rowsmith.SilentListener;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.connect.errors.DataException;
import org.apache.kafka.connect.source.SourceRecord;
import org.assertj.core.api.AbstractThrowableAssert;

/**
 * Transforms in a row, as a worker runs them. It checks that no input is changed, and publishes
 * nothing, so it needs no closing.
 */
record Chain(List<RowTransform<SourceRecord>> transforms) {

  /** One transform, with options written as {@code name=value}. */
  static Chain of(String transform, String... options) {
    return new Chain(List.of()).then(transform, options);
  }

  /** From steps that are each a transform's name and then its options. */
  static Chain of(List<List<String>> steps) {
    Chain chain = new Chain(List.of());
    for (List<String> step : steps) {
      chain = chain.then(step.get(0), optionsOf(step));
    }
    return chain;
  }

  /** The same steps in one Pipeline. */
  static Chain pipeline(List<List<String>> steps) {
    ObjectNode file = Wire.object();
    ArrayNode list = file.putObject("tables").putObject("*").putArray("steps");
    steps.forEach(
        step -> options(optionsOf(step)).forEach(list.addObject().put("type", step.get(0))::put));
    return of("Pipeline", "pipeline=" + file);
  }

  /** The steps as a chain, or in one Pipeline. */
  @SafeVarargs
  @SuppressWarnings("varargs")
  static Chain either(boolean onePass, List<String>... steps) {
    return onePass ? pipeline(List.of(steps)) : of(List.of(steps));
  }

  private static String[] optionsOf(List<String> step) {
    return step.stream().skip(1).toArray(String[]::new);
  }

  Chain then(String transform, String... options) {
    RowTransform<SourceRecord> next = create(transform);
    next.configure(options(options), topic -> new SilentListener());
    return new Chain(Stream.concat(transforms.stream(), Stream.of(next)).toList());
  }

  @SuppressWarnings("unchecked")
  static RowTransform<SourceRecord> create(String transform) {
    try {
      return (RowTransform<SourceRecord>)
          Class.forName("io.rowsmith.transforms." + transform).getConstructor().newInstance();
    } catch (ReflectiveOperationException unknown) {
      throw new IllegalArgumentException(transform, unknown);
    }
  }

  static Map<String, String> options(String... options) {
    Map<String, String> map = new LinkedHashMap<>();
    Arrays.stream(options)
        .map(option -> option.split("=", 2))
        .forEach(sides -> map.put(sides[0], sides[1]));
    return map;
  }

  /** JSON from text that has single quotes or none. */
  static String json(String option, String lenient) {
    return option + "=" + Wire.json(lenient);
  }

  Output apply(SourceRecord input) {
    return apply(input, false);
  }

  /** For a chain that gives every value a schema. */
  Output typed(SourceRecord input) {
    return apply(input, true);
  }

  /** For a chain that may turn a value into a tombstone, or a tombstone into a value. */
  Output reshaping(SourceRecord input) {
    SourceRecord record = run(input);
    return new Output(record == null ? input : record, record);
  }

  private Output apply(SourceRecord input, boolean declaresSchema) {
    return new Output(input, run(input), declaresSchema);
  }

  private SourceRecord run(SourceRecord input) {
    String given = Wire.whole(input);
    SourceRecord record = input;
    for (RowTransform<SourceRecord> transform : transforms) {
      record = record == null ? null : transform.apply(record);
    }
    assertThat(Wire.whole(input)).as("the input afterwards").isEqualTo(given);
    return record;
  }

  AbstractThrowableAssert<?, ?> fails(SourceRecord input, String... words) {
    return assertThatThrownBy(() -> apply(input))
        .isInstanceOf(DataException.class)
        .hasNoCause()
        .hasMessageNotContaining("unexpected")
        .hasMessageContainingAll(words);
  }

  /** Asserts that both configuring and the worker's validate call refuse the options. */
  static void refuses(String transform, List<String> options, String... words) {
    assertThatThrownBy(() -> of(transform, options.toArray(String[]::new)))
        .isInstanceOf(ConfigException.class)
        .hasMessageContainingAll(words);
    assertThat(String.join("\n", validate(transform, options))).contains(words);
  }

  /** The errors that a worker would report, for which it embeds the transform's definition. */
  static List<String> validate(String transform, List<String> options) {
    ConfigDef connector = new ConfigDef();
    connector.embed("transforms.t.", "Transforms: t", 0, create(transform).config());
    return connector
        .validate(
            options(
                options.stream().map(option -> "transforms.t." + option).toArray(String[]::new)))
        .stream()
        .flatMap(value -> value.errorMessages().stream().map(error -> value.name() + ": " + error))
        .toList();
  }
}
