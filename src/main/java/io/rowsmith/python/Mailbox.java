package io.rowsmith.python;

import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Room for one chunk in memory that both processes share, as a short cut past one pipe. A trip
 * through a pipe takes longer than a small script does.
 *
 * <p>Each process has its own {@code Mailbox} on the same memory, and both number every chunk,
 * whichever way it goes. The memory starts with the number of the chunk that it holds, or with
 * {@link #EMPTY} or {@link #SHUT}. The receiver shuts it before it blocks on the pipe, so nothing
 * is ever left where the receiver will not look.
 */
final class Mailbox {
  private static final long EMPTY = 0;
  private static final long SHUT = -1;
  private static final int BYTES = Long.BYTES + Channel.CHUNK_BYTES;
  private static final VarHandle STATE =
      MethodHandles.byteBufferViewVarHandle(long[].class, ByteOrder.nativeOrder());

  private final ByteBuffer memory;
  private long chunks;

  private Mailbox(ByteBuffer memory) {
    this.memory = memory;
  }

  /**
   * A file that only this user can read, for two mailboxes, or null on a system that keeps no files
   * in memory. Any other folder would put rows on disk.
   */
  static @Nullable Path newFile() {
    Path file = null;
    try {
      file = Files.createTempFile(Path.of("/dev/shm"), "rowsmith-", "");
      // Writing claims the memory now. A full folder would otherwise fail the first row.
      Files.write(file, new byte[2 * BYTES]);
      // If it cannot be mapped, as by an interrupted thread, the pipes will do.
      List<Mailbox> unused = pair(file);
      return file;
    } catch (IOException none) {
      forget(file);
      return null;
    }
  }

  /** Takes the file's name away, so that no other process can open it and none is left behind. */
  static void forget(@Nullable Path file) {
    if (file != null) {
      boolean unused = file.toFile().delete();
    }
  }

  /**
   * The mailbox for requests and the one for answers. They outlast the file's name. With no file
   * they stay shut, and every chunk goes through the pipes.
   */
  static List<Mailbox> pair(@Nullable Path file) throws IOException {
    if (file == null) {
      return List.of(shut(), shut());
    }
    try (FileChannel open =
        FileChannel.open(file, StandardOpenOption.READ, StandardOpenOption.WRITE)) {
      ByteBuffer both = open.map(FileChannel.MapMode.READ_WRITE, 0, 2 * BYTES);
      return List.of(new Mailbox(both.slice(0, BYTES)), new Mailbox(both.slice(BYTES, BYTES)));
    }
  }

  private static Mailbox shut() {
    ByteBuffer memory = ByteBuffer.allocateDirect(2 * Long.BYTES).alignedSlice(Long.BYTES);
    STATE.setVolatile(memory, 0, SHUT);
    return new Mailbox(memory);
  }

  /** Leaves the next chunk here, or returns false if it must go through the pipe. */
  boolean offer(byte[] chunk, int length) {
    chunks++;
    if (!isEmpty()) {
      return false;
    }
    memory.put(Long.BYTES, chunk, 0, length);
    return STATE.compareAndSet(memory, 0, EMPTY, chunks);
  }

  boolean isEmpty() {
    return (long) STATE.getVolatile(memory, 0) == EMPTY;
  }

  /** Where a chunk is read from when it is not here. */
  interface Pipe {
    void read() throws IOException;
  }

  /**
   * Copies the next chunk, which starts with the length of the rest, or waits for it at the pipe.
   */
  void take(byte[] chunk, Pipe pipe) throws IOException {
    long found = (long) STATE.compareAndExchange(memory, 0, EMPTY, SHUT);
    chunks++;
    if (found == chunks) {
      memory.get(Long.BYTES, chunk, 0, Short.BYTES + memory.getShort(Long.BYTES));
    } else {
      pipe.read();
    }
    if (found == chunks || found == EMPTY) {
      STATE.setVolatile(memory, 0, EMPTY);
    }
  }
}
