package io.rowsmith.editor;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.rowsmith.type.Json;
import io.rowsmith.workbench.config.Credential;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Who gets in, which files are read, and what never reaches the page. */
class EditorGuardsTest {
  private static final String HIDDEN = "not_for_the_page";
  private static final String HASHING = "tables: {t: {columns: [{source: a, hash: true}]}}\n";

  @TempDir Path root;
  private Path folder;
  private Path config;

  @BeforeEach
  void makeFolder() throws IOException {
    folder = Files.createDirectory(root.resolve("rules"));
    config = folder.resolve("p.yaml");
  }

  private static String mapping(Object file) {
    return "tables: {t: {steps: [{type: MapValues, columns: a, mapping.file: "
        + Json.compact(file.toString())
        + "}]}}\n";
  }

  /** All that the calls which run a text give for it. */
  private static String everything(RunningEditor editor, String text) {
    return Stream.of(
            "session",
            "catalog",
            "view",
            "tables",
            "connector",
            "specification",
            "mappings",
            "diff")
        .map(name -> editor.ask(name, "text", text, "table", "t").body())
        .collect(joining("\n"));
  }

  @Test
  void aCallNeedsTheTokenAndALocalHostAndOrigin() {
    try (RunningEditor editor = new RunningEditor(config)) {
      String[] own = editor.ownHeaders();
      String save = "{\"text\": \"tables: {}\", \"revision\": \"\"}";
      Map<List<String>, Integer> refusals =
          Map.of(
              List.of(own[0], own[1]), 401,
              List.of(own[0], own[1], own[2] + "0"), 401,
              List.of(own[0], own[2]), 403,
              List.of(own[0], "Origin: null", own[2]), 403,
              List.of(own[0], "Origin: http://127.0.0.1:1", own[2]), 403,
              List.of("Host: site.example", "Origin: http://site.example", own[2]), 403,
              List.of(
                      "Host: localhost.site.example",
                      "Origin: http://localhost.site.example",
                      own[2]),
                  403);
      refusals.forEach(
          (headers, status) ->
              assertThat(
                      editor.send("POST /api/save", save, headers.toArray(String[]::new)).status())
                  .as("%s", headers)
                  .isEqualTo(status));
      assertThat(editor.send("POST /api/save?token=" + editor.token, save, own[0], own[1]).status())
          .isEqualTo(401);
      assertThat(editor.send("GET /api/session", "", own).status()).isEqualTo(405);
      assertThat(editor.send("GET /", "", "Host: site.example").status()).isEqualTo(403);
      assertThat(config).doesNotExist();
      assertThat(editor.send("POST /api/save", save, own).status()).isEqualTo(200);
    }
  }

  @Test
  void theBrowsersTokenOnlyStartsOneSession() {
    try (RunningEditor editor = new RunningEditor(config)) {
      String[] headers = editor.ownHeaders();
      headers[2] = "X-Rowsmith-Token: " + editor.server.launchAddress().split("#token=", 2)[1];
      assertThat(editor.send("POST /api/catalog", "{}", headers).status()).isEqualTo(401);
      assertThat(editor.send("POST /api/session", "{}", headers).json().get("token").asText())
          .isEqualTo(editor.token);
      assertThat(editor.send("POST /api/session", "{}", headers).status()).isEqualTo(401);
    }
  }

  @Test
  void onlyThePagesFilesAreServedAndUnderAStrictPolicy() {
    try (RunningEditor editor = new RunningEditor(config)) {
      String host = "Host: " + editor.host;
      for (String path :
          List.of(
              "/",
              "/main.js",
              "/webjars/preact.js",
              "/webjars/preact-hooks.js",
              "/webjars/htm.js",
              "/webjars/ace/ace.js")) {
        RunningEditor.Answer answer = editor.send("GET " + path, "", host);
        assertThat(answer.status()).as(path).isEqualTo(200);
        assertThat(answer.body()).doesNotContain(editor.token);
        assertThat(answer.headers())
            .contains(
                "default-src 'none'; script-src 'self' 'sha256-",
                "frame-ancestors 'none'",
                "nosniff",
                "no-store")
            .doesNotContain("unsafe")
            .doesNotContainIgnoringCase("access-control");
      }
      for (String path :
          List.of(
              "/../editor/main.js",
              "/%2e%2e/editor/main.js",
              "/Calls.class",
              "/webjars/ace/../src/ace.js",
              "/p.yaml")) {
        assertThat(editor.send("GET " + path, "", host).status()).as(path).isEqualTo(404);
      }
    }
  }

