package dev.linden.internal.server.board;

import dev.linden.AccessException;
import dev.linden.internal.server.access.Keyring;
import dev.linden.internal.server.access.Pass;
import dev.linden.internal.server.board.page.Cookies;
import dev.linden.internal.server.board.page.Fields;
import dev.linden.internal.server.board.view.Shown;
import dev.linden.internal.server.http.Lobby;
import io.javalin.http.Context;
import io.javalin.http.HandlerType;
import io.javalin.http.HttpStatus;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;

/**
 * Signing in and out. The session is the token itself, in a cookie, so the server remembers
 * nothing, and revoking the token ends the session everywhere.
 */
final class Sessions {

  /** Browsers drop a cookie of over 4,096 bytes in silence. */
  private static final int LONGEST_TOKEN = 4_000;

  private static final Pattern OWN_PAGE = Pattern.compile("/spaces/[\\w/?&=%+.*-]{1,4000}");

  private final Lobby lobby;

  Sessions(Lobby lobby) {
    this.lobby = lobby;
  }

  static String token(Context request) {
    String token = request.cookie(cookie(request));
    token = token == null ? Lobby.bearer(request) : token;
    if (token == null) {
      throw AccessException.unauthenticated("sign in first");
    }
    return token;
  }

  /** Cookies know no ports, so without this, two servers on one machine would share a session. */
  private static String cookie(Context request) {
    return "linden" + String.valueOf(request.host()).replaceFirst("^.*?(?::(\\d+))?$", "$1");
  }

  /** The space that a token leads to first: the server's own if it names that. */
  static String home(Lobby lobby, String token) {
    List<String> spaces = Keyring.spacesNamedBy(token);
    return spaces.contains(lobby.spaces().home()) ? lobby.spaces().home() : spaces.get(0);
  }

  /** Sends the browser to sign in, and then back. */
  static void demand(Context request) {
    String here =
        request.path() + (request.queryString() == null ? "" : "?" + request.queryString());
    boolean page = request.method().equals(HandlerType.GET) && OWN_PAGE.matcher(here).matches();
    request.redirect(Shown.link("/sign-in", "next", page ? here : ""), HttpStatus.SEE_OTHER);
  }

  void form(Context request) {
    show(request, 200, Objects.requireNonNullElse(request.queryParam("next"), ""), "");
  }

  void signIn(Context request, Fields fields) {
    String token = fields.get("token").strip().replaceFirst("^\\S*#token=", "");
    String next = fields.get("next");
    try {
      if (token.length() > LONGEST_TOKEN) {
        throw new IllegalArgumentException(
            "This token is too long for a browser to keep: make one with fewer grants or spaces.");
      }
      Pass pass = lobby.pass(token, home(lobby, token));
      Cookies.set(
          request, cookie(request), token, "/", Duration.between(Instant.now(), pass.expires()));
      request.redirect(OWN_PAGE.matcher(next).matches() ? next : "/", HttpStatus.SEE_OTHER);
    } catch (AccessException | IllegalArgumentException e) {
      show(request, e instanceof AccessException ? 401 : 400, next, String.valueOf(e.getMessage()));
    }
  }

  static void signOut(Context request) {
    Cookies.set(request, cookie(request), "", "/", Duration.ZERO);
    request.redirect("/sign-in", HttpStatus.SEE_OTHER);
  }

  private void show(Context request, int status, String next, String problem) {
    Html.send(
        request,
        status,
        "sign-in",
        Map.of(
            "title", "Sign in", "next", next, "problem", problem, "signedIn", isSignedIn(request)));
  }

  private boolean isSignedIn(Context request) {
    try {
      lobby.pass(token(request), home(lobby, token(request)));
      return true;
    } catch (AccessException e) {
      return false;
    }
  }
}
