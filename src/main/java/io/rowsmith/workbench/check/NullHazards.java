package io.rowsmith.workbench.check;

import io.rowsmith.rule.CommonOptions;
import io.rowsmith.workbench.config.Configuration;
import io.rowsmith.workbench.config.TransformConfig;
import io.rowsmith.workbench.run.Chain;
import io.rowsmith.workbench.run.RunningTransform;
import org.jspecify.annotations.Nullable;

/**
 * Where a NULL becomes its column's default. A Rowsmith transform takes the default out of the
 * schema, so that leaves what comes before the first one, and {@code column.defaults=keep}.
 */
final class NullHazards {
  private static final String ID = "null-defaults";
  private static final String KEEP_NULLS = "replace.null.with.default";
  private static final String HARM = " puts a column's default in place of NULL. Set ";

  private NullHazards() {}

  static void find(Chain chain, Findings findings) {
    Configuration configuration = chain.configuration();

    boolean exposed = true;
    for (RunningTransform transform : chain.transforms()) {
      TransformConfig config = transform.config();
      if (config.type() != null) {
        exposed &=
            transform.rules().stream()
                .anyMatch(
                    written ->
                        written.rule().commonOptions().columnDefaults()
                            == CommonOptions.ColumnDefaults.KEEP);
      } else if (exposed
          && (transform.declares(KEEP_NULLS) || config.simpleName().equals("ExtractNewRecordState"))
          && !config.options().getOrDefault(KEEP_NULLS, "").trim().equalsIgnoreCase("false")) {
        findings.warn(
            ID,
            "%s%stransforms.%s.%s=false, if the worker's version has it"
                .formatted(config.title(), HARM, config.alias(), KEEP_NULLS));
      }
    }
    if (!configuration.isPipelineFile() && (exposed || configuration.isSink())) {
      // A sink without rules of its own most likely reads a topic whose source has them.
      boolean downstream = configuration.isSink() && chain.rules().isEmpty();
      String text = converter(configuration);
      if (text != null) {
        boolean isKnown = !configuration.get("value.converter").isEmpty();
        findings.add(
            ID,
            isKnown && !downstream,
            text + (downstream ? ", unless Rowsmith's rules ran on the source" : ""));
      }
    }
  }

  /** What to say of the converter of values, or null if it keeps NULLs. */
  private static @Nullable String converter(Configuration configuration) {
    String converter = configuration.get("value.converter");
    String name = converter.substring(converter.lastIndexOf('.') + 1);
    if (converter.isEmpty()) {
      return "The worker's converter applies. If it is Kafka's JsonConverter, it"
          + HARM
          + "value.converter."
          + KEEP_NULLS
          + "=false beside value.converter, here or on the worker";
    }
    if (converter.startsWith("io.confluent.connect.")) {
      String option = "value.converter.ignore.default.for.nullables";
      return configuration.get(option).equalsIgnoreCase("true")
          ? null
          : name + HARM + option + "=true";
    }
    String replaces = configuration.get("value.converter." + KEEP_NULLS);
    boolean safe =
        !name.equals("JsonConverter")
            || (replaces.isEmpty()
                ? converter.startsWith("io.rowsmith.")
                : replaces.equalsIgnoreCase("false"))
            || (configuration.isSink()
                && configuration.get("value.converter.schemas.enable").equalsIgnoreCase("false"));
    return safe ? null : name + HARM + "value.converter." + KEEP_NULLS + "=false";
  }
}
