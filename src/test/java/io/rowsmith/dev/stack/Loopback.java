package io.rowsmith.dev.stack;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.HashSet;
import java.util.Set;

/** The only address that the stack listens on. */
final class Loopback {
  static final String HOST = "127.0.0.1";

  private static final Set<Integer> HANDED_OUT = new HashSet<>();

  private Loopback() {}

  /** A port that is free now, and that no other server of this JVM was given. */
  static synchronized int freePort() {
    while (true) {
      try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getByName(HOST))) {
        if (HANDED_OUT.add(socket.getLocalPort())) {
          return socket.getLocalPort();
        }
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }
}