  @Test
  void oversizedAndMalformedRequestsAreRefused() {
    try (RunningEditor editor = new RunningEditor(config)) {
      String own = String.join("\r\n", editor.ownHeaders());
      int size = (16 << 20) + 1;
      assertThat(editor.send("POST /api/view", "", own, "Content-Length: " + size).status())
          .isEqualTo(413);
      String chunks = Integer.toHexString(size) + "\r\n" + " ".repeat(size) + "\r\n0\r\n\r\n";
      assertThat(editor.send("POST /api/view", chunks, own, "Transfer-Encoding: chunked").status())
          .isEqualTo(413);
      for (String body : List.of("", "[]", "{", "{\"text\": []}", "[".repeat(5_000))) {
        assertThat(editor.send("POST /api/view", body, own).status()).isEqualTo(400);
      }
    }
  }

  @Test
  void textCannotNameAFileOutsideTheFolder() throws IOException {
    Path outside = Files.writeString(root.resolve("codes.csv"), "a," + HIDDEN + "\n");
    Files.createSymbolicLink(folder.resolve("link.csv"), outside);
    Files.writeString(
        folder.resolve("list.json"),
        "[{\"source\": \"a\", \"type\": \"value-mapping\", \"args\": {\"mapping.file\": \"../codes.csv\"}}]");
    Files.writeString(folder.resolve("own.csv"), "a,Allowed\n");
    Files.copy(folder.resolve("list.json"), folder.resolve("list.csv"));
    try (RunningEditor editor = new RunningEditor(config)) {
      for (String text :
          List.of(
              "tables: {t: {steps: [{type: MapColumns, mappings.file: list.csv}]}}",
              mapping(outside),
              mapping("../codes.csv"),
              mapping("../absent.csv"),
              mapping("link.csv"),
              "lookups: {l: {mapping.file: ../codes.csv}}",
              "tables: {t: {steps: [{type: MapColumns, mappings.file: list.json}]}}")) {
        assertThat(everything(editor, text))
            .as(text)
            .doesNotContain(HIDDEN)
            .contains("the editor reads only");
      }
      assertThat(everything(editor, mapping("own.csv"))).contains("Allowed");

      editor.call("save", "text", mapping(outside), "revision", "");
      assertThat(everything(editor, mapping(outside))).doesNotContain(HIDDEN);
    }
    try (RunningEditor reopened = new RunningEditor(config)) {
      assertThat(everything(reopened, mapping(outside) + "# edited\n")).contains(HIDDEN);
    }
  }

  @Test
  void textCannotNameTheSecretsInTheFolder() throws IOException {
    Files.writeString(folder.resolve(".codes.csv"), "a," + HIDDEN);
    Files.writeString(folder.resolve("secrets.properties"), "a," + HIDDEN);
    Files.writeString(
        folder.resolve("source.json"),
        "{\"connector.class\": \"X\", \"database.password\": \"" + HIDDEN + "\"}");
    Files.writeString(
        folder.resolve("keys.json"), "{\"primaryKeyId\": 1, \"key\": \"" + HIDDEN + "\"}");
    try (RunningEditor editor = new RunningEditor(config)) {
      for (String name : List.of(".codes.csv", "secrets.properties", "source.json", "keys.json")) {
        assertThat(everything(editor, mapping(name)))
            .as(name)
            .doesNotContain(HIDDEN)
            .contains("the editor reads only");
      }
    }
  }

  @Test
  void neitherTextNorAnUploadReachesTheEnvironmentOrAnotherFile() throws IOException {
    Path outside =
        Files.writeString(root.resolve("values.csv"), "a=" + HIDDEN + "," + HIDDEN + "\n");
    try (RunningEditor editor = new RunningEditor(config, Map.of(), Map.of("VALUE", HIDDEN))) {
      String connector =
          "{\"transforms\": \"m\", \"transforms.m.type\": \"MapValues\", \"transforms.m.columns\": \"a\", %s}";
      for (String option :
          List.of(
              "\"transforms.m.mapping\": \"${env:VALUE}\"",
              "\"transforms.m.mapping\": \"${file:" + outside + ":a}\"",
              "\"transforms.m.mapping.file\": \"" + outside + "\"")) {
        RunningEditor.Answer imported =
            editor.ask("importConnector", "content", connector.formatted(option));
        assertThat(imported.status()).isEqualTo(400);
        assertThat(imported.body() + everything(editor, connector.formatted(option)))
            .doesNotContain(HIDDEN);
      }
      editor.call(
          "samples",
          "text",
          HASHING,
          "name",
          outside.toString(),
          "table",
          "t",
          "content",
          "a\n1\n");
      assertThat(everything(editor, "tables: {t: {computed: {b: \"'${env:VALUE}'\"}}}"))
          .contains("[\"b\",\"${env:VALUE}\"]")
          .doesNotContain(HIDDEN);
    }
  }

