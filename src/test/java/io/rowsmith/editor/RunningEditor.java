package io.rowsmith.editor;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.rowsmith.workbench.Workbench;
import io.rowsmith.workbench.edit.EditSession;
import io.rowsmith.workbench.preview.RecordSource;
import io.rowsmith.workbench.preview.Sample;
import io.rowsmith.workbench.sample.TextInput;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** An editor in this process, asked over HTTP as its page asks it. */
final class RunningEditor implements AutoCloseable {
  private static final ObjectMapper JSON = new ObjectMapper();

  final EditorServer server;
  final String host;
  final String token;
  private final EditSession session;

  /** An answer's status, header lines and body. */
  record Answer(int status, String headers, String body) {
    JsonNode json() {
      try {
        return JSON.readTree(body);
      } catch (IOException malformed) {
        throw new UncheckedIOException(malformed);
      }
    }
  }

  RunningEditor(
      Path config, Map<String, String> overrides, Map<String, String> environment, Path... inputs) {
    TextInput.Hints hints = new TextInput.Hints(TextInput.InputFormat.AUTO, null, 0);
    Sample sample =
        new Sample(
            new RecordSource.FromText(
                List.of(inputs), InputStream.nullInputStream(), hints, null, List.of("id")),
            Long.MAX_VALUE);
    session =
        new EditSession(
            new Workbench(overrides, environment, List.of(), note -> {}),
            config,
            inputs.length == 0 ? null : sample);
    server = new EditorServer(session, 0);
    URI address = URI.create(server.address());
    host = address.getAuthority();
    token = address.getFragment().substring("token=".length());
  }

  RunningEditor(Path config, Path... inputs) {
    this(config, Map.of(), Map.of(), inputs);
  }

  /** Names and values in turn, as a JSON object. */
  static Map<String, Object> object(Object... members) {
    Map<String, Object> object = new LinkedHashMap<>();
    for (int i = 0; i < members.length; i += 2) {
      object.put((String) members[i], members[i + 1]);
    }
    return object;
  }

  JsonNode call(String name, Object... members) {
    Answer answer = ask(name, members);
    assertThat(answer.status()).as(answer.body()).isEqualTo(200);
    return answer.json();
  }

  Answer ask(String name, Object... members) {
    return send("POST /api/" + name, JSON.valueToTree(object(members)).toString(), ownHeaders());
  }

  String[] ownHeaders() {
    return new String[] {"Host: " + host, "Origin: http://" + host, "X-Rowsmith-Token: " + token};
  }

  /** Java's HTTP client would not send another Host. */
  Answer send(String request, String body, String... headers) {
    String head = String.join("\r\n", headers);
    if (!head.contains("Content-Length") && !head.contains("Transfer-Encoding")) {
      head += "\r\nContent-Length: " + body.getBytes(UTF_8).length;
    }
    try (Socket socket = new Socket("127.0.0.1", URI.create(server.address()).getPort())) {
      socket
          .getOutputStream()
          .write(
              (request + " HTTP/1.1\r\nConnection: close\r\n" + head + "\r\n\r\n" + body)
                  .getBytes(UTF_8));
      socket.shutdownOutput();
      String[] parts =
          new String(socket.getInputStream().readAllBytes(), UTF_8).split("\r\n\r\n", 2);
      return new Answer(Integer.parseInt(parts[0].substring(9, 12)), parts[0], parts[1]);
    } catch (IOException failed) {
      throw new UncheckedIOException(failed);
    }
  }

  String edited(String text, Object... edit) {
    return call("edit", "text", text, "edits", List.of(object(edit))).get("text").asText();
  }

  @Override
  public void close() {
    server.close();
    session.close();
  }
}
