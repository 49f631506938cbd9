package io.rowsmith.error;

/** One thing that is wrong in a configuration. The message does not repeat the location. */
public record Problem(Location location, String message) {
  /**
   * This problem as part of something larger. A document can hold or name another, and then the
   * outer one gives the location, and the position in the inner one moves into the message.
   */
  public Problem within(Location outer) {
    boolean located = location.line() > 0 || location.file() != null || location.option() != null;
    boolean nested =
        (outer.line() > 0 && located)
            || (outer.file() != null && (location.file() != null || location.option() != null))
            || (outer.option() != null && location.option() != null);
    int offset = location.line() > 0 || location.file() != null ? -1 : location.offset();
    return nested
        ? new Problem(outer.atOffset(offset), inWords())
        : new Problem(location.within(outer), message);
  }

  public String inWords() {
    return location.lead() + message;
  }
}
