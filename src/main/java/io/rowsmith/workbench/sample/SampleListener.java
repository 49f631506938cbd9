package io.rowsmith.workbench.sample;

/** Hears what happens while a sample is read. */
public interface SampleListener {
  /** A guess that the user may want to correct, such as which line is the header. */
  void note(String text);

  /** The reader may now block, so this is the time to show results and progress. */
  default void beforeWaiting() {}
}
