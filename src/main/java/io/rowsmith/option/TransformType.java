package io.rowsmith.option;

import io.rowsmith.bind.Program;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.common.config.ConfigDef;

/** One of the transforms: its name, its options, and how they become a program. */
public interface TransformType {
  /** The simple name of its class. */
  String name();

  /** A sentence that says what it does. */
  String summary();

  /** Its own options, without the common ones. */
  List<Option> options();

  Program program(Options options);

  default List<Option> allOptions() {
    return Stream.concat(options().stream(), Common.ALL.stream()).toList();
  }

  /** Throws an {@link OptionException} for a bad or unknown option. */
  default Program configure(Map<String, ?> given) {
    return program(new Options(this, given, Shared.start(), false));
  }

  default ConfigDef configDef() {
    return Validation.configDef(this);
  }
}
