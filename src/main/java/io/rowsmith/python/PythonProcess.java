package io.rowsmith.python;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.rowsmith.error.DataFault;
import io.rowsmith.python.Channel.Message;
import io.rowsmith.python.Channel.Subject;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The worker's hold on one {@link Child}, for one caller at a time. */
final class PythonProcess implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(PythonProcess.class);

  /** The exit status that {@code -XX:+ExitOnOutOfMemoryError} gives. */
  private static final int OUT_OF_MEMORY = 3;

  /** Java reports death by a signal as this plus the signal's number. */
  private static final int SIGNALLED = 128;

  /** SIGHUP, SIGINT and SIGTERM. */
  private static final Set<Integer> STOP_SIGNALS = Set.of(1, 2, 15);

  /** The child keeps a script's time itself. These bounds are for a child that has frozen. */
  private static final Duration PATIENCE_FOR_A_ROW = Duration.ofMinutes(1);

  private static final Duration PATIENCE_TO_PREPARE = Duration.ofMinutes(10);

  private final Process process;
  private final int memoryMb;
  private final Channel channel;
  private final IdentityHashMap<Script, Object> scriptNumbers = new IdentityHashMap<>();

  /** When the awaited answer is overdue, by {@code nanoTime}. */
  private volatile @Nullable Long due;

  private volatile boolean frozen;

  /** There is no process to run a script in, through no fault of a row. */
  static final class Unavailable extends Exception {
    private static final long serialVersionUID = 1L;

    Unavailable(String why) {
      super(why);
    }

    String describe() {
      return "Python could not start: " + getMessage();
    }
  }

  private PythonProcess(Process process, int memoryMb, List<Mailbox> boxes) {
    this.process = process;
    this.memoryMb = memoryMb;
    channel =
        new Channel(
            process.getInputStream(),
            boxes.get(1),
            process.getOutputStream(),
            boxes.get(0),
            new Spin(100_000));
  }

  /** Returns when Python is ready. */
  static PythonProcess start(ProcessBuilder command, int memoryMb) throws Unavailable {
    Path mailboxes = Mailbox.newFile();
    try {
      return start(command, memoryMb, mailboxes);
    } finally {
      Mailbox.forget(mailboxes);
    }
  }

  private static PythonProcess start(ProcessBuilder command, int memoryMb, @Nullable Path mailboxes)
      throws Unavailable {
    if (mailboxes != null) {
      command.command().add(1, "-D" + Child.MAILBOXES + "=" + mailboxes);
    }
    PythonProcess python;
    try {
      List<Mailbox> boxes = Mailbox.pair(mailboxes);
      python = new PythonProcess(command.start(), memoryMb, boxes);
    } catch (IOException refused) {
      throw new Unavailable(
          refused.getMessage()
              + ". Scripts run in a process of their own, so the worker must be able to run its own Java");
    }
    Thread guard = new Thread(python::killIfFrozen, "rowsmith-python-" + python.process.pid());
    guard.setDaemon(true);
    guard.start();
    try {
      python.awaitAnswer(PATIENCE_TO_PREPARE);
    } catch (IOException ended) {
      throw python.unavailable();
    }
    return python;
  }

  int memoryMb() {
    return memoryMb;
  }

  int scripts() {
    return scriptNumbers.size();
  }

  boolean isAlive() {
    return process.isAlive();
  }

  /** What {@code analysis.py} finds in the source, for {@link Results}. */
  Object analyse(String source) throws Unavailable {
    return prepare(Subject.ANALYSE, List.of(source));
  }

  private Object prepare(Subject request, List<?> values) throws Unavailable {
    try {
      channel.send(request, values);
      return awaitAnswer(PATIENCE_TO_PREPARE).get(0);
    } catch (IOException ended) {
      throw unavailable();
    }
  }

  /** As {@link Interpreter#run}, from what {@link Values} wrote to what {@link Results} reads. */
  @Nullable Object run(Script script, List<?> row, Duration timeout)
      throws TimeoutException, Unavailable {
    Object number = scriptNumbers.get(script);
    if (number == null) {
      number = prepare(Subject.LOAD, List.of(script.source(), script.importLines()));
      scriptNumbers.put(script, number);
    }
    Message answer;
    boolean sent = false;
    try {
      channel.send(Subject.RUN, List.of(number, timeout.toMillis(), LOG.isDebugEnabled(), row));
      sent = true;
      answer = awaitAnswer(timeout.plus(PATIENCE_FOR_A_ROW));
    } catch (IOException ended) {
      throw lost(sent);
    }
    if (answer.subject() == Subject.TIMED_OUT) {
      throw new TimeoutException();
    } else if (answer.subject() == Subject.FAILED) {
      if (!(Boolean) answer.get(2)) {
        close();
      }
      throw new DataFault((String) answer.get(0), (String) answer.values().get(1));
    }
    return answer.values().get(0);
  }

  private Message awaitAnswer(Duration patience) throws IOException {
    due = System.nanoTime() + patience.toNanos();
    try {
      Message message = channel.receive();
      while (message.subject() == Subject.PRINTED) {
        LOG.debug("{}", message.get(0));
        message = channel.receive();
      }
      return message;
    } finally {
      due = null;
    }
  }

  /** Why the process ended over a row. What it wrote as it ended may quote the row. */
  private DataFault lost(boolean rowWasSent) throws TimeoutException, Unavailable {
    int status = exitStatus();
    if (status != OUT_OF_MEMORY
        && (!rowWasSent || (STOP_SIGNALS.contains(status - SIGNALLED) && workerStops()))) {
      throw unavailable();
    }
    close();
    if (frozen || status == Child.TIMED_OUT) {
      throw new TimeoutException();
    }
    return new DataFault(
        status == OUT_OF_MEMORY
            ? "the Python script ran out of its "
                + memoryMb
                + " MB of memory. Have it build less, or raise memory.mb"
            : "the Python script's process " + ending(status));
  }

  /** Ctrl-C and systemd signal the worker's children too, and that must not cost a record. */
  private static boolean workerStops() {
    // The worker takes longer to act on its signal than the child takes to die of it.
    LockSupport.parkNanos(Duration.ofSeconds(1).toNanos());
    try {
      return Runtime.getRuntime().removeShutdownHook(Thread.currentThread());
    } catch (IllegalStateException stopping) {
      return true;
    }
  }

  private Unavailable unavailable() {
    int status = exitStatus();
    String said = scriptNumbers.isEmpty() ? firstErrorLines() : "";
    close();
    if (status == OUT_OF_MEMORY) {
      return new Unavailable(
          "it needs more than "
              + memoryMb
              + " MB of memory. Raise memory.mb, or shorten the script");
    }
    return new Unavailable(
        "its process "
            + (frozen ? "stopped answering" : said.isEmpty() ? ending(status) : "said: " + said));
  }

  private static String ending(int status) {
    return status > SIGNALLED
        ? "was killed by signal "
            + (status - SIGNALLED)
            + ". If nobody sent it, check that the machine or container has memory for the worker and for each task's Python"
        : "ended with exit status " + status;
  }

  private String firstErrorLines() {
    try {
      String text = new String(process.getErrorStream().readNBytes(1000), UTF_8);
      return String.join(" ", text.strip().lines().limit(3).toList());
    } catch (IOException closed) {
      return "";
    }
  }

  /** A pipe fails just before its process has ended, or because a live one wrote nonsense. */
  private int exitStatus() {
    if (!endsWithin(5)) {
      close();
    }
    return process.isAlive() ? -1 : process.exitValue();
  }

  private void killIfFrozen() {
    while (!endsWithin(5)) {
      Long overdueAt = due;
      if (overdueAt != null && System.nanoTime() - overdueAt > 0) {
        frozen = true;
        process.toHandle().destroyForcibly();
      }
    }
  }

  /** An interrupt does not cut the wait short, and is kept for the caller. */
  private boolean endsWithin(int seconds) {
    try {
      return process.waitFor(seconds, TimeUnit.SECONDS);
    } catch (InterruptedException interrupt) {
      boolean ended = endsWithin(seconds);
      Thread.currentThread().interrupt();
      return ended;
    }
  }

  /** The process holds nothing that needs saving, so it is simply killed. */
  @Override
  public void close() {
    process.destroyForcibly();
    endsWithin(5);
  }
}
