package dev.linden.internal.wire;

import dev.linden.facts.ContentException;
import dev.linden.facts.FencedException;
import dev.linden.facts.IntegrityException;
import dev.linden.facts.QueryLimitException;
import dev.linden.facts.TransactionException;
import dev.linden.internal.desk.NoStreamException;
import org.jspecify.annotations.Nullable;

/** The {@link Problem}s that facts have, both ways. */
final class FactProblems {
  private FactProblems() {}

  /** Null for any other failure. */
  static @Nullable Problem of(Throwable failure, String detail) {
    if (failure instanceof NoStreamException) {
      return new Problem(404, "no-stream", "No such stream", detail);
    } else if (failure instanceof TransactionException refusal) {
      return refusal.isConflict()
          ? new Problem(409, "conflict", "The transaction lost to the facts", detail)
          : new Problem(400, "bad-transaction", "Bad transaction", detail);
    } else if (failure instanceof FencedException) {
      return new Problem(409, "fenced", "Another writer has the place", detail);
    } else if (failure instanceof QueryLimitException limit) {
      return switch (limit.kind()) {
        case TIME -> new Problem(422, "time-limit", "The query was stopped", detail);
        case FUEL -> new Problem(422, "fuel-limit", "The run was stopped", detail);
        case MEMORY -> new Problem(422, "memory-limit", "The query was stopped", detail);
        case SHARED_MEMORY -> new Problem(503, "shared-memory", "The query was stopped", detail);
      };
    } else if (failure instanceof IntegrityException || failure instanceof ContentException) {
      return new Problem(500, "damaged", "A stream is not as it was written", detail);
    }
    return null;
  }

  /** Null for any other code. */
  static @Nullable RuntimeException exception(String code, String detail) {
    return switch (code) {
      case "no-stream" -> new NoStreamException(detail);
      case "conflict", "bad-transaction" ->
          new TransactionException(detail, code.equals("conflict"));
      case "fenced" -> new FencedException(detail);
      case "time-limit" -> new QueryLimitException(QueryLimitException.Kind.TIME, detail);
      case "fuel-limit" -> new QueryLimitException(QueryLimitException.Kind.FUEL, detail);
      case "memory-limit" -> new QueryLimitException(QueryLimitException.Kind.MEMORY, detail);
      case "shared-memory" ->
          new QueryLimitException(QueryLimitException.Kind.SHARED_MEMORY, detail);
      default -> null;
    };
  }
}
