package io.rowsmith.error;

import java.util.Arrays;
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

  /** A library's message may quote a row, so only the class and the place go out. */
  public static String describeUnexpected(Throwable unexpected) {
    return "unexpected "
        + unexpected.getClass().getName()
        + Arrays.stream(unexpected.getStackTrace())
            .filter(frame -> frame.getClassName().startsWith("io.rowsmith."))
            .findFirst()
            .map(frame -> " (" + frame.getFileName() + ":" + frame.getLineNumber() + ")")
            .orElse("")
        + ". This is a fault in Rowsmith; please report it";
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
