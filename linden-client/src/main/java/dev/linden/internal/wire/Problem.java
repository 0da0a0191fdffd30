package dev.linden.internal.wire;

import dev.linden.AccessException;
import dev.linden.CallFailedException;
import dev.linden.ClaimLostException;
import dev.linden.StoreException;
import dev.linden.internal.value.Limits;
import org.jspecify.annotations.Nullable;

/**
 * An RFC 9457 problem document, and the exception that it stands for.
 *
 * @param code tells programs what kind of problem it is
 */
public record Problem(int status, String code, String title, String detail) {
  public static final String MEDIA_TYPE = "application/problem+json";

  private static final Field<String> TYPE = new Field<>("type", Codec.TEXT);
  private static final Field<String> TITLE = new Field<>("title", Codec.TEXT);
  private static final Field<Integer> STATUS = new Field<>("status", Codec.INTEGER);
  private static final Field<String> DETAIL = new Field<>("detail", Codec.TEXT);
  private static final String TYPES = "urn:linden:problem:";

  public static final Codec<Problem> CODEC =
      Message.open(TYPE, TITLE, STATUS, DETAIL)
          .as(
              message ->
                  new Problem(
                      message.get(STATUS),
                      message.get(TYPE).replace(TYPES, ""),
                      message.get(TITLE),
                      message.get(DETAIL)),
              Problem::message);

  /** Null for a fault in Linden itself, whose message is not for callers. */
  public static @Nullable Problem of(Throwable failure) {
    String detail = String.valueOf(failure.getMessage());
    Problem ofFacts = FactProblems.of(failure, detail);
    if (ofFacts != null) {
      return ofFacts;
    } else if (failure instanceof AccessException access) {
      return access.isAuthenticated()
          ? new Problem(403, "forbidden", "Outside the token's grants", detail)
          : new Problem(401, "unauthenticated", "No valid token", detail);
    } else if (failure instanceof ClaimLostException) {
      return new Problem(409, "claim-lost", "The claim is lost", detail);
    } else if (failure instanceof CallFailedException) {
      return new Problem(424, "call-failed", "The call will get no reply", detail);
    } else if (failure instanceof IllegalArgumentException) {
      return isOverALimit(failure)
          ? new Problem(413, "over-limit", "Over a limit", detail)
          : new Problem(400, "bad-input", "Bad input", detail);
    } else if (failure instanceof StoreException store) {
      return store.isPassing()
          ? new Problem(503, "unavailable", "Unavailable for now", detail)
          : new Problem(500, "store-refused", "The store refused", detail);
    }
    return null;
  }

  private static boolean isOverALimit(@Nullable Throwable failure) {
    return failure != null
        && (failure instanceof Limits.Exceeded || isOverALimit(failure.getCause()));
  }

  /** What a client throws. A lost claim is never among them, since it is told as a result. */
  public RuntimeException exception() {
    RuntimeException ofFacts = FactProblems.exception(code, detail);
    if (ofFacts != null) {
      return ofFacts;
    }
    return switch (status) {
      case 400 -> new IllegalArgumentException(detail);
      case 401 -> AccessException.unauthenticated(detail);
      case 403 -> AccessException.forbidden(detail);
      case 413 -> new Limits.Exceeded(detail);
      case 424 -> new CallFailedException(detail);
      case 408, 429, 502, 503, 504 -> StoreException.passing(detail, null);
      default -> StoreException.lasting(detail, null);
    };
  }

  public Message message() {
    return TYPE.is(TYPES + code).with(TITLE, title).with(STATUS, status).with(DETAIL, detail);
  }
}
