package org.tokawatch.workbench;

import io.javalin.http.Context;
import io.javalin.http.ForbiddenResponse;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Keeps out the other users of a shared machine, who lack the token, and other web pages in the
 * user's browser, which have another Host or Origin.
 */
final class Guard {
  /** Any port will do, as a tunnel's need not be the server's. */
  private static final Pattern LOOPBACK =
      Pattern.compile("(?i)(?:localhost|127\\.0\\.0\\.1|\\[::1\\])(?::(\\d{1,5}))?");

  private static final Map<String, String> HEADERS =
      Map.of(
          "Content-Security-Policy",
          "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
          "Cross-Origin-Resource-Policy",
          "same-origin",
          "Cross-Origin-Opener-Policy",
          "same-origin",
          "X-Content-Type-Options",
          "nosniff",
          "Referrer-Policy",
          "same-origin",
          "Cache-Control",
          "no-store");

  private final String token;

  Guard() {
    byte[] secret = new byte[24];
    new SecureRandom().nextBytes(secret);
    token = HexFormat.of().formatHex(secret);
  }

  String token() {
    return token;
  }

  void check(Context request) {
    HEADERS.forEach(request::header);
    String host = Objects.requireNonNullElse(request.header("Host"), "");
    Matcher loopback = LOOPBACK.matcher(host);
    if (!loopback.matches()) {
      throw new ForbiddenResponse(
          "The workbench answers only as localhost. Reach it through an SSH tunnel.");
    }
    String origin = request.header("Origin");
    if (origin != null && !origin.equalsIgnoreCase("http://" + host)) {
      throw new ForbiddenResponse("The workbench answers only its own page.");
    }
    // Browsers share cookies between ports, so the name has the port that the browser sees.
    String cookie = "tokawatch-" + Objects.requireNonNullElse(loopback.group(1), "80");
    if (isToken(request.queryParam("token"))) {
      request.header("Set-Cookie", cookie + "=" + token + "; Path=/; HttpOnly; SameSite=Strict");
    } else if (!isToken(request.cookie(cookie))) {
      throw new ForbiddenResponse(
          "The token is missing or out of date. Open the whole address that the workbench printed.");
    }
  }

  private boolean isToken(@Nullable String offered) {
    return offered != null
        && MessageDigest.isEqual(
            token.getBytes(StandardCharsets.UTF_8), offered.getBytes(StandardCharsets.UTF_8));
  }
}
