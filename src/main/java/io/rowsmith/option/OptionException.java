package io.rowsmith.option;

import io.rowsmith.error.ConfigFault;
import io.rowsmith.error.Problem;
import java.util.List;
import org.apache.kafka.common.config.ConfigException;

/** A transform's problems as a worker expects them. The message has a line for each. */
public final class OptionException extends ConfigException {
  private static final long serialVersionUID = 1L;

  private final ConfigFault fault;

  OptionException(ConfigFault fault) {
    super(fault.getMessage());
    this.fault = fault;
  }

  /** Each one's location names an option. */
  public List<Problem> problems() {
    return fault.problems();
  }
}
