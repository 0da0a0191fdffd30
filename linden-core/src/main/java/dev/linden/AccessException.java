package dev.linden;

/** A server has refused the caller's token, or what it asked for. Nothing was changed. */
public final class AccessException extends RuntimeException {

  private final boolean authenticated;

  private AccessException(String message, boolean authenticated) {
    super(message);
    this.authenticated = authenticated;
  }

  /** The token is missing, malformed, forged, expired or revoked: HTTP's 401. */
  public static AccessException unauthenticated(String message) {
    return new AccessException(message, false);
  }

  /** The call is outside the token's grants: HTTP's 403. */
  public static AccessException forbidden(String message) {
    return new AccessException(message, true);
  }

  /** Whether the token is good for other calls. */
  public boolean isAuthenticated() {
    return authenticated;
  }
}
