package io.rowsmith.dev.manual;

import static java.util.stream.Collectors.joining;

import io.rowsmith.option.Common;
import io.rowsmith.option.Option;
import io.rowsmith.option.TransformType;
import io.rowsmith.pipeline.TransformTypes;
import java.util.List;
import java.util.stream.Stream;
import org.apache.kafka.common.config.ConfigDef;

/** Writes the tables of transforms and of their options, as the worker is told them. */
final class TransformReference {
  private TransformReference() {}

  static String index() {
    return "| Transform | What it does |\n|---|---|\n"
        + TransformTypes.ALL.stream()
            .map(type -> row("[" + type.name() + "](" + type.name() + ".md)", type.summary()))
            .collect(joining());
  }

  static String options(String transform) {
    TransformType type = TransformTypes.named(transform);
    return type.summary()
        + "\n\n"
        + table(type.options(), type.configDef())
        + "\nIt also takes the [common options](README.md#common-options).\n";
  }

  static String commonOptions() {
    return table(Common.ALL, TransformTypes.ALL.get(0).configDef());
  }

  private static String table(List<Option<?>> options, ConfigDef definition) {
    StringBuilder table = new StringBuilder("| Option | Default | Meaning |\n|---|---|---|\n");
    for (Option<?> option : options) {
      ConfigDef.ConfigKey key = definition.configKeys().get(option.name());
      String fallback =
          !key.hasDefault()
              ? "required"
              : key.defaultValue == null ? "" : "`" + key.defaultValue + "`";
      String choices =
          option.choices().isEmpty()
              ? ""
              : " One of `" + String.join("`, `", option.choices()) + "`.";
      table.append(row("`" + key.name + "`", fallback, key.documentation + choices));
    }
    return table.toString();
  }

  private static String row(String... cells) {
    return Stream.of(cells)
        .map(cell -> cell.replace("|", "\\|"))
        .collect(joining(" | ", "| ", " |\n"));
  }
}
