package io.rowsmith.python;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.rowsmith.python.Channel.Subject;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;

/** Sends each line that a script prints to the worker, while its log wants them. */
final class PrintedLines extends OutputStream {
  private static final int LONGEST_LINE = 8192;

  private final Channel channel;
  private final ByteArrayOutputStream line = new ByteArrayOutputStream();
  private boolean wanted;

  PrintedLines(Channel channel) {
    this.channel = channel;
  }

  void sendIf(boolean wanted) {
    this.wanted = wanted;
  }

  @Override
  public void write(int next) throws IOException {
    if (!wanted) {
      return;
    }
    boolean startsCharacter = (next & 0xC0) != 0x80;
    if (next == '\n' || (line.size() >= LONGEST_LINE && startsCharacter)) {
      channel.send(Subject.PRINTED, List.of(line.toString(UTF_8)));
      line.reset();
    }
    if (next != '\n') {
      line.write(next);
    }
  }
}
