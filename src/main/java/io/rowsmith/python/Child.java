package io.rowsmith.python;

import io.rowsmith.error.DataFault;
import io.rowsmith.python.Channel.Message;
import io.rowsmith.python.Channel.Subject;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.TimeUnit;

/**
 * The program of a Python process. It answers the messages on its standard input until that closes,
 * which it does however the worker ends.
 */
final class Child {
  /** The exit status after a script that passed its timeout and could not be interrupted. */
  static final int TIMED_OUT = 4;

  /** Room for the 1,000 nested calls that CPython allows, several times over. */
  private static final long STACK_BYTES = 8 << 20;

  /** The system property that names the file of the {@link Mailbox}es, if there is one. */
  static final String MAILBOXES = "rowsmith.mailboxes";

  private final Channel channel;
  private final PrintedLines printed;
  private final Watchdog watchdog = new Watchdog();
  private final Sandbox sandbox;

  private Child() throws IOException {
    String name = System.getProperty(MAILBOXES);
    Path file = name == null ? null : Path.of(name);
    List<Mailbox> boxes = Mailbox.pair(file);
    Mailbox.forget(file);
    channel =
        new Channel(
            System.in,
            boxes.get(0),
            new FileOutputStream(FileDescriptor.out),
            boxes.get(1),
            new Spin(50_000));
    printed = new PrintedLines(channel);
    sandbox = new Sandbox(printed, watchdog);
  }

  public static void main(String[] arguments) {
    PrintStream errors = System.err;
    PrintStream nowhere = new PrintStream(OutputStream.nullOutputStream());
    System.setOut(nowhere);
    System.setErr(nowhere);
    Runnable serve =
        () -> {
          try {
            new Child().serve();
          } catch (IOException | RuntimeException | Error failure) {
            errors.println(failure);
          } finally {
            Runtime.getRuntime().halt(1);
          }
        };
    new Thread(null, serve, "python", STACK_BYTES).start();
  }

  private void serve() throws IOException {
    watchdog.start(sandbox::interrupt);
    channel.send(Subject.DONE, List.of());
    while (true) {
      Message request = channel.receive();
      watchdog.begin(
          request.subject() == Subject.RUN
              ? TimeUnit.MILLISECONDS.toNanos((Long) request.get(1))
              : Long.MAX_VALUE);
      Message answer = answer(request);
      if (watchdog.end()) {
        channel.send(answer.subject(), answer.values());
      } else {
        channel.send(Subject.TIMED_OUT, List.of());
      }
    }
  }

  private Message answer(Message request) {
    if (request.subject() == Subject.ANALYSE) {
      return new Message(Subject.DONE, List.of(sandbox.analyse((String) request.get(0))));
    } else if (request.subject() == Subject.LOAD) {
      int number = sandbox.load((String) request.get(0), ((Long) request.get(1)).intValue());
      return new Message(Subject.DONE, List.of(number));
    }
    try {
      printed.sendIf((Boolean) request.get(2));
      Object result = sandbox.run(((Long) request.get(0)).intValue(), (List<?>) request.get(3));
      return new Message(Subject.DONE, Collections.singletonList(result));
    } catch (DataFault fault) {
      return new Message(
          Subject.FAILED, Arrays.asList(fault.getMessage(), fault.detail(), !sandbox.isSpoiled()));
    }
  }
}
