package io.rowsmith.error;

import java.util.List;
import java.util.stream.Collectors;

/**
 * One or more problems that the configuration alone shows. Its message has a line for each, and may
 * quote the configuration.
 */
public final class ConfigFault extends Fault {
  private static final long serialVersionUID = 1L;

  private final transient List<Problem> problems;

  public ConfigFault(String message) {
    this(Location.UNKNOWN, message);
  }

  public ConfigFault(Location location, String message) {
    this(List.of(new Problem(location, message)));
  }

  public ConfigFault(List<Problem> problems) {
    super(problems.stream().map(Problem::inWords).collect(Collectors.joining("\n")));
    this.problems = List.copyOf(problems);
  }

  /** Stops the reading of something that depends on a part whose problem is already gathered. */
  public static ConfigFault alreadyTold() {
    return new ConfigFault(List.of());
  }

  @Override
  public List<Problem> problems() {
    return problems;
  }
}
