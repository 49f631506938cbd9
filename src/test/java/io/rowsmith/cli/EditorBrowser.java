package io.rowsmith.cli;

import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Playwright;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;

/** The packaged {@code rowsmith edit} and a Chromium, started once for all the tests of a run. */
final class EditorBrowser implements AutoCloseable {
  static final String SECRET = "a-secret-for-the-browser-tests";
  static final int PATIENCE_MS = Integer.getInteger("editor.patience.ms", 60_000);

  private static final Pattern ADDRESS =
      Pattern.compile("http://127\\.0\\.0\\.1:\\d+/#token=[\\w-]+");

  final Path folder;
  final String address;
  final Browser browser;
  private final Playwright playwright;
  private final Process server;

  /** Gives each test a tab of its own, and closes it afterwards. */
  static final class Tabs implements BeforeEachCallback, ParameterResolver {
    @Override
    public void beforeEach(ExtensionContext context) {
      assumeTrue(
          chromium().isPresent() || "true".equals(System.getenv("CI")),
          "Needs Chromium on the PATH, which .ci/run installs on Debian");
    }

    @Override
    public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
      return parameter.getParameter().getType() == EditorTab.class;
    }

    @Override
    public EditorTab resolveParameter(ParameterContext parameter, ExtensionContext context) {
      EditorBrowser shared =
          context
              .getRoot()
              .getStore(ExtensionContext.Namespace.GLOBAL)
              .getOrComputeIfAbsent(EditorBrowser.class, key -> start(), EditorBrowser.class);
      EditorTab tab = new EditorTab(shared);
      context.getStore(ExtensionContext.Namespace.GLOBAL).put(tab, tab);
      return tab;
    }

    /** The browser to test with, if there is one. */
    private static Optional<Path> chromium() {
      return Stream.of("chromium", "chromium-browser", "google-chrome")
          .flatMap(
              name ->
                  Stream.of(System.getenv("PATH").split(File.pathSeparator))
                      .map(folder -> Path.of(folder, name)))
          .filter(Files::isExecutable)
          .findFirst();
    }

    private static EditorBrowser start() {
      try {
        return new EditorBrowser(
            chromium()
                .orElseThrow(
                    () ->
                        new IllegalStateException(
                            "CI=true, but there is no Chromium on the PATH")));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  private EditorBrowser(Path chromium) throws IOException {
    folder = Files.createTempDirectory(Path.of("target").toAbsolutePath(), "editor-");
    server =
        new Rowsmith(folder)
            .variable("ROWSMITH_SECRET", SECRET)
            .file("customers.jsonl", EditorSamples.customers())
            .file("large.jsonl", EditorSamples.large())
            .process("edit", "pipeline.yaml", "customers.jsonl", "large.jsonl", "--no-open")
            .redirectErrorStream(true)
            .redirectOutput(folder.resolve("server.log").toFile())
            .start();
    Runtime.getRuntime().addShutdownHook(new Thread(server::destroy));
    playwright =
        Playwright.create(
            new Playwright.CreateOptions().setEnv(Map.of("PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD", "1")));
    browser =
        playwright
            .chromium()
            .launch(
                new BrowserType.LaunchOptions()
                    .setExecutablePath(chromium)
                    .setArgs(
                        List.of(
                            "--disable-gpu",
                            "--disable-quic",
                            "--no-first-run",
                            "--disable-background-networking",
                            "--disable-component-update",
                            "--disable-sync")));
    PlaywrightAssertions.setDefaultAssertionTimeout(PATIENCE_MS);
    await()
        .atMost(Duration.ofMinutes(2))
        .until(() -> !server.isAlive() || ADDRESS.matcher(log()).find());
    String log = log();
    address =
        ADDRESS
            .matcher(log)
            .results()
            .findFirst()
            .orElseThrow(() -> new IllegalStateException(log))
            .group();
  }

  /** All that the command has printed. */
  String log() throws IOException {
    return Files.readString(folder.resolve("server.log"));
  }

  @Override
  public void close() {
    server.destroy();
    playwright.close();
  }
}
