package io.rowsmith.converters;

import java.util.Arrays;

/** A part of a message, from one offset up to another, without a copy. */
@SuppressWarnings("ArrayRecordComponent") // Ranges are compared by order, never by equals.
record ByteRange(byte[] bytes, int from, int to) {
  static ByteRange of(byte[] bytes) {
    return new ByteRange(bytes, 0, bytes.length);
  }

  static int compare(ByteRange one, ByteRange other) {
    return Arrays.compare(one.bytes, one.from, one.to, other.bytes, other.from, other.to);
  }

  int length() {
    return to - from;
  }

  boolean startsWith(ByteRange start) {
    return start.length() <= length()
        && Arrays.equals(bytes, from, from + start.length(), start.bytes, start.from, start.to);
  }

  /** What follows a range that this one starts with. */
  ByteRange after(ByteRange start) {
    return new ByteRange(bytes, from + start.length(), to);
  }

  ByteRange copy() {
    return of(Arrays.copyOfRange(bytes, from, to));
  }
}
