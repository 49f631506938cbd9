package io.rowsmith.error;

import org.jspecify.annotations.Nullable;

/** A value that a rule cannot handle. What happens next is up to {@code on.error}. */
public sealed class DataFault extends Fault permits UnavailableFault {
  private static final long serialVersionUID = 1L;

  private final @Nullable String detail;
  private final boolean placed;

  public DataFault(String message) {
    this(message, null);
  }

  /** The detail may hold row values, so it is shown only with {@code error.values=true}. */
  public DataFault(String message, @Nullable String detail) {
    this(message, detail, false);
  }

  private DataFault(String message, @Nullable String detail, boolean placed) {
    super(message);
    this.detail = detail;
    this.placed = placed;
  }

  /**
   * This fault as it leaves a call, whose label leads the message. Only the innermost call counts.
   */
  public DataFault leaving(String label) {
    return placed ? this : new DataFault(label + getMessage(), detail, true);
  }

  public final @Nullable String detail() {
    return detail;
  }
}
