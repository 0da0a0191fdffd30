package dev.linden.internal.server.access;

import dev.linden.internal.value.Limits;
import java.time.Instant;
import java.util.List;

/**
 * What is on record of a token. The token cannot be made from it.
 *
 * @param id names it in listings and for revocation; it is no secret
 * @param name the {@code by} and {@code putBy} of all that it does
 * @param spaces the names of the spaces that it is good for
 */
public record Token(
    String id, String name, Grants grants, List<String> spaces, Instant issuedAt, Instant expires) {

  public Token {
    Limits.name(name);
    spaces = List.copyOf(spaces);
  }
}
