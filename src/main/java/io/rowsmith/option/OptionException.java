package io.rowsmith.option;

import org.apache.kafka.common.config.ConfigException;

/** A bad option. The message names it, and does not repeat its value, which may be a secret. */
public final class OptionException extends ConfigException {
  private static final long serialVersionUID = 1L;

  private final String option;

  public OptionException(String option, String problem) {
    super("Option '" + option + "': " + problem);
    this.option = option;
  }

  public OptionException(Option option, String problem) {
    this(option.name(), problem);
  }

  public String option() {
    return option;
  }
}