  @Test
  void theSecretKeysTheHashesAndStaysOnTheServer() throws IOException {
    Path rows = Files.writeString(folder.resolve("t.csv"), "id,a\n1,x\n");
    Path vault = Files.writeString(root.resolve("vault.properties"), "key=" + HIDDEN);
    Path connector =
        Files.writeString(
            folder.resolve("c.properties"),
            "database.password=%1$s\ntransforms=h\ntransforms.h.type=HashColumns\ntransforms.h.tables=t\ntransforms.h.columns=a\ntransforms.h.secret=%1$s\n"
                .formatted(HIDDEN));
    Set<String> hashes = new HashSet<>();
    for (Supplier<RunningEditor> start :
        List.<Supplier<RunningEditor>>of(
            () -> new RunningEditor(config, Map.of("secret", HIDDEN), Map.of(), rows),
            () ->
                new RunningEditor(
                    config, Map.of("secret", "${file:" + vault + ":key}"), Map.of(), rows),
            () -> new RunningEditor(config, Map.of(), Map.of("ROWSMITH_SECRET", HIDDEN), rows),
            () -> new RunningEditor(connector, rows))) {
      try (RunningEditor editor = start.get()) {
        hashes.add(editor.call("view", "text", HASHING).at("/rows/items/0/out/1/1").asText());
        assertThat(everything(editor, HASHING))
            .doesNotContain(HIDDEN)
            .contains(".secret\\\": \\\"${");
        assertThat(everything(editor, mapping(vault))).doesNotContain(HIDDEN);
      }
    }
    try (RunningEditor keyless = new RunningEditor(config, rows)) {
      assertThat(hashes)
          .hasSize(1)
          .doesNotContain(
              keyless.call("view", "text", HASHING).at("/rows/items/0/out/1/1").asText());
    }
  }

  @Test
  void aKeysetStaysOnTheServerUnderEitherOfItsNames() throws IOException {
    Path rows = Files.writeString(folder.resolve("t.csv"), "id,a\n1,x\n");
    String keyset = Credential.KEYSET.standIn().replace("EkBUaGlz", "EkBUaGF0");
    for (String option : List.of("keyset", "keyset.secret")) {
      try (RunningEditor editor =
          new RunningEditor(config, Map.of(option, keyset), Map.of(), rows)) {
        assertThat(everything(editor, HASHING.replace("hash", "encrypt")))
            .contains("${env:ROWSMITH_KEYSET}", "\"fate\":\"kept\"")
            .doesNotContain("EkBUaGF0", "no keyset is given");
      }
    }
  }

  @Test
  void aConnectorThatDoesNotParseIsNotShownAsText() throws IOException {
    String broken = "{\"connector.class\": \"X\", \"database.password\": \"" + HIDDEN + "\",,}";
    try (RunningEditor editor = new RunningEditor(config)) {
      Files.writeString(config, broken);
      assertThat(everything(editor, HASHING)).doesNotContain(HIDDEN);
    }
    assertThatThrownBy(() -> new RunningEditor(config))
        .hasMessageContaining("not valid JSON")
        .hasMessageNotContaining(HIDDEN);
  }

  @Test
  void aFileThatAPlaceholderReadsIsNoMappingAndAKeysetIsNoPipeline() throws IOException {
    Path vault = Files.writeString(folder.resolve("vault.csv"), "key=" + HIDDEN + ",x\n");
    for (String secret :
        List.of("${file:" + vault + ":key}", "${directory:" + folder + ":vault.csv}")) {
      try (RunningEditor editor = new RunningEditor(config, Map.of("secret", secret), Map.of())) {
        assertThat(everything(editor, mapping("vault.csv")))
            .doesNotContain(HIDDEN)
            .contains("the editor reads only");
      }
    }
    Path keyset = Files.writeString(folder.resolve("keys.json"), Credential.KEYSET.standIn());
    assertThatThrownBy(() -> new RunningEditor(keyset)).hasMessageContaining("looks like a keyset");
  }

  @Test
  void aJsonOrYamlFileIsReadOnlyIfThePipelineNamedItOnDisk() throws IOException {
    String passwords = "{\"database.password\": \"" + HIDDEN + "\"}";
    Files.writeString(folder.resolve("login.json"), passwords);
    Files.writeString(folder.resolve("login.YAML"), passwords);
    Files.createSymbolicLink(folder.resolve("login.csv"), Path.of("login.json"));
    Files.writeString(folder.resolve("codes.json"), "{\"a\": \"Allowed\"}");
    Files.writeString(config, mapping("codes.json"));
    try (RunningEditor editor = new RunningEditor(config)) {
      for (String name : List.of("login.json", "login.YAML", "login.csv", "absent.json")) {
        assertThat(everything(editor, mapping(name)))
            .as(name)
            .doesNotContain(HIDDEN)
            .contains("the editor reads only");
      }
      assertThat(everything(editor, mapping("codes.json") + "# edited\n")).contains("Allowed");
    }
  }
}
