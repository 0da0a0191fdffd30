package dev.linden.internal.server.http;

import dev.linden.internal.wire.Problem;
import io.javalin.http.HttpStatus;

/** A problem that only HTTP has. */
public final class Refusal extends RuntimeException {
  private final int status;
  private final String code;

  /** {@code detail} names the cause and the way out. */
  public Refusal(int status, String code, String detail) {
    super(detail, null, false, false);
    this.status = status;
    this.code = code;
  }

  static Refusal stopping() {
    return new Refusal(503, "unavailable", "the server is stopping: try again");
  }

  static Refusal busy(String what) {
    return new Refusal(
        429, "busy", "the server has no room for more " + what + " of this token: try again later");
  }

  Problem problem() {
    return new Problem(
        status, code, HttpStatus.forStatus(status).getMessage(), String.valueOf(getMessage()));
  }
}
