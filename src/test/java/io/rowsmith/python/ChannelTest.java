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
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ChannelTest {
  private static byte[] sent(List<Message> messages) throws IOException {
    ByteArrayOutputStream pipe = new ByteArrayOutputStream();
    Channel channel = new Channel(InputStream.nullInputStream(), pipe, new Spin(0));
    for (Message message : messages) {
      channel.send(message.subject(), message.values());
    }
    return pipe.toByteArray();
  }

  private static Channel reading(byte[] bytes) {
    return new Channel(
        new ByteArrayInputStream(bytes), OutputStream.nullOutputStream(), new Spin(0));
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
}
