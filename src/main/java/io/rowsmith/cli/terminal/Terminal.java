package io.rowsmith.cli.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.rowsmith.text.ControlCharacters;
import io.rowsmith.workbench.preview.Previewed;
import io.rowsmith.workbench.run.Diff.DiffLine;
import io.rowsmith.workbench.run.Wording;
import io.rowsmith.workbench.sample.SampleListener;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/**
 * The streams and the environment of one run. Data goes to standard output and messages to standard
 * error, both as UTF-8.
 */
public final class Terminal implements SampleListener {
  private final InputStream in;
  private OutputStream out;
  private final PrintWriter err;
  private final Map<String, String> environment;
  private final boolean outIsTerminal = isTerminal("stdout");
  private final boolean errIsTerminal = isTerminal("stderr");
  private final boolean colorAllowed;
  private final long statusInterval = TimeUnit.MILLISECONDS.toNanos(errIsTerminal ? 250 : 5_000);
  private long statusDue =
      System.nanoTime() + Math.max(TimeUnit.SECONDS.toNanos(2), statusInterval);
  private boolean statusShown;
  private boolean readerGone;

  /** How text stands out on a terminal. */
  public enum Style {
    PLAIN(""),
    BOLD("1"),
    DIM("2"),
    RED("31"),
    GREEN("32"),
    YELLOW("33"),
    CYAN("36");

    private final String code;

    Style(String code) {
      this.code = code;
    }
  }

  public Terminal(
      InputStream in, OutputStream out, OutputStream err, Map<String, String> environment) {
    this.in = in;
    this.out = new BufferedOutputStream(out, 1 << 16);
    this.err = new PrintWriter(err, false, UTF_8);
    this.environment = environment;
    this.colorAllowed =
        environment.getOrDefault("NO_COLOR", "").isEmpty()
            && !"dumb".equals(environment.get("TERM"));
  }

  public InputStream in() {
    return in;
  }

  public Map<String, String> environment() {
    return environment;
  }

  /** Java cannot ask this of one stream, so the launcher does. */
  private static boolean isTerminal(String stream) {
    return Boolean.getBoolean("rowsmith." + stream + ".terminal");
  }

  public boolean hasColor() {
    return outIsTerminal && colorAllowed;
  }

  /**
   * Writes a line of data exactly as it is. Once its reader has gone, lines are discarded, so that
   * a command can still reach its verdict.
   */
  public void data(String line) {
    if (outIsTerminal) {
      clearStatus();
    }
    try {
      out.write(line.getBytes(UTF_8));
      out.write('\n');
    } catch (IOException failed) {
      lost(failed);
    }
  }

  /** Writes a line of a report. Text from a record cannot steer the terminal. */
  public void report(Style style, String line) {
    data(paint(style, line, hasColor()));
  }

  public void report(String line) {
    report(Style.PLAIN, line);
  }

  public void report(DiffLine line) {
    Style style =
        switch (line.mark()) {
          case SAME, PARENT -> Style.DIM;
          case REMOVED -> Style.RED;
          case ADDED -> Style.GREEN;
          case HEADING -> Style.CYAN;
        };
    report(style, line.inWords());
  }

  /** Writes a line to standard error. */
  public void message(Style style, String line) {
    flush();
    tell(style, line);
  }

  private void tell(Style style, String line) {
    clearStatus();
    err.print(paint(style, line, errIsTerminal && colorAllowed) + "\n");
    err.flush();
  }

  @Override
  public void note(String text) {
    message(Style.DIM, "note: " + text);
  }

  @Override
  public void warning(String text) {
    message(Style.YELLOW, "warning: " + text);
  }

  public void error(String text) {
    message(Style.RED, "error: " + text);
  }

  /** Tells of a sample's record if it could not be read, failed or was rejected. */
  public void errorOf(Previewed record) {
    if (record.error() != null) {
      error(record.place() + ": " + record.error());
    }
  }

  /** Shows how far a long run is: in place on a terminal, and otherwise as a line now and then. */
  @Override
  public void progress(long records, double fraction) {
    long now = System.nanoTime();
    if (now - statusDue >= 0) {
      statusDue = now + statusInterval;
      String text =
          Wording.count(records, "record")
              + " read"
              + (fraction < 0 ? "" : " (" + (int) (100 * Math.min(1, fraction)) + "%)");
      flush();
      err.print(errIsTerminal ? "\r" + text + "\033[K" : text + "\n");
      err.flush();
      statusShown = errIsTerminal;
    }
  }

  public void clearStatus() {
    if (statusShown) {
      statusShown = false;
      err.print("\r\033[K");
      err.flush();
    }
  }

  public void flush() {
    try {
      out.flush();
    } catch (IOException failed) {
      lost(failed);
    }
  }

  /** Stops the sample once nobody reads standard output, as when {@code head} has left. */
  @Override
  public void beforeWaiting() {
    flush();
    if (readerGone) {
      throw new Stop();
    }
  }

  public boolean hasLostReader() {
    return readerGone;
  }

  private void lost(IOException failed) {
    if (!String.valueOf(failed.getMessage()).toLowerCase(Locale.ROOT).contains("pipe")) {
      throw new UncheckedIOException(
          "standard output cannot be written: " + failed.getMessage(), failed);
    }
    readerGone = true;
    out = OutputStream.nullOutputStream();
  }

  /** Reports a failure after which standard output may be beyond saving. */
  public void fatal(String text) {
    try {
      flush();
    } catch (UncheckedIOException expected) {
      // The message matters more.
    }
    tell(Style.RED, "error: " + text);
  }

  private static String paint(Style style, String text, boolean color) {
    String safe = ControlCharacters.visible(text);
    return color && style != Style.PLAIN ? "\033[" + style.code + "m" + safe + "\033[0m" : safe;
  }
}
