package dev.linden.internal.server.access;

import dev.linden.internal.json.Fields;
import dev.linden.internal.store.Micros;
import dev.linden.internal.value.Limits;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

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
    grants.heldBy(name); // They must be few enough with what they imply.
    spaces = List.copyOf(spaces);
  }

  /**
   * What its holder made of it. The id and the name begin with its own, so neither can be
   * another's.
   */
  Token narrowed(String secret, String holder, Grants less, Instant until) {
    checkHolder(holder);
    less.requireWithin(grants);
    return new Token(
        Jwt.idOf(id, secret),
        name + "/" + holder,
        less,
        spaces,
        issuedAt,
        until.isBefore(expires) ? until : expires);
  }

  /** With a / in it, another token could be narrowed to the same name, and act as its holder. */
  static void checkHolder(String holder) {
    Limits.name(holder);
    if (holder.contains("/")) {
      throw new IllegalArgumentException(
          "a token's name has no /, which stands between those that a narrowed one came through");
    }
  }

  static Token read(Fields fields) {
    Grants grants = Grants.parse(texts(fields, "grants").toArray(String[]::new));
    return new Token(
        fields.text("id"),
        fields.text("name"),
        fields.has("charter") ? grants.under(fields.text("charter")) : grants,
        texts(fields, "spaces"),
        Micros.toInstant(fields.number("issued")),
        Micros.toInstant(fields.number("expires")));
  }

  private static List<String> texts(Fields fields, String name) {
    return ((List<?>) Objects.requireNonNull(fields.object().get(name)))
        .stream().map(String.class::cast).toList();
  }

  /** What {@link #read} takes, in a map that may be added to. */
  Map<String, Object> fields() {
    Map<String, Object> fields =
        new TreeMap<>(
            Map.of(
                "id",
                id,
                "name",
                name,
                "grants",
                grants.texts(),
                "spaces",
                spaces,
                "issued",
                Micros.of(issuedAt),
                "expires",
                Micros.of(expires)));
    if (grants.charter() != null) {
      fields.put("charter", grants.charter().toString());
    }
    return fields;
  }
}
