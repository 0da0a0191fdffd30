package dev.linden.internal.server.access;

import dev.linden.AccessException;
import java.util.List;

/** What a token says of itself. Nothing here is verified, so no right may follow from it. */
public record Label(String id, String name, List<String> grants) {

  /** Throws {@link AccessException} if the text is no token. */
  public static Label of(String token) {
    Token claimed = Narrowing.of(token).token();
    return new Label(claimed.id(), claimed.name(), claimed.grants().texts());
  }
}
