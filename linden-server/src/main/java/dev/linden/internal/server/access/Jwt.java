package dev.linden.internal.server.access;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JOSEObjectType;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.MACSigner;
import com.nimbusds.jose.crypto.MACVerifier;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import dev.linden.AccessException;
import dev.linden.internal.value.Canonical;
import java.nio.charset.StandardCharsets;
import java.text.ParseException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Date;
import java.util.List;
import java.util.stream.Collectors;

/**
 * One link of a token: a JSON Web Token for one space, signed with that space's key. A token is its
 * links, joined by {@code ~}.
 */
final class Jwt {

  /** What fits in a cookie. */
  private static final int LONGEST = 4000;

  private static final String JOINT = "~";
  private static final JWSHeader HEADER =
      new JWSHeader.Builder(JWSAlgorithm.HS256).type(JOSEObjectType.JWT).build();

  private final SignedJWT signed;
  private final JWTClaimsSet claims;

  private Jwt(SignedJWT signed, JWTClaimsSet claims) {
    this.signed = signed;
    this.claims = claims;
  }

  /**
   * Makes a link.
   *
   * @param secret random, the same in every link of the token, and kept nowhere else
   */
  static Jwt sign(Token token, String secret, String space, byte[] key) {
    JWTClaimsSet claims =
        new JWTClaimsSet.Builder()
            .jwtID(secret)
            .subject(token.name())
            .audience(space)
            .expirationTime(Date.from(token.expires().plusMillis(999))) // Up to a whole second.
            .claim("grants", token.grants().texts())
            .build();
    SignedJWT signed = new SignedJWT(HEADER, claims);
    try {
      signed.sign(new MACSigner(key));
    } catch (JOSEException e) {
      throw new IllegalStateException("the signing key of the space " + space + " is damaged", e);
    }
    return new Jwt(signed, claims);
  }

  static String join(List<Jwt> links) {
    String token =
        links.stream().map(link -> link.signed.serialize()).collect(Collectors.joining(JOINT));
    if (token.length() > LONGEST) {
      throw new IllegalArgumentException(
          "the token would be over the limit of "
              + LONGEST
              + " characters: give it fewer grants or fewer spaces");
    }
    return token;
  }

  /** The links of a token, none of them verified. */
  static List<Jwt> split(String token) {
    if (token.length() > LONGEST) {
      throw malformed();
    }
    List<Jwt> links = new ArrayList<>();
    for (String link : token.split(JOINT, -1)) {
      try {
        SignedJWT signed = SignedJWT.parse(link);
        JWTClaimsSet claims = signed.getJWTClaimsSet();
        if (claims.getAudience().size() != 1
            || claims.getAudience().get(0) == null
            || claims.getJWTID() == null
            || claims.getExpirationTime() == null) {
          throw malformed();
        }
        links.add(new Jwt(signed, claims));
      } catch (ParseException | RuntimeException e) {
        throw malformed(); // Without the cause, which may quote the token.
      }
    }
    return links;
  }

  private static AccessException malformed() {
    return AccessException.unauthenticated(
        "this is not a token: give all of what linden token printed");
  }

  boolean isSignedWith(byte[] key) {
    try {
      return HEADER.getAlgorithm().equals(signed.getHeader().getAlgorithm())
          && signed.verify(new MACVerifier(key));
    } catch (JOSEException e) {
      return false;
    }
  }

  Label label() {
    List<?> grants = claims.getClaim("grants") instanceof List<?> list ? list : List.of();
    return new Label(
        id(), String.valueOf(claims.getSubject()), grants.stream().map(String::valueOf).toList());
  }

  String space() {
    return claims.getAudience().get(0);
  }

  Instant expires() {
    return claims.getExpirationTime().toInstant();
  }

  String id() {
    return idOf(claims.getJWTID());
  }

  static String idOf(String secret) {
    return Canonical.digest(secret).substring(0, 16);
  }

  /** Stands for all that is signed, the secret included. */
  String digest() {
    return Canonical.digest(new String(signed.getSigningInput(), StandardCharsets.US_ASCII));
  }
}
