package io.rowsmith.converters;

import java.io.ByteArrayOutputStream;
import java.util.Arrays;

/**
 * Collects a generator's output between a fixed head and tail. A generator has a buffer of its own,
 * so most payloads arrive in one piece, and the message is then the only array that is made.
 */
final class MessageBuffer extends ByteArrayOutputStream {
  private static final byte[] NOTHING = {};

  private final byte[] head;
  private final byte[] tail;

  MessageBuffer() {
    this(NOTHING, NOTHING);
  }

  MessageBuffer(byte[] head, byte[] tail) {
    super(0);
    this.head = head;
    this.tail = tail;
  }

  @Override
  public synchronized void write(byte[] bytes, int offset, int length) {
    if (count == 0) {
      buf = Arrays.copyOf(head, head.length + length + tail.length);
      count = head.length;
    }
    super.write(bytes, offset, length);
  }

  byte[] finish() {
    writeBytes(tail);
    return count == buf.length ? buf : toByteArray();
  }
}
