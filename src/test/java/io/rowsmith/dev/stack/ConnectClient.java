package io.rowsmith.dev.stack;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A worker's REST API. */
public final class ConnectClient {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final int REBALANCING = 409;

  private final HttpClient http =
      HttpClient.newBuilder()
          .version(HttpClient.Version.HTTP_1_1)
          .proxy(HttpClient.Builder.NO_PROXY)
          .build();
  private final URI address;

  /** An HTTP status, and a body that is a missing node when there was none. */
  public record Response(int status, JsonNode body) {
    /** The body, or a failure that shows it if the status is not a success. */
    public JsonNode expectSuccess() {
      if (status / 100 != 2) {
        throw new IllegalStateException("HTTP " + status + ": " + body);
      }
      return body;
    }
  }

  public ConnectClient(URI address) {
    this.address = address;
  }

  /** Creates the connector and waits until its tasks run. */
  public void start(Connector connector) {
    create(connector).expectSuccess();
    awaitRunning(connector);
  }

  public Response create(Connector connector) {
    return sendWhenBalanced("POST", "/connectors", connector);
  }

  public void delete(Connector connector) {
    sendWhenBalanced("DELETE", "/connectors/" + connector.name(), null).expectSuccess();
  }

  /** Gives a connector a new configuration. It goes on from the offsets that it has committed. */
  public void replace(Connector connector) {
    delete(connector);
    Wait.until(connector.name() + " to go", () -> !status(connector).has("tasks"));
    create(connector).expectSuccess();
  }

  /** Waits until a restart would not repeat the snapshot of a PostgreSQL source. */
  public void awaitCommittedSnapshot(Connector source) {
    Wait.until(
        "the offset of the snapshot",
        () -> {
          requireHealthy(source);
          JsonNode offsets = send("GET", "/connectors/" + source.name() + "/offsets", null).body();
          return offsets.findValue("lsn") != null && offsets.findValue("snapshot") == null;
        });
  }

  /** Waits until the connector and its tasks run, and fails with the trace if one has failed. */
  public void awaitRunning(Connector connector) {
    Wait.until(
        connector.name() + " to run",
        () -> {
          requireHealthy(connector);
          JsonNode status = status(connector);
          return !status.path("tasks").isEmpty()
              && status.findValuesAsText("state").stream().allMatch("RUNNING"::equals);
        });
  }

  /** Waits until the connector or a task has failed, and returns its stack trace. */
  public String awaitFailure(Connector connector) {
    return Wait.patiently(connector.name() + " to fail")
        .until(() -> failure(connector), Optional::isPresent)
        .orElseThrow();
  }

  /** Throws the stack trace of a failed task, so that a wait for its output can end at once. */
  public void requireHealthy(Connector connector) {
    failure(connector)
        .ifPresent(
            trace -> {
              throw new IllegalStateException(connector.name() + " failed: " + trace);
            });
  }

  public JsonNode status(Connector connector) {
    return send("GET", "/connectors/" + connector.name() + "/status", null).body();
  }

  /** The validate call's messages by option. Any status but a success is a failure. */
  public Map<String, List<String>> validate(Connector connector) {
    String path =
        "/connector-plugins/" + connector.config().get("connector.class") + "/config/validate";
    JsonNode result =
        send("PUT", path, connector.with("name", connector.name()).config()).expectSuccess();
    Map<String, List<String>> errors = new LinkedHashMap<>();
    for (JsonNode option : result.path("configs")) {
      JsonNode value = option.path("value");
      if (!value.path("errors").isEmpty()) {
        errors.put(
            value.path("name").asText(),
            value.path("errors").valueStream().map(JsonNode::asText).toList());
      }
    }
    return errors;
  }

  public JsonNode get(String path) {
    return send("GET", path, null).expectSuccess();
  }

  /** Sends the body, unless it is null, as JSON. */
  public Response send(String method, String path, Object body) {
    try {
      HttpRequest request =
          HttpRequest.newBuilder(address.resolve(path))
              .timeout(Wait.LIMIT)
              .header("Content-Type", "application/json")
              .method(
                  method,
                  body == null
                      ? BodyPublishers.noBody()
                      : BodyPublishers.ofByteArray(JSON.writeValueAsBytes(body)))
              .build();
      var response = http.send(request, BodyHandlers.ofByteArray());
      return new Response(response.statusCode(), JSON.readTree(response.body()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException(e);
    }
  }

  boolean answers() {
    try {
      return send("GET", "/connectors", null).status() == 200;
    } catch (UncheckedIOException notListeningYet) {
      return false;
    }
  }

  private Optional<String> failure(Connector connector) {
    return status(connector).findValuesAsText("trace").stream().findFirst();
  }

  private Response sendWhenBalanced(String method, String path, Object body) {
    return Wait.patiently(method + " " + path)
        .until(
            () -> send(method, path, body),
            response ->
                response.status() != REBALANCING
                    || response.body().toString().contains("already exists"));
  }
}
