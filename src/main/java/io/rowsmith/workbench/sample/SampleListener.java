package io.rowsmith.workbench.sample;

/** Hears of the workbench's work while it goes on. Results are returned, never told here. */
public interface SampleListener {
  /** Thrown by {@link #beforeWaiting} to end a sample early, as if it had no more records. */
  final class Stop extends RuntimeException {
    private static final long serialVersionUID = 1L;
  }

  /** Something that was assumed, or that differs from a worker. */
  void note(String text);

  default void warning(String text) {}

  /** Told after each record. The fraction is from 0 to 1, or negative if it is not known. */
  default void progress(long records, double fraction) {}

  /** Told before a read that may block. */
  default void beforeWaiting() {}
}
