package dev.linden.internal.server.http;

import dev.linden.Space;
import io.javalin.http.Context;
import org.jspecify.annotations.Nullable;

/** Where a door gets a caller's spaces. Thread-safe. */
public final class Lobby {
  private static final String BEARER = "Bearer ";

  private final Spaces spaces;
  private final Guard guard;

  public Lobby(Spaces spaces, Guard guard) {
    this.spaces = spaces;
    this.guard = guard;
  }

  /** The token in a request's Authorization header. */
  public static @Nullable String bearer(Context request) {
    String header = request.header("Authorization");
    return header != null && header.regionMatches(true, 0, BEARER, 0, BEARER.length())
        ? header.substring(BEARER.length()).strip()
        : null;
  }

  /** A space that exists, as the bearer of the request's token may use it. Do not close it. */
  public Space space(Context request, String name) {
    return space(bearer(request), name);
  }

  /** The same, for a token that came some other way. */
  public Space space(@Nullable String token, String name) {
    return guard.admit(token, name, () -> spaces.existing(name));
  }

  /** The unguarded spaces. */
  public Spaces spaces() {
    return spaces;
  }
}
