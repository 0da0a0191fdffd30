package dev.linden.internal.server.access;

import dev.linden.internal.facts.governed.Charter;
import dev.linden.internal.store.Secret;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Makes a token that may do less, from a token alone: it needs no store and no server. */
public final class Narrowing {
  private final List<Jwt> links;
  private final Token token;

  private Narrowing(List<Jwt> links) {
    this.links = links;
    Token claimed = links.get(0).claimed();
    for (Jwt link : links.subList(1, links.size())) {
      if (link.space().equals(links.get(0).space())) {
        claimed = link.narrowing(claimed);
      }
    }
    this.token = claimed;
  }

  /** Throws {@link AccessException} if the text is no token. */
  public static Narrowing of(String token) {
    try {
      return new Narrowing(Jwt.split(token));
    } catch (IllegalArgumentException e) {
      throw Jwt.malformed();
    }
  }

  /** What the token says of itself, which only a server can confirm. */
  Token token() {
    return token;
  }

  /**
   * The narrower token, for the same spaces.
   *
   * @param holder its name is the token's, then {@code /}, then this
   * @param grants empty for the same
   * @param terms a map of those in which its charter differs, as {@link Charter#with} reads it;
   *     null for none
   * @param until null for when the token expires, which is also the latest
   * @throws AccessException if it would be allowed something that the token is not
   */
  public String to(
      String holder, List<Grant> grants, @Nullable String terms, @Nullable Instant until) {
    List<Grant> kept = grants.isEmpty() ? token.grants().list() : grants;
    Charter before = Objects.requireNonNullElse(token.grants().charter(), Charter.USUAL);
    Charter charter =
        terms != null || Grants.computes(kept)
            ? before.with(Objects.requireNonNullElse(terms, "{}"))
            : null;
    String secret = HexFormat.of().formatHex(Secret.random(8));
    Token next =
        token.narrowed(
            secret,
            holder,
            new Grants(kept, charter),
            Objects.requireNonNullElse(until, token.expires()));
    List<Jwt> longer = new ArrayList<>();
    for (Jwt link : links) {
      longer.add(link.unsigned());
      if (link.isSigned()) {
        longer.add(Jwt.sign(next, secret, link.space(), key(link)));
      }
    }
    return Jwt.join(longer);
  }

  private static byte[] key(Jwt link) {
    byte[] signature = link.signature().decode();
    if (signature.length != 32) {
      throw Jwt.malformed();
    }
    return signature;
  }
}
