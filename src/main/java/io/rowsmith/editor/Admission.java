package io.rowsmith.editor;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.sun.net.httpserver.Headers;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.regex.Pattern;

/** Decides who may ask. The page's own files hold no data, so only they need no token. */
final class Admission {
  private static final Pattern LOCAL_HOST =
      Pattern.compile("(?i)(127\\.0\\.0\\.1|localhost)(:\\d{1,5})?");

  private final String token = newToken();

  /** Other users can see the browser's command line, so its token works only once. */
  private final String launchToken = newToken();

  private final AtomicBoolean launched = new AtomicBoolean();

  private static String newToken() {
    byte[] random = new byte[24];
    new SecureRandom().nextBytes(random);
    return HexFormat.of().formatHex(random);
  }

  String token() {
    return token;
  }

  String launchToken() {
    return launchToken;
  }

  /** Another site can point its own name at this machine, and can send requests to it. */
  void checkLocal(Headers headers, boolean needsOrigin) {
    List<String> hosts = headers.getOrDefault("Host", List.of());
    if (hosts.size() != 1 || !LOCAL_HOST.matcher(hosts.get(0)).matches()) {
      throw new Refusal(403, "the editor answers only at 127.0.0.1 and localhost");
    }
    List<String> origins = headers.getOrDefault("Origin", List.of());
    if ((needsOrigin || !origins.isEmpty()) && !origins.equals(List.of("http://" + hosts.get(0)))) {
      throw new Refusal(403, "the editor answers only its own page");
    }
  }

  void checkToken(Headers headers, boolean startsSession) {
    byte[] given = requireNonNullElse(headers.getFirst("X-Rowsmith-Token"), "").getBytes(UTF_8);
    boolean admitted =
        MessageDigest.isEqual(given, token.getBytes(UTF_8))
            || (startsSession
                && MessageDigest.isEqual(given, launchToken.getBytes(UTF_8))
                && !launched.getAndSet(true));
    if (!admitted) {
      throw new Refusal(401, "open the whole address that 'rowsmith edit' printed, with its token");
    }
  }
}
