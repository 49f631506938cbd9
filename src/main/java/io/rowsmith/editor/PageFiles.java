package io.rowsmith.editor;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.rowsmith.workbench.config.UserFiles;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The page's files and its libraries, from the class path. */
final class PageFiles {
  private static final String OWN = "/io/rowsmith/editor";
  private static final String ACE = "/webjars/ace/";

  /** No part starts with a dot, so no path leads out of its folder. */
  private static final Pattern SERVED =
      Pattern.compile("(?:/[\\w-][\\w.-]{0,80}){1,5}\\.(html|js|css|svg|png)");

  private static final Pattern IMPORT_MAP =
      Pattern.compile("(?s)<script type=\"importmap\">(.*?)</script>");

  private static final Map<String, String> TYPES =
      Map.of(
          "html", "text/html; charset=utf-8",
          "js", "text/javascript; charset=utf-8",
          "css", "text/css; charset=utf-8",
          "svg", "image/svg+xml",
          "png", "image/png");

  private final String ace = webJar("webjars", "org.webjars", "ace");
  private final Map<String, String> modules;

  /** A file's bytes, with their media type. */
  @SuppressWarnings("ArrayRecordComponent")
  record Body(String type, byte[] bytes) {}

  PageFiles() {
    String preact = webJar("webjars", "org.webjars.npm", "preact");
    modules =
        Map.of(
            "/", OWN + "/index.html",
            "/webjars/preact.js", preact + "dist/preact.module.js",
            "/webjars/preact-hooks.js", preact + "hooks/dist/hooks.module.js",
            "/webjars/htm.js", webJar("_static", "org.mvnpm", "htm") + "dist/htm.module.js");
  }

  /** The folder of a library's files is named after its version. */
  private static String webJar(String folder, String group, String name) {
    byte[] facts =
        requireNonNull(read("/META-INF/maven/" + group + "/" + name + "/pom.properties"));
    String version = UserFiles.properties(new String(facts, UTF_8)).get("version");
    return "/META-INF/resources/" + folder + "/" + name + "/" + version + "/";
  }

  Body at(String path) {
    String resource = modules.get(path);
    if (resource == null && SERVED.matcher(path).matches()) {
      String inAce = path.startsWith(ACE) ? path.substring(ACE.length()) : null;
      resource =
          inAce == null
              ? OWN + path
              : ace + (inAce.startsWith("css/") ? "" : "src-min-noconflict/") + inAce;
    }
    byte[] bytes = resource == null ? null : read(resource);
    if (resource == null || bytes == null) {
      throw new Refusal(404, "the editor has no such file");
    }
    return new Body(
        requireNonNull(TYPES.get(resource.substring(resource.lastIndexOf('.') + 1))), bytes);
  }

  /** The page may run only these files and its import map, and reach only this server. */
  String contentSecurityPolicy() {
    byte[] page = requireNonNullElse(read(OWN + "/index.html"), new byte[0]);
    Matcher map = IMPORT_MAP.matcher(new String(page, UTF_8).replace("\r\n", "\n"));
    return "default-src 'none'; script-src 'self'"
        + (map.find() ? " 'sha256-" + digest(map.group(1)) + "'" : "")
        + "; style-src 'self'; img-src 'self' data:; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";
  }

  private static String digest(String script) {
    try {
      return Base64.getEncoder()
          .encodeToString(MessageDigest.getInstance("SHA-256").digest(script.getBytes(UTF_8)));
    } catch (NoSuchAlgorithmException impossible) {
      throw new IllegalStateException(impossible);
    }
  }

  private static byte @Nullable [] read(String resource) {
    try (InputStream stream = PageFiles.class.getResourceAsStream(resource)) {
      return stream == null ? null : stream.readAllBytes();
    } catch (IOException unreadable) {
      throw new UncheckedIOException(unreadable);
    }
  }
}
