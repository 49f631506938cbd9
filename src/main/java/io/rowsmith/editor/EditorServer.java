package io.rowsmith.editor;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.rowsmith.document.Document;
import io.rowsmith.error.ConfigFault;
import io.rowsmith.error.Fault;
import io.rowsmith.python.PythonFailure;
import io.rowsmith.workbench.edit.EditSession;
import io.rowsmith.workbench.edit.NamedText;
import io.rowsmith.workbench.edit.access.SavedFile;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;

/** Serves the editor's page and its calls, on the loopback interface. It logs nothing. */
public final class EditorServer implements AutoCloseable {
  private static final int MOST_BYTES = 16 << 20;
  private static final int THREADS = 8;
  private static final String API = "/api/";

  private final Admission admission = new Admission();
  private final PageFiles files = new PageFiles();
  private final String policy = files.contentSecurityPolicy();
  private final ObjectMapper json = new ObjectMapper();
  private final ExecutorService threads = Executors.newFixedThreadPool(THREADS);
  private final Calls calls;
  private final HttpServer server;

  /** Starts to listen, on any free port if that is zero. */
  public EditorServer(EditSession session, int port) {
    // The server otherwise delays each small answer by 40 ms, and waits for a request forever.
    System.setProperty("sun.net.httpserver.nodelay", "true");
    System.setProperty("sun.net.httpserver.maxReqTime", "60");
    json.configOverride(NamedText.class)
        .setFormat(JsonFormat.Value.forShape(JsonFormat.Shape.ARRAY));
    calls = new Calls(session);
    try {
      InetAddress loopback = InetAddress.getByAddress(new byte[] {127, 0, 0, 1});
      server = HttpServer.create(new InetSocketAddress(loopback, port), 0);
    } catch (IOException | IllegalArgumentException unusable) {
      throw new ConfigFault(
          "port "
              + port
              + " is in use or not allowed. Give another with --port, or leave that out");
    }
    server.setExecutor(threads);
    server.createContext("/", this::handle);
    server.start();
  }

  /** The token is in the fragment, which a browser never sends. */
  public String address() {
    return address(admission.token());
  }

  /** An address that works once, for a browser's command line. */
  public String launchAddress() {
    return address(admission.launchToken());
  }

  private String address(String token) {
    return "http://127.0.0.1:" + server.getAddress().getPort() + "/#token=" + token;
  }

  private void handle(HttpExchange exchange) throws IOException {
    try (exchange) {
      try {
        send(exchange, 200, serve(exchange));
      } catch (Refusal refusal) {
        refuse(exchange, refusal.status, refusal.getMessage());
      } catch (SavedFile.ChangedOnDisk conflict) {
        refuse(exchange, 409, conflict.getMessage());
      } catch (Fault | PythonFailure bad) {
        refuse(exchange, 400, bad.getMessage());
      } catch (RuntimeException | StackOverflowError | OutOfMemoryError unexpected) {
        refuse(exchange, 500, Fault.describeUnexpected(unexpected));
      }
    }
  }

  private PageFiles.Body serve(HttpExchange exchange) throws IOException {
    String path = requireNonNullElse(exchange.getRequestURI().getRawPath(), "");
    boolean isCall = path.startsWith(API);
    Headers headers = exchange.getRequestHeaders();
    admission.checkLocal(headers, isCall);
    if (!exchange.getRequestMethod().equals(isCall ? "POST" : "GET")) {
      throw new Refusal(405, "the editor does not take that method here");
    }
    if (!isCall) {
      return files.at(path);
    }
    String name = path.substring(API.length());
    boolean starts = name.equals("session");
    admission.checkToken(headers, starts);
    Object answer = calls.answer(name, new Arguments(Document.json(body(exchange))));
    return asJson(
        starts ? json.<ObjectNode>valueToTree(answer).put("token", admission.token()) : answer);
  }

  private static String body(HttpExchange exchange) throws IOException {
    InputStream stream = exchange.getRequestBody();
    String declared = exchange.getRequestHeaders().getFirst("Content-Length");
    boolean announced = declared != null && Long.parseLong(declared) > MOST_BYTES;
    byte[] bytes = announced ? new byte[0] : stream.readNBytes(MOST_BYTES + 1);
    if (announced || bytes.length > MOST_BYTES) {
      throw new Refusal(
          413, "a request can have at most 16 MB. Name a larger sample on the command line");
    }
    return new String(bytes, UTF_8);
  }

  private void refuse(HttpExchange exchange, int status, @Nullable String why) throws IOException {
    send(exchange, status, asJson(Map.of("error", String.valueOf(why))));
  }

  private PageFiles.Body asJson(Object value) throws IOException {
    return new PageFiles.Body("application/json", json.writeValueAsBytes(value));
  }

  private void send(HttpExchange exchange, int status, PageFiles.Body body) throws IOException {
    Headers headers = exchange.getResponseHeaders();
    headers.set("Content-Type", body.type());
    headers.set("Content-Security-Policy", policy);
    headers.set("Cache-Control", "no-store");
    headers.set("X-Content-Type-Options", "nosniff");
    headers.set("Referrer-Policy", "same-origin");
    headers.set("Cross-Origin-Opener-Policy", "same-origin");
    headers.set("Cross-Origin-Resource-Policy", "same-origin");
    boolean hasBody = !exchange.getRequestMethod().equals("HEAD");
    exchange.sendResponseHeaders(status, hasBody ? body.bytes().length : -1);
    if (hasBody) {
      exchange.getResponseBody().write(body.bytes());
      exchange.getResponseBody().flush();
    }
  }

  @Override
  public void close() {
    server.stop(0);
    threads.shutdownNow();
  }
}
