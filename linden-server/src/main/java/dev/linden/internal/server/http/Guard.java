package dev.linden.internal.server.http;

import dev.linden.Space;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Decides who a caller is, and what of a space the caller gets. Thread-safe. */
public interface Guard {

  /**
   * The space as the holder of a token may use it. It is asked anew for each request.
   *
   * @param token null if none was shown
   * @param space opens the unguarded space, and is called only once the token is good for it
   * @throws RuntimeException one that {@link Problems} makes a 401 or a 403
   */
  Space admit(@Nullable String token, String name, Supplier<Space> space);
}
