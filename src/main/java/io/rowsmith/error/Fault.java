package io.rowsmith.error;

import java.util.List;

/**
 * Something that the user can mend. The message gives the cause and the fix, and never a row value.
 * There is no chained cause, since a library's message may quote its input.
 */
public abstract sealed class Fault extends RuntimeException
    permits ConfigFault, BindFault, DataFault {
  private static final long serialVersionUID = 1L;

  private final String message;

  Fault(String message) {
    super(message, null, false, false);
    this.message = message;
  }

  @Override
  public final String getMessage() {
    return message;
  }

  public List<Problem> problems() {
    return List.of(new Problem(Location.UNKNOWN, message));
  }

  /** This fault as one of the configuration, with each problem {@link Problem#within} there. */
  public final ConfigFault within(Location outer) {
    return new ConfigFault(problems().stream().map(problem -> problem.within(outer)).toList());
  }
}
