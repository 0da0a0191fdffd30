package dev.linden.internal.server.board.page;

import io.javalin.http.Context;
import io.javalin.http.Cookie;
import io.javalin.http.SameSite;
import java.time.Duration;

/** Cookies that no script can read, and that no other site's form can send. */
public final class Cookies {

  private Cookies() {}

  /**
   * Sets one in answer to a form. Behind a proxy, only the form's origin shows that TLS is used.
   */
  public static void set(Context request, String name, String value, String path, Duration age) {
    Cookie cookie = new Cookie(name, value);
    cookie.setPath(path);
    cookie.setMaxAge((int) Math.min(Integer.MAX_VALUE, age.toSeconds()));
    cookie.setHttpOnly(true);
    cookie.setSameSite(SameSite.LAX);
    cookie.setSecure(
        request.req().isSecure() || String.valueOf(request.header("Origin")).startsWith("https:"));
    request.cookie(cookie);
  }
}
