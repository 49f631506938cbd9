package io.rowsmith.python;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.rowsmith.python.Channel.Message;
import io.rowsmith.python.Channel.Subject;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.FutureTask;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class ChannelTest {
  private static byte[] sent(List<Message> messages) throws IOException {
    ByteArrayOutputStream pipe = new ByteArrayOutputStream();
    List<Mailbox> shut = Mailbox.pair(null);
    Channel channel =
        new Channel(InputStream.nullInputStream(), shut.get(0), pipe, shut.get(1), new Spin(0));
    for (Message message : messages) {
      channel.send(message.subject(), message.values());
    }
    return pipe.toByteArray();
  }

  private static Channel reading(byte[] bytes) throws IOException {
    List<Mailbox> shut = Mailbox.pair(null);
    return new Channel(
        new ByteArrayInputStream(bytes),
        shut.get(1),
        OutputStream.nullOutputStream(),
        shut.get(0),
        new Spin(0));
  }

  private static Message padded(int length) {
    return new Message(
        Subject.RUN,
        Arrays.asList(
            "\ud83d".repeat(length),
            null,
            Long.MIN_VALUE,
            -0.0,
            List.of(true, "", List.of()),
            "ab"));
  }

  @Test
  void everyValueArrivesWhereverAChunkEnds() throws IOException {
    List<Message> messages = IntStream.range(4050, 4110).mapToObj(ChannelTest::padded).toList();
    Channel channel = reading(sent(messages));
    for (Message message : messages) {
      assertThat(channel.receive()).isEqualTo(message);
    }
  }

  @Test
  void halfAMessageIsNoMessage() throws IOException {
    byte[] whole = sent(List.of(padded(10_000)));
    for (int length : List.of(0, 1, 8191, 8192, whole.length - 1)) {
      assertThatThrownBy(() -> reading(Arrays.copyOf(whole, length)).receive())
          .isInstanceOf(IOException.class);
    }
  }

  @Test
  @Timeout(60)
  void messagesKeepTheirOrderWhicheverWayEachChunkGoes(@TempDir Path folder) throws Exception {
    Path file = folder.resolve("mailboxes");
    List<Mailbox> ours = Mailbox.pair(Files.createFile(file));
    List<Mailbox> theirs = Mailbox.pair(file);
    Pipe there = Pipe.open();
    Pipe back = Pipe.open();
    Channel sender = between(back, ours.get(1), there, ours.get(0));
    Channel receiver = between(there, theirs.get(0), back, theirs.get(1));
    Random random = new Random(7);
    List<Message> messages =
        IntStream.range(0, 3000)
            .mapToObj(at -> padded(random.nextInt(at % 10 == 0 ? 20_000 : 50)))
            .toList();
    FutureTask<List<Message>> received =
        new FutureTask<>(
            () -> {
              List<Message> all = new ArrayList<>();
              while (all.size() < messages.size()) {
                all.add(receiver.receive());
                if (all.size() % 3 == 0) {
                  receiver.send(Subject.DONE, List.of((long) all.size()));
                }
              }
              return all;
            });
    new Thread(received).start();
    for (long sent = 1; sent <= messages.size(); sent++) {
      sender.send(Subject.RUN, messages.get((int) sent - 1).values());
      if (sent % 3 == 0) {
        assertThat(sender.receive().get(0)).isEqualTo(sent);
      }
    }
    assertThat(received.get()).isEqualTo(messages);
  }

  private static Channel between(Pipe in, Mailbox inbox, Pipe out, Mailbox outbox) {
    return new Channel(
        Channels.newInputStream(in.source()),
        inbox,
        Channels.newOutputStream(out.sink()),
        outbox,
        new Spin(20_000));
  }

  @Test
  void aThreadThatCannotMapMemoryGetsThePipes() {
    Thread.currentThread().interrupt();
    Path file = Mailbox.newFile();

    assertThat(Thread.interrupted()).isTrue();
    assertThat(file).isNull();
  }
}
