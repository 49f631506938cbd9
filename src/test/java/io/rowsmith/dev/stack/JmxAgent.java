package io.rowsmith.dev.stack;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.management.ManagementFactory;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.rmi.registry.LocateRegistry;
import java.rmi.server.RMIServerSocketFactory;
import java.util.Map;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Stream;
import javax.management.remote.JMXConnector;
import javax.management.remote.JMXConnectorFactory;
import javax.management.remote.JMXConnectorServerFactory;
import javax.management.remote.JMXServiceURL;
import javax.management.remote.rmi.RMIConnectorServer;

/**
 * Serves a worker's beans on loopback alone. The JDK's own agent also listens on every interface.
 */
public final class JmxAgent {
  private final int port;
  private final Path jar;

  /** Packs this class, which needs only the JDK there, as an agent in the folder. */
  public JmxAgent(Path folder) throws IOException {
    port = Loopback.freePort();
    jar = folder.resolve("jmx-agent.jar");
    String name = JmxAgent.class.getName();
    String file = name.replace('.', '/') + ".class";
    byte[] manifest = ("Manifest-Version: 1.0\nPremain-Class: " + name + "\n").getBytes(UTF_8);
    try (var out =
            new JarOutputStream(
                Files.newOutputStream(jar), new Manifest(new ByteArrayInputStream(manifest)));
        InputStream code = JmxAgent.class.getResourceAsStream("/" + file)) {
      out.putNextEntry(new JarEntry(file));
      code.transferTo(out);
    }
  }

  public String[] jvmOptions() {
    return Stream.concat(
            ChildProcess.QUICK_START.stream(),
            Stream.of(
                "-javaagent:" + jar + "=" + port, "-Djava.rmi.server.hostname=" + Loopback.HOST))
        .toArray(String[]::new);
  }

  public JMXConnector connect() throws IOException {
    return JMXConnectorFactory.connect(address(port));
  }

  /** Runs in the worker. */
  public static void premain(String argument) throws IOException {
    int port = Integer.parseInt(argument);
    RMIServerSocketFactory loopback =
        at -> new ServerSocket(at, 0, InetAddress.getByName(Loopback.HOST));
    LocateRegistry.createRegistry(port, null, loopback);
    JMXConnectorServerFactory.newJMXConnectorServer(
            address(port),
            Map.of(RMIConnectorServer.RMI_SERVER_SOCKET_FACTORY_ATTRIBUTE, loopback),
            ManagementFactory.getPlatformMBeanServer())
        .start();
  }

  private static JMXServiceURL address(int port) throws IOException {
    String server = Loopback.HOST + ":" + port;
    return new JMXServiceURL("service:jmx:rmi://" + server + "/jndi/rmi://" + server + "/jmxrmi");
  }
}
