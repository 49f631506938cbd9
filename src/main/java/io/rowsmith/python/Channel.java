package io.rowsmith.python;

import static java.util.Objects.requireNonNull;

import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One end of the pipes between a worker and its Python process, for one thread at a time.
 *
 * <p>A message holds <em>plain</em> values: null, booleans, longs, doubles, strings, and lists of
 * these. It travels in chunks that each start with their length, so a large message needs no large
 * buffer. A chunk goes through a {@link Mailbox} when it can, and otherwise through the pipe. Text
 * travels as UTF-16, which keeps even half a surrogate pair.
 */
final class Channel {
  /** What a message asks or answers, and the values that it holds. */
  enum Subject {
    /** A script's source. The answer is what {@code analysis.py} found. */
    ANALYSE,
    /** A script's source and its lines of imports. The answer is its number. */
    LOAD,
    /** A script's number, its timeout in ms, whether to send what it prints, and the row. */
    RUN,
    /** The answer. One also tells that Python has started. */
    DONE,
    /** A line that the script printed. The answer is still to come. */
    PRINTED,
    /** The message and detail of a data error, and whether the process can take another row. */
    FAILED,
    /** The script was interrupted at its timeout, and the process can take another row. */
    TIMED_OUT
  }

  record Message(Subject subject, List<?> values) {
    Object get(int index) {
      return requireNonNull(values.get(index));
    }
  }

  private static final Subject[] SUBJECTS = Subject.values();
  static final int CHUNK_BYTES = 8192;
  private static final byte NULL = 0;
  private static final byte FALSE = 1;
  private static final byte TRUE = 2;
  private static final byte LONG = 3;
  private static final byte DOUBLE = 4;
  private static final byte TEXT = 5;
  private static final byte LIST = 6;

  private final DataInputStream in;
  private final OutputStream out;
  private final Mailbox inbox;
  private final Mailbox outbox;
  private final Spin spin;
  private final ByteBuffer incoming = ByteBuffer.allocate(CHUNK_BYTES).limit(0);
  private final ByteBuffer outgoing = ByteBuffer.allocate(CHUNK_BYTES).position(Short.BYTES);

  /** The input should be buffered. */
  Channel(InputStream in, Mailbox inbox, OutputStream out, Mailbox outbox, Spin spin) {
    this.inbox = inbox;
    this.outbox = outbox;
    this.in = new DataInputStream(in);
    this.out = out;
    this.spin = spin;
  }

  void send(Subject subject, List<?> values) throws IOException {
    outgoing.put((byte) subject.ordinal());
    write(values);
    flush();
  }

  /** Waits for the next message. It fails when the other process has ended. */
  Message receive() throws IOException {
    spin.awaitMail(inbox);
    return new Message(SUBJECTS[unread().get()], (List<?>) requireNonNull(read()));
  }

  private void write(@Nullable Object value) throws IOException {
    makeRoom(1 + Long.BYTES);
    if (value instanceof String text) {
      outgoing.put(TEXT).putInt(text.length());
      for (int at = 0; at < text.length(); at++) {
        makeRoom(Character.BYTES);
        outgoing.putChar(text.charAt(at));
      }
    } else if (value instanceof Double number) {
      outgoing.put(DOUBLE).putDouble(number);
    } else if (value instanceof Number integer) {
      outgoing.put(LONG).putLong(integer.longValue());
    } else if (value instanceof Boolean truth) {
      outgoing.put(truth ? TRUE : FALSE);
    } else if (value == null) {
      outgoing.put(NULL);
    } else {
      List<?> items = (List<?>) value;
      outgoing.put(LIST).putInt(items.size());
      for (Object item : items) {
        write(item);
      }
    }
  }

  private void makeRoom(int bytes) throws IOException {
    if (outgoing.remaining() < bytes) {
      flush();
    }
  }

  private void flush() throws IOException {
    int end = outgoing.position();
    outgoing.putShort(0, (short) (end - Short.BYTES)).position(Short.BYTES);
    if (!outbox.offer(outgoing.array(), end)) {
      out.write(outgoing.array(), 0, end);
      out.flush();
    }
  }

  private @Nullable Object read() throws IOException {
    return switch (unread().get()) {
      case NULL -> null;
      case FALSE -> false;
      case TRUE -> true;
      case LONG -> incoming.getLong();
      case DOUBLE -> incoming.getDouble();
      case TEXT -> readText(incoming.getInt());
      default -> readList(incoming.getInt());
    };
  }

  private String readText(int length) throws IOException {
    char[] text = new char[length];
    for (int at = 0; at < length; at++) {
      text[at] = unread().getChar();
    }
    return new String(text);
  }

  private List<@Nullable Object> readList(int size) throws IOException {
    List<@Nullable Object> items = new ArrayList<>(size);
    while (items.size() < size) {
      items.add(read());
    }
    return items;
  }

  private ByteBuffer unread() throws IOException {
    if (!incoming.hasRemaining()) {
      inbox.take(incoming.array(), this::readPipe);
      incoming.limit(Short.BYTES + incoming.clear().getShort());
    }
    return incoming;
  }

  private void readPipe() throws IOException {
    int length = in.readUnsignedShort();
    if (length > CHUNK_BYTES - Short.BYTES) {
      throw new IOException("the pipe holds something other than a message");
    }
    in.readFully(incoming.clear().putShort((short) length).array(), Short.BYTES, length);
  }
}
