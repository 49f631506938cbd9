package io.rowsmith.option;

import io.rowsmith.bind.Program;
import io.rowsmith.error.ConfigFault;
import io.rowsmith.error.Location;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.types.Password;

/** One of the transforms: its name, its options, and how they become a program. */
public interface TransformType {
  /** The simple name of its class. */
  String name();

  /** A sentence that says what it does. */
  String summary();

  /** Its own options, without the common ones. */
  List<Option<?>> options();

  Program program(Options options);

  default List<Option<?>> allOptions() {
    return Stream.concat(options().stream(), Common.ALL.stream()).toList();
  }

  /** Throws an {@link OptionException} with every problem of the options. */
  default Program configure(Map<String, ?> given) {
    return configure(given, Path.of(""));
  }

  /** The same, where relative paths start at a folder. */
  default Program configure(Map<String, ?> given, Path folder) {
    Map<String, OptionValue> values = new LinkedHashMap<>();
    given.forEach(
        (name, value) -> {
          if (value != null && !name.equals("type") && !StepType.WORKERS_OWN.contains(name)) {
            values.put(
                name,
                OptionValue.of(
                    value instanceof Password password ? password.value() : value.toString()));
          }
        });
    try {
      return program(new Options(this, Shared.start(folder), Location.UNKNOWN, null).take(values));
    } catch (ConfigFault fault) {
      throw new OptionException(fault);
    }
  }

  default ConfigDef configDef() {
    return Validation.configDef(this);
  }
}
